"""The level clock counts a tournament's time in play, and raises the blinds by it."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from merlion.games.tournament.levels import level_after
from merlion.games.tournament.settings import TournamentSettings
from merlion.timer import Timer


class LevelClock:
    """This is the level that a run has reached.

    It calls `on_level` at each new one, with the seconds of any break that comes first.
    """

    def __init__(
        self, settings: TournamentSettings, clock: IReactorTime, on_level: Callable[[float], None]
    ) -> None:
        self._settings = settings
        self._levels = settings.blind_levels()
        self._clock = clock
        self._on_level = on_level
        self._timer = Timer(clock)
        self._banked_seconds = 0.0
        self._running_since: float | None = None
        self.number, self._level = 1, self._levels[0]
        self.stakes = settings.stakes_at(self._level)
        self._ends_at = settings.length_of(self._level)  # in seconds played

    @property
    def is_running(self) -> bool:
        return self._running_since is not None

    @property
    def seconds_played(self) -> float:
        since = self._running_since
        return self._banked_seconds + (0 if since is None else self._clock.seconds() - since)

    @property
    def seconds_to_next_level(self) -> float:
        return max(0, self._ends_at - self.seconds_played)

    def set_running(self, is_running: bool) -> None:
        self._banked_seconds = self.seconds_played
        self._running_since = self._clock.seconds() if is_running else None
        self._end_at(self._ends_at)

    def add_time(self, seconds: float) -> None:
        self._end_at(max(self.seconds_played, self._ends_at + seconds))

    def move_to(self, number: int) -> None:
        """Start a level afresh. Any break on the way to it is skipped."""
        self._go_to(number)
        self._end_at(self.seconds_played + self._settings.length_of(self._level))
        self._on_level(0)

    def restore(self, seconds_played: float, number: int, seconds_left: float | None) -> None:
        self._banked_seconds = seconds_played
        self._go_to(number)
        usual_end = number * self._settings.level_seconds
        self._ends_at = usual_end if seconds_left is None else seconds_played + seconds_left

    def _go_to(self, number: int) -> None:
        if number <= max(self.number, len(self._levels)) or self.number < len(self._levels):
            self.number = min(number, len(self._levels))
            self._level = self._levels[self.number - 1]
        while self.number < number:
            self.number, self._level = self.number + 1, level_after(self._level)
        self.stakes = self._settings.stakes_at(self._level)

    def _end_at(self, seconds_played: float) -> None:
        self._ends_at = seconds_played
        self._timer.cancel()
        if self.is_running:
            self._timer.start(self.seconds_to_next_level, self._level_up)

    def _level_up(self) -> None:
        break_seconds = self._level.break_seconds
        self._go_to(self.number + 1)
        self._end_at(self._ends_at + self._settings.length_of(self._level))
        self._on_level(break_seconds)
