"""One run of a tournament, from its announcement to its prizes."""

from collections.abc import Callable, Iterable
from random import Random

from merlion.games.holds import GRACE_TEXT, Hold
from merlion.games.occupants import Npc, Occupant, Person
from merlion.games.ports import Player, Surroundings
from merlion.games.runs import BaseRun
from merlion.games.schedule import Trigger
from merlion.games.seat import Seat
from merlion.games.tournament import reports, saving
from merlion.games.tournament.announcer import Announcer
from merlion.games.tournament.director import Director
from merlion.games.tournament.entry_desk import EntryDesk
from merlion.games.tournament.field import Entrant, Field
from merlion.games.tournament.hall_table import HallTable
from merlion.games.tournament.rail import Rail
from merlion.games.tournament.settings import TournamentSettings
from merlion.history.record import HandRecord
from merlion.history.result import Finish, RunResult
from merlion.history.saved import EarlyEnd, Progress
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.rows import GameState
from merlion.timer import PausableTimer


class Run(BaseRun):
    kind = reports.KIND
    terms = ("variant", "seats", "entry", "stack", "paid_percent")

    def __init__(
        self,
        settings: TournamentSettings,
        number: int,
        starts_at: float | None,
        surroundings: Surroundings,
        on_change: Callable[["Run"], None],
    ) -> None:
        super().__init__(settings, number, starts_at, surroundings, on_change)
        self.settings = settings
        self.rng = Random(surroundings.entropy(16))
        self._last_call = PausableTimer(self.clock)
        self._offline: set[int] = set()
        self._not_yet_back: dict[Entrant, None] = {}

        self.field = Field(settings)
        self.rail = Rail(settings.id, number, self.field, self.post)
        self.announcer = Announcer(
            settings.id, number, self.field, self.rail, self.post, self.errands
        )
        self.desk = EntryDesk(self, surroundings)
        self.director = Director(self, settings, surroundings, self.rng)

    @property
    def is_late_entry_open(self) -> bool:
        return self.is_in_play and self._next_stage.is_running and not self.early_end

    @property
    def is_on_last_hands(self) -> bool:
        """A home game is not played out by NPCs alone, which would cost the room for nothing."""
        is_hosted = self.settings.start.trigger == Trigger.BY_HOST
        return bool(self.early_end) or (is_hosted and not self.desk.has_any_person_a_chance())

    @property
    def has_dealt_against_npcs(self) -> bool:
        return self.director.has_dealt and len(self.field) > len(self.field.people)

    @property
    def is_in_use(self) -> bool:
        desk = self.desk
        return bool(self.field.people or desk.paying or desk.refunds_owed or self.rail.watchers)

    @property
    def starting_size(self) -> int:
        """A host asks for some NPCs. A config asks for enough of them to fill the field."""
        settings, people = self.settings, len(self.field)
        is_hosted = settings.start.trigger == Trigger.BY_HOST
        return max(people, min(settings.npcs + people * is_hosted, settings.max_players))

    def took_part(self, player: int) -> bool:
        return player in self.field.people

    def has(self, player: int) -> bool:
        entrant = self.field.people.get(player)
        is_in = entrant is not None and (entrant.is_in or entrant in self.director.exits.unsaved)
        return is_in or player in self.desk.paying

    async def join(self, player: Player) -> Entrant:
        self._offline.discard(player.id)
        await self.desk.take_fee(player)
        self.rail.unwatch(player.id)
        entrant = self._enter(Person(player, self.post))
        if self.state == GameState.RUNNING:
            self._last_call.cancel()
            self.director.hall.admit(entrant)
            self._note_if_absent(entrant)
            self.director.review()
            if entrant.table is None:
                self.announcer.notify(entrant, "entry", "You are in, and will have a seat shortly.")
            self.director.breaks.tell_level(player.id)
        elif self.settings.start.trigger == Trigger.FULL:
            if len(self.field) == self.settings.max_players:
                self.start()
        else:
            self._count_down(has_people=True)
        return entrant

    def unregister(self, player: int) -> None:
        name = self.field.people[player].name
        self.field.unregister(player)
        self.desk.refund(player, name)
        self._is_start_due &= self.settings.start.trigger != Trigger.FULL
        self.post.release(player, self.settings.id, self.number, playing=True)
        self._count_down(has_people=bool(self.field.people))
        self.holds.accounted_for(player)

    def set_connected(self, player: int, is_connected: bool) -> None:
        if not is_connected:
            self.rail.unwatch(player)
        if self.has(player):
            (self._offline.discard if is_connected else self._offline.add)(player)
        entrant = self.field.people.get(player)
        if entrant and entrant.is_in and self.is_in_play:
            self.director.attendance.set_connected(entrant, is_connected)
        if entrant and is_connected:
            self._not_yet_back.pop(entrant, None)
            self.holds.accounted_for(player)
            if Hold.RECOVERY in self.holds and self.is_in_play:
                self.announcer.notify(entrant, "paused", GRACE_TEXT)

    def require_enough_players(self) -> None:
        if not self.field.people or self.starting_size < self.settings.min_players:
            message = f"{self.name} needs at least {self.settings.min_players} players"
            raise Refusal(Code.NOT_ALLOWED, f"{message}, one of them a person.")

    def progress(self, entrants: Iterable[Entrant] = ()) -> Progress:
        return saving.progress_of(self, map(saving.saved_player, entrants))

    def progress_after(self, table: HallTable, record: HandRecord) -> Progress:
        return saving.after_hand(self, table, record)

    def restore(self, saved: Progress) -> None:
        still_in = saving.restore_field(self, saved)
        people = {row.player: entrant for entrant, row in still_in.items() if row.player}
        self._offline.update(people)
        for player in people:
            self.post.enrol(player, self.settings.id, self.number, playing=True)
        if saved.run.has_started:
            self.state, self.starts_at = GameState.RUNNING, saved.run.starts_at
            if saved.run.seconds_left is not None:
                self._next_stage.start(saved.run.seconds_left, self._close_late_entry)
            self.director.restore(saved, still_in)
            for entrant in people.values():
                self.director.attendance.set_connected(entrant, False)
            self._not_yet_back = dict.fromkeys(people.values())
        self._hold_after_restart(saved, (row for row in still_in.values() if not row.is_leaving))
        if saved.run.has_started:
            self._play_on()
        elif self.settings.start.trigger != Trigger.FULL:
            self._count_down(has_people=bool(people))
        elif len(self.field) >= self.settings.max_players:
            self.start()

    def _begin(self) -> None:
        settings = self.settings
        self.starts_at = self.clock.wall_time()
        size = self.starting_size
        if size < settings.min_players:
            self.cancel("for want of players")
            return
        names: set[str] = set()
        while len(self.field) < size:
            names.add(self._enter(Npc(settings, self.rng, names)).name)
        self.state = GameState.RUNNING
        if settings.late_seconds:
            self._next_stage.start(settings.late_seconds, self._close_late_entry)
        for player in sorted(filter(self.took_part, self._offline)):
            self._note_if_absent(self.field.people[player])
        self.director.start()
        self.save()
        self._on_change(self)

    def _stop_clocks(self, is_stopped: bool) -> None:
        self._last_call.set_paused(is_stopped)
        self.director.attendance.set_paused(is_stopped)
        self.director.breaks.set_paused(is_stopped)
        if is_stopped:
            self.announcer.notify_all("paused", "Play is paused after the hands in play.")
        else:
            self.announcer.notify_all("started", "Play goes on.")
        self.director.breaks.announce_level()
        if not is_stopped:
            self._play_on()

    def _play_on(self) -> None:
        """No turn is held for someone who has already been waited for after a restart."""
        while self._not_yet_back and not self.holds:
            if (entrant := self._not_yet_back.popitem()[0]).is_in:
                self.director.attendance.set_gone(entrant)
        self.director.review()

    async def share_pool(self) -> None:
        """End by chip count after the hands in play, since a void hand could be one being lost."""
        if self.is_ending or self.early_end:
            return
        await self.store_early_end(EarlyEnd.SHARE_BY_CHIPS)
        text = f"{self.name} ends after the hands in play, and its pool is shared by chip count."
        self.announcer.notify_all("ending", text)
        self.director.review()

    def finish(self) -> None:
        """End the run as its chips stand, or with a refund if that has been ordered."""
        if not self.is_ending:
            self.is_ending = True
            super().stop()
            self._last_call.cancel()
            self.director.end(then=self._settle)

    def _void_hands_and_end(self) -> None:
        self.finish()

    def stop(self) -> None:
        super().stop()
        self._last_call.cancel()
        self.director.stop()

    def went_out(self, entrant: Entrant) -> None:
        can_re_enter = self.desk.can_re_enter(entrant) and not entrant.seat.is_leaving
        is_final = not self.is_late_entry_open
        self.announcer.eliminated(entrant, is_final=is_final, can_re_enter=can_re_enter)
        if entrant.player is not None:
            self.post.release(entrant.player, self.settings.id, self.number, playing=True)

    def down_to_one(self) -> None:
        (survivor,) = self.field.page(0, 1)
        if survivor.seat.is_leaving or not self.desk.can_anyone_enter():
            self.finish()
        elif not self._last_call.is_running:
            # Whoever has just gone out gets a moment to re-enter, but not the whole late period.
            self._last_call.start(self.settings.last_call_seconds, self._close_late_entry)
            text = "One player is left, and wins unless someone enters now."
            self.announcer.notify_all("last_call", text)

    def _enter(self, occupant: Occupant) -> Entrant:
        settings = self.settings
        seat = Seat(0, occupant, settings.stack, settings.time_bank_seconds)
        earlier = self.field.people.get(occupant.player or 0)
        seat.hold_seconds = earlier.seat.hold_seconds if earlier else settings.reconnect_seconds
        return self.field.enter(seat)

    def _note_if_absent(self, entrant: Entrant) -> None:
        if entrant.player in self._offline:
            self.director.attendance.set_gone(entrant)

    def _close_late_entry(self) -> None:
        self._next_stage.cancel()
        self.save()
        self.director.review()

    def _settle(self) -> None:
        finishes: list[Finish] = []
        self.errands.for_each(reports.finishes_of(self), finishes.append)
        self.errands.then(lambda: self._save_and_announce(reports.result_of(self, finishes)))

    def _announce(self, result: RunResult) -> None:
        if result.state == GameState.CANCELLED:
            text = f"{self.name} is cancelled {self._why_cancelled}, and entries are refunded."
            self.announcer.notify_all("cancelled", text)
        self.errands.for_each(reports.farewells(self, result), lambda to: self.post.tell(*to))
        self.errands.then(self._clear_the_rail)
        seated = [*self.field.page(0, self.field.left), *self.director.exits.unsaved]
        self.errands.for_each(seated, self._send_home)

    def _clear_the_rail(self) -> None:
        for player in list(self.rail.watchers):
            self.rail.unwatch(player)

    def _send_home(self, entrant: Entrant) -> None:
        self.director.hall.remove(entrant)
        if entrant.player is not None:
            self.post.release(entrant.player, self.settings.id, self.number, playing=True)
