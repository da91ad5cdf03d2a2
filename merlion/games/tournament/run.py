"""One run of a tournament, from its announcement to its prizes."""

from collections.abc import Callable
from random import Random

from merlion.games.occupants import Npc, Occupant, Person
from merlion.games.ports import Player, Surroundings
from merlion.games.runs import BaseRun
from merlion.games.schedule import Trigger
from merlion.games.seat import Seat
from merlion.games.tournament import reports
from merlion.games.tournament.announcer import Announcer
from merlion.games.tournament.director import Director
from merlion.games.tournament.entry_desk import EntryDesk
from merlion.games.tournament.field import Entrant, Field
from merlion.games.tournament.rail import Rail
from merlion.games.tournament.settings import TournamentSettings
from merlion.history.result import RunResult
from merlion.protocol.rows import GameState
from merlion.timer import PausableTimer


class Run(BaseRun):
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
        self.late_until: float | None = None
        self._rng = Random(surroundings.entropy(16))
        self._last_call = PausableTimer(self.clock)
        self._offline: set[int] = set()
        self._paused_at: float | None = None
        self._why_cancelled = "for want of players"

        self.field = Field(settings)
        self.rail = Rail(settings.id, self.field, self._post)
        self.announcer = Announcer(settings.id, number, self.field, self.rail, self._post)
        self.desk = EntryDesk(self, surroundings)
        self.director = Director(self, settings, surroundings, self._rng)

    @property
    def is_late_entry_open(self) -> bool:
        return self.late_until is not None

    @property
    def shown_state(self) -> GameState:
        """A paused run is still in play, as far as its commands and its own code go."""
        return GameState.PAUSED if self.is_in_play and self._paused_at is not None else self.state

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
        return player in self.desk.paying or (entrant is not None and entrant.is_in)

    async def join(self, player: Player) -> Entrant:
        self._offline.discard(player.id)
        await self.desk.take_fee(player)
        self.rail.unwatch(player.id)
        entrant = self._enter(Person(player, self._post))
        if self.state == GameState.RUNNING:
            self._last_call.cancel()
            self.director.hall.admit(entrant)
            self._note_if_absent(entrant)
            self.director.review()
            if entrant.table is None:
                self.announcer.notify(entrant, "entry", "You are in, and will have a seat shortly.")
            self.announcer.tell_level(player.id, self.director.levels)
        elif self.settings.start.trigger == Trigger.FULL:
            if len(self.field) == self.settings.max_players:
                self.start()
        else:
            self._count_down(has_people=True)
        return entrant

    def unregister(self, player: int) -> None:
        self.field.unregister(player)
        self.desk.refund(player)
        self._post.release(player, self.settings.id, playing=True)
        self._count_down(has_people=bool(self.field.people))

    def set_connected(self, player: int, is_connected: bool) -> None:
        if not is_connected:
            self.rail.unwatch(player)
        if self.has(player):
            (self._offline.discard if is_connected else self._offline.add)(player)
        entrant = self.field.people.get(player)
        if entrant and entrant.is_in and self.is_in_play:
            self.director.attendance.set_connected(entrant, is_connected)

    def start(self) -> None:
        settings = self.settings
        self.starts_at = self.clock.seconds()
        size = self.starting_size
        if size < settings.min_players:
            self._end(GameState.CANCELLED)
            return
        names: set[str] = set()
        while len(self.field) < size:
            names.add(self._enter(Npc(settings, self._rng, names)).name)
        self.state = GameState.RUNNING
        if settings.late_seconds:
            self.late_until = self.starts_at + settings.late_seconds
            self._next_stage.start(settings.late_seconds, self._close_late_entry)
        for entrant in self.field.people.values():
            self._note_if_absent(entrant)
        self.director.start()
        self._on_change(self)

    def set_paused(self, is_paused: bool) -> None:
        """Every clock of the run stands still, except those of the hands that are finishing."""
        now = self.clock.seconds()
        seconds = 0 if self._paused_at is None else now - self._paused_at
        self._paused_at = now if is_paused else None
        if self.late_until is not None:
            self.late_until += seconds
        self._next_stage.set_paused(is_paused)
        self._last_call.set_paused(is_paused)
        self.director.attendance.set_paused(is_paused)
        self.director.breaks.set_paused(is_paused, seconds)
        if is_paused:
            self.announcer.notify_all("paused", "Play is paused after the hands in play.")
        else:
            self.announcer.notify_all("started", "Play goes on.")
            self.announcer.announce_level(self.director.levels)
            self.director.review()

    def cancel(self, why: str) -> None:
        if not self.is_ending:
            self._why_cancelled = why
            self._end(GameState.CANCELLED)

    def stop(self) -> None:
        super().stop()
        self._last_call.cancel()
        self.director.stop()

    def went_out(self, entrant: Entrant) -> None:
        can_re_enter = self.desk.can_re_enter(entrant)
        is_final = not self.is_late_entry_open
        self.announcer.eliminated(entrant, is_final=is_final, can_re_enter=can_re_enter)
        if entrant.player is not None:
            self._post.release(entrant.player, self.settings.id, playing=True)

    def down_to_one(self) -> None:
        (survivor,) = self.field.page(0, 1)
        if survivor.seat.is_leaving or not self.desk.can_anyone_enter():
            self._end(GameState.FINISHED)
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
        self.late_until = None
        self._next_stage.cancel()
        self.director.review()

    def _end(self, state: GameState) -> None:
        self.is_ending, self.late_until = True, None
        self.director.end()
        self.stop()
        self._save_and_announce(reports.result_of(self, state))

    def _announce(self, result: RunResult) -> None:
        if result.state == GameState.CANCELLED:
            text = f"{self.name} is cancelled {self._why_cancelled}, and entries are refunded."
            self.announcer.notify_all("cancelled", text)
        for player, event in reports.farewells(self, result):
            self._post.tell(player, event)
        for player in list(self.rail.watchers):
            self.rail.unwatch(player)
        for entrant in self.field.page(0, self.field.left):
            self.director.hall.remove(entrant)
            if entrant.player is not None:
                self._post.release(entrant.player, self.settings.id, playing=True)
