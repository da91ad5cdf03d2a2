"""One run of the league, from its start to the bell."""

from collections.abc import Callable
from itertools import count
from random import Random

from merlion.games.league import reports
from merlion.games.league.deals import Deal
from merlion.games.league.gallery import Gallery
from merlion.games.league.ladder import Ladder, Member
from merlion.games.league.pool import Pool
from merlion.games.league.settings import LeagueSettings
from merlion.games.occupants import Npc, Occupant, Person
from merlion.games.pauses import pause_after
from merlion.games.ports import Player, Surroundings
from merlion.games.runs import BaseRun
from merlion.games.seat import TIME_OUTS_TO_GO_AWAY
from merlion.history.record import HandRecord
from merlion.history.result import RunResult
from merlion.protocol.events import Notice
from merlion.protocol.rows import Address, GameState
from merlion.timer import Timer

# People are seated at once. NPCs among themselves wait for this tick, which bounds their speed at
# a pace of 0. Short tables are dealt on it too.
_TICK_SECONDS = 0.25
_PART_OF_THE_USUAL_PAUSE = 0.5


class LeagueRun(BaseRun):
    def __init__(
        self,
        settings: LeagueSettings,
        number: int,
        starts_at: float | None,
        surroundings: Surroundings,
        on_change: Callable[["LeagueRun"], None],
    ) -> None:
        super().__init__(settings, number, starts_at, surroundings, on_change)
        self.settings = settings
        self.ends_at: float | None = None
        self.people: dict[int, Member] = {}
        self.deals: dict[Deal, Timer] = {}  # in play, or on view for a moment afterwards
        self.ladder = Ladder(settings.min_hands)
        self.gallery = Gallery(settings.id, surroundings)
        self._rng = Random(surroundings.entropy(16))
        self.pool = Pool(settings, self._rng, self._new_npc)
        self._npc_names: set[str] = set()
        self._serials, self._orders = count(1), count()
        self._tick = Timer(self.clock)
        self._seating = Timer(self.clock)

    def has(self, player: int) -> bool:
        return player in self.people and self.people[player].has_joined

    def took_part(self, player: int) -> bool:
        return player in self.people

    def join(self, player: Player) -> None:
        """Joining again is harmless, and brings back someone who sat out."""
        if not self.has(player.id):
            self._post.enrol(player.id, self.settings.id, playing=True)
        if player.id not in self.people:
            self.people[player.id] = self._new_member(Person(player, self._post))
        member = self.people[player.id]
        if not member.has_joined:
            member.has_joined = True
            self.set_connected(member, True)
        self.gallery.dismiss(player.id)
        self.set_sitting_out(member, False)
        if self.is_upcoming:
            self._count_down(has_people=True)

    def leave(self, player: int) -> None:
        member = self.people[player]
        member.has_joined = False
        self._post.release(player, self.settings.id, playing=True)
        self._fold_and_review(member)
        if self.is_upcoming:
            self.ladder.remove(self.people.pop(player))
            self._count_down(has_people=bool(self.people))

    def set_sitting_out(self, member: Member, is_sitting_out: bool) -> None:
        member.is_sitting_out, member.time_outs_in_a_row = is_sitting_out, 0
        if member.deal:
            member.deal.seats[member].time_outs_in_a_row = 0
        self.freed(member)

    def set_connected(self, member: Member, is_connected: bool) -> None:
        member.is_connected = is_connected
        if not is_connected:
            self._fold_and_review(member)
        elif member.deal:
            member.deal.table.brief(member.deal.seats[member])
        self.freed(member)

    def start(self) -> None:
        self.state, self.starts_at = GameState.RUNNING, self.clock.seconds()
        self.ends_at = self.starts_at + self.settings.duration_seconds
        self._next_stage.start(self.settings.duration_seconds, self._ring_the_bell)
        self._on_tick()
        self._on_change(self)

    def stop(self) -> None:
        super().stop()
        self.is_ending = True
        for timer in (self._tick, self._seating, *self.deals.values()):
            timer.cancel()
        for deal in self.deals:
            deal.table.stop()

    def freed(self, member: Member) -> None:
        self.pool.update(member, self.clock.seconds())
        if self.is_in_play and member.occupant.player is not None and not self._seating.is_running:
            self._seating.start(0, self._seat_people)

    def timed_out(self, member: Member) -> None:
        text = "Your time ran out."
        if member.time_outs_in_a_row >= TIME_OUTS_TO_GO_AWAY:
            text = "Your time ran out again. You sit out until 'back'."
            member.is_sitting_out = True
        self._notify(member, "sitting_out" if member.is_sitting_out else "time_out", text)

    def publish(self, deal: Deal) -> None:
        for row in deal.record.seats if deal.record else ():
            self.ladder.count_hand(deal.members[row.seat], row.finishing_stack - row.starting_stack)
        self.gallery.show(deal)

    def deal_ended(self, deal: Deal, record: HandRecord | None) -> None:
        pause = pause_after(record, self.settings.pace * _PART_OF_THE_USUAL_PAUSE)
        self.deals[deal].start(pause, self._clear_away, deal)

    def _fold_and_review(self, member: Member) -> None:
        if member.deal:
            member.deal.give_up(member)
        self.freed(member)

    def _on_tick(self) -> None:
        self._tick.start(_TICK_SECONDS, self._on_tick)
        self._seat_people()
        for members in self.pool.tables_for_npcs():
            self._deal(members)

    def _seat_people(self) -> None:
        self.pool.fill()
        for members in self.pool.tables_for_people(self.clock.seconds()):
            self._deal(members)

    def _deal(self, members: list[Member]) -> None:
        table = f"{self.name}/{next(self._serials)}"
        address = Address(game=self.settings.id, run=self.number, table=table)
        deal = Deal(address, members, self.settings, self._surroundings, self, self._rng)
        self.deals[deal] = Timer(self.clock)
        self.gallery.consider(deal)
        deal.start()

    def _clear_away(self, deal: Deal) -> None:
        del self.deals[deal]
        deal.release_all()
        self._finish_if_due()

    def _ring_the_bell(self) -> None:
        self.is_ending = True
        self._tick.cancel()
        self._seating.cancel()
        for member in self.people.values():
            if member.has_joined:
                self._notify(member, "bell", "Time is up. The hands in play still count.")
        self._finish_if_due()

    def _finish_if_due(self) -> None:
        if self.is_ending and not self.deals:
            self._save_and_announce(reports.result_of(self))

    def _announce(self, result: RunResult) -> None:
        for player, event in reports.farewells(self, result):
            self._post.tell(player, event)
        for player in list(self.gallery.watchers):
            self.gallery.dismiss(player)
        for player in filter(self.has, self.people):
            self._post.release(player, self.settings.id, playing=True)

    def _notify(self, member: Member, topic: str, text: str) -> None:
        member.occupant.tell(Notice(game=self.settings.id, run=self.number, topic=topic, text=text))

    def _new_npc(self) -> Member:
        npc = Npc(self.settings, self._rng, self._npc_names)
        self._npc_names.add(npc.name)
        return self._new_member(npc)

    def _new_member(self, occupant: Occupant) -> Member:
        member = Member(occupant, next(self._orders), self.settings.time_bank_seconds)
        self.ladder.add(member)
        return member
