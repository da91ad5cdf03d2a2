"""The level clock counts a tournament's time in play, and raises the blinds by it."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from merlion.games.tournament.levels import level_after
from merlion.games.tournament.settings import TournamentSettings
from merlion.timer import Timer


class LevelClock:
    """This is the level that a run has reached. It calls `on_level` at each new one."""

    def __init__(
        self, settings: TournamentSettings, clock: IReactorTime, on_level: Callable[[], None]
    ) -> None:
        self.number = 1
        self._settings = settings
        self._levels = settings.blind_levels()
        self._level = self._levels[0]
        self._clock = clock
        self._on_level = on_level
        self._timer = Timer(clock)
        self._banked_seconds = 0.0
        self._running_since: float | None = None
        self.stakes = settings.stakes_at(self._level)

    @property
    def is_running(self) -> bool:
        return self._running_since is not None

    @property
    def seconds_played(self) -> float:
        since = self._running_since
        return self._banked_seconds + (0 if since is None else self._clock.seconds() - since)

    @property
    def seconds_to_next_level(self) -> float:
        return max(0, self.number * self._settings.level_seconds - self.seconds_played)

    def run(self) -> None:
        self._running_since = self._clock.seconds()
        self._timer.start(self.seconds_to_next_level, self._level_up)

    def stop(self) -> None:
        self._banked_seconds, self._running_since = self.seconds_played, None
        self._timer.cancel()

    def restore(self, seconds_played: float, number: int) -> None:
        self._banked_seconds = seconds_played
        while self.number < number:
            self._advance()

    def _advance(self) -> None:
        is_listed = self.number < len(self._levels)
        self._level = self._levels[self.number] if is_listed else level_after(self._level)
        self.number += 1
        self.stakes = self._settings.stakes_at(self._level)

    def _level_up(self) -> None:
        self._advance()
        self._timer.start(self.seconds_to_next_level, self._level_up)
        self._on_level()
