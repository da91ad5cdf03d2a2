"""One run of the league, from its start to the bell."""

from collections.abc import Callable
from itertools import count
from random import Random

from msgspec.structs import replace
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from merlion.games.holds import GRACE_TEXT, Hold
from merlion.games.league import reports, saving
from merlion.games.league.deals import Deal
from merlion.games.league.gallery import Gallery
from merlion.games.league.ladder import Ladder, Member
from merlion.games.league.pool import Pool
from merlion.games.league.settings import LeagueSettings
from merlion.games.occupants import Npc, Occupant, Person, restored_occupant
from merlion.games.pauses import pause_after
from merlion.games.ports import Player, Surroundings
from merlion.games.runs import BaseRun
from merlion.games.seat import TIME_OUTS_TO_GO_AWAY
from merlion.history.record import HandRecord
from merlion.history.result import RunResult
from merlion.history.saved import Progress
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import Notice
from merlion.protocol.rows import Address, GameState
from merlion.timer import Timer

# People are seated at once. NPCs among themselves wait for this tick, which bounds their speed at
# a pace of 0. Short tables are dealt on it too.
_TICK_SECONDS = 0.25
_PART_OF_THE_USUAL_PAUSE = 0.5


class LeagueRun(BaseRun):
    kind = reports.KIND
    terms = ("variant", "blinds")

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
        self.tables_made = 0
        self.people: dict[int, Member] = {}
        self.deals: dict[Deal, Timer] = {}  # in play, or on view for a moment afterwards
        self.ladder = Ladder(settings.min_hands)
        self.gallery = Gallery(settings.id, number, surroundings)
        self._rng = Random(surroundings.entropy(16))
        self.pool = Pool(settings, self._rng, self._new_npc)
        self._npc_names: set[str] = set()
        self._orders = count()
        self._is_over = False
        self._tick = Timer(self.clock)
        self._seating = Timer(self.clock)

    @property
    def ends_at(self) -> float | None:
        return None if self.is_upcoming else self.stage_ends_at or self.clock.wall_time()

    @property
    def is_in_use(self) -> bool:
        return bool(self.people or self.gallery.watchers)

    def has(self, player: int) -> bool:
        return player in self.people and self.people[player].has_joined

    def took_part(self, player: int) -> bool:
        return player in self.people

    async def join(self, player: Player) -> None:
        """Joining again is harmless, and brings back someone who sat out."""
        person, known = Person(player, self.post), self.people.get(player.id)
        member = known or Member(person, 0, self.settings.time_bank_seconds)
        row = replace(saving.saved_player(member), is_away=False, is_leaving=False)
        # As a free entry, so that it is saved first, or refused if the disk has failed.
        await self._surroundings.bank.pay_entry(
            player.id, 0, replace(self.progress(), players=(row,))
        )
        if self.is_ending:
            raise Refusal(Code.NOT_ALLOWED, f"It is too late: {self.name} is over.")
        if not self.has(player.id):
            self.post.enrol(player.id, self.settings.id, self.number, playing=True)
        if player.id not in self.people:
            self.people[player.id] = self._new_member(person)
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
        self.post.release(player, self.settings.id, self.number, playing=True)
        self._fold_and_review(member)
        if self.is_upcoming:
            self.ladder.remove(self.people.pop(player))
            self._count_down(has_people=bool(self.people))
        saved = saving.progress_of(self, [member])
        if self.is_upcoming:
            saved = replace(saved, players=(), gone=(member.occupant.name,))
        if not self._is_over:
            self._surroundings.bank.save_progress(saved)
        self.holds.accounted_for(player)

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
        if is_connected and member.occupant.player:
            self.holds.accounted_for(member.occupant.player)
            if Hold.RECOVERY in self.holds and self.is_in_play:
                self._notify(member, "paused", GRACE_TEXT)

    def progress(self) -> Progress:
        return saving.progress_of(self)

    def restore(self, saved: Progress) -> None:
        self.tables_made = saved.run.tables_made
        for row in saved.players:
            occupant = restored_occupant(row, self.settings, self.post, self._rng)
            saving.restore(member := Member(occupant, next(self._orders), 0), row)
            self.ladder.add(member)
            if row.player is None:
                self._npc_names.add(row.name)
                self.pool.restore_npc(member)
                continue
            self.people[row.player] = member
            if member.has_joined:
                self.post.enrol(row.player, self.settings.id, self.number, playing=True)
        if saved.run.has_started:
            self.state, self.starts_at = GameState.RUNNING, saved.run.starts_at
            if not saved.run.seconds_left:
                self._ring_the_bell()
                return
            self._next_stage.start(saved.run.seconds_left, self._ring_the_bell)
            self._tick.start(0, self._on_tick)
        else:
            self._count_down(has_people=bool(self.people))
        self._hold_after_restart(saved, saved.players)

    def _void_hands_and_end(self) -> None:
        self._stop_dealing()
        for deal in list(self.deals):
            if deal.table.dealer:
                deal.table.dealer.void("The league is cancelled.")
            else:
                self._clear_away(deal)
        self._finish_if_due()

    def save_hand(self, deal: Deal, record: HandRecord) -> Deferred[None]:
        def count(sign: int) -> None:
            for row in record.seats:
                member = deal.members[row.seat]
                member.saved_score += sign * (row.finishing_stack - row.starting_stack)
                member.saved_hands += sign

        def take_back(failure: Failure) -> Failure:
            count(-1)
            return failure

        count(1)
        saved = saving.progress_of(self, deal.members.values())
        return self._surroundings.bank.save_hand(record, saved).addErrback(take_back)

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
        if self.early_end:
            self._clear_away(deal)
        else:
            self.deals[deal].start(pause, self._clear_away, deal)

    def _begin(self) -> None:
        self.state, self.starts_at = GameState.RUNNING, self.clock.wall_time()
        self._next_stage.start(self.settings.duration_seconds, self._ring_the_bell)
        self.save()
        self._on_tick()
        self._on_change(self)

    def _stop_clocks(self, is_stopped: bool) -> None:
        if is_stopped:
            self._tick.cancel()
            self._notify_all("paused", "Play is paused after the hands in play.")
        else:
            self._notify_all("started", "Play goes on.")
            self._tick.start(0, self._on_tick)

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
        if self.holds:
            return
        self.pool.fill()
        for members in self.pool.tables_for_people(self.clock.seconds()):
            self._deal(members)

    def _deal(self, members: list[Member]) -> None:
        self.tables_made += 1
        table = f"{self.name}/{self.tables_made}"
        address = Address(game=self.settings.id, run=self.number, table=table)
        deal = Deal(address, members, self.settings, self._surroundings, self, self._rng)
        self.deals[deal] = Timer(self.clock)
        self.gallery.consider(deal)
        deal.start()

    def _clear_away(self, deal: Deal) -> None:
        self.deals.pop(deal).cancel()
        deal.release_all()
        self._finish_if_due()

    def _stop_dealing(self) -> None:
        self.is_ending = True
        for timer in (self._tick, self._seating, self._next_stage):
            timer.cancel()

    def _ring_the_bell(self) -> None:
        self._stop_dealing()
        self._notify_all("bell", "Time is up. The hands in play still count.")
        self._finish_if_due()

    def _finish_if_due(self) -> None:
        if self.is_ending and not self.deals and not self._is_over:
            self._is_over = True
            self.stop()
            self._save_and_announce(reports.result_of(self))

    def _announce(self, result: RunResult) -> None:
        if result.state == GameState.CANCELLED:
            self._notify_all("cancelled", f"{self.name} is cancelled {self._why_cancelled}.")
        self.errands.for_each(reports.farewells(self, result), lambda to: self.post.tell(*to))
        self.errands.then(self._release_all)

    def _release_all(self) -> None:
        for player in list(self.gallery.watchers):
            self.gallery.dismiss(player)
        for player in filter(self.has, self.people):
            self.post.release(player, self.settings.id, self.number, playing=True)

    def _notify_all(self, topic: str, text: str) -> None:
        for member in self.people.values():
            if member.has_joined:
                self._notify(member, topic, text)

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
