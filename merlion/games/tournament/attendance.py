"""Who in a run is away or gone, and for how long."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from merlion.games.seat import TIME_OUTS_TO_GO_AWAY, Autopilot
from merlion.games.tournament.announcer import Announcer
from merlion.games.tournament.field import Entrant
from merlion.timer import PausableTimer


class Attendance:
    """Someone away is still dealt in. `on_too_long` is called for whoever stays away or gone."""

    def __init__(
        self,
        away_seconds: float,
        clock: IReactorTime,
        announcer: Announcer,
        on_too_long: Callable[[Entrant], None],
    ) -> None:
        self._away_seconds = away_seconds
        self._clock = clock
        self._announcer = announcer
        self._on_too_long = on_too_long
        self._absences: dict[Entrant, PausableTimer] = {}
        self._back_on_reconnecting: set[Entrant] = set()
        self._is_paused = False

    def set_away(self, entrant: Entrant, is_away: bool) -> None:
        seat = entrant.seat
        self._back_on_reconnecting.discard(entrant)
        if seat.is_leaving or seat.is_away == is_away:
            return
        seat.is_away, seat.time_outs_in_a_row = is_away, 0
        seat.autopilot = Autopilot.CHECK_OR_FOLD if is_away else None
        self._apply(entrant)

    def set_gone(self, entrant: Entrant) -> None:
        """Away until they reconnect, with no turn held for them."""
        entrant.seat.is_held = True
        if not entrant.seat.is_away:
            self.set_away(entrant, True)
            self._back_on_reconnecting.add(entrant)

    def set_connected(self, entrant: Entrant, is_connected: bool) -> None:
        if entrant.seat.is_held != is_connected:
            return
        entrant.seat.is_held = not is_connected
        if is_connected and entrant in self._back_on_reconnecting:
            self.set_away(entrant, False)
        else:
            self._apply(entrant)

    def timed_out(self, entrant: Entrant) -> None:
        if entrant.seat.is_held:
            self.set_gone(entrant)
        elif entrant.seat.time_outs_in_a_row < TIME_OUTS_TO_GO_AWAY:
            self._announcer.notify(entrant, "time_out", "Your time ran out.")
        else:
            self.set_away(entrant, True)
            text = "Your time ran out again. Your hands are checked or folded until 'back'."
            self._announcer.notify(entrant, "time_out", text)

    def set_paused(self, is_paused: bool) -> None:
        """Nobody is withdrawn for the time that they spend away during a pause."""
        self._is_paused = is_paused
        for timer in self._absences.values():
            timer.set_paused(is_paused)

    def forget(self, entrant: Entrant) -> None:
        self._back_on_reconnecting.discard(entrant)
        if timer := self._absences.pop(entrant, None):
            timer.cancel()

    def stop(self) -> None:
        for entrant in list(self._absences):
            self.forget(entrant)

    def _apply(self, entrant: Entrant) -> None:
        if not entrant.seat.is_away and not entrant.seat.is_held:
            self.forget(entrant)
        elif entrant not in self._absences:
            timer = self._absences[entrant] = PausableTimer(self._clock)
            timer.set_paused(self._is_paused)
            timer.start(self._away_seconds, self._on_too_long, entrant)
        if entrant.table:
            entrant.table.table.announce(entrant.seat)
            entrant.table.table.review_turn(entrant.seat)
