"""A break falls due by the clock, and starts once every hand has ended."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from merlion.games.announcer import Announcer
from merlion.games.tournament.level_clock import LevelClock
from merlion.games.tournament.settings import TournamentSettings
from merlion.protocol.events import LevelChanged
from merlion.protocol.text.phrases import duration
from merlion.timer import PausableTimer


class Breaks:
    """This stops the level clock for breaks and pauses.

    It calls `on_change` when a break falls due, and when it is over.
    """

    def __init__(
        self,
        settings: TournamentSettings,
        clock: IReactorTime,
        levels: LevelClock,
        announcer: Announcer,
        on_change: Callable[[], None],
    ) -> None:
        self.is_due = False
        self.is_paused = False
        self.is_on = False
        self._settings = settings
        self._levels = levels
        self._announcer = announcer
        self._on_change = on_change
        self._timer = PausableTimer(clock)

    @property
    def holds_play(self) -> bool:
        return self.is_paused or self.is_due or self.is_on

    @property
    def seconds_to_change(self) -> float | None:
        """The time to the end of this break, or to when the next falls due."""
        return 0 if self.is_due else self._timer.seconds_left

    @property
    def seconds_of_break_left(self) -> float | None:
        return round(self._timer.seconds_left or 0, 1) if self.is_on else None

    def level_event(self) -> LevelChanged:
        levels = self._levels
        return LevelChanged(
            game=self._announcer.game,
            run=self._announcer.run,
            level=levels.number,
            blinds=(levels.stakes.small_blind, levels.stakes.big_blind),
            ante=levels.stakes.ante,
            seconds=round(levels.seconds_to_next_level, 1),
            running=levels.is_running,
            break_seconds=self.seconds_of_break_left,
        )

    def announce_level(self) -> None:
        self._announcer.broadcast(self.level_event())

    def begin_play(self) -> None:
        self._levels.run()
        if self._settings.break_after_seconds and self._settings.break_seconds:
            self._timer.start(self._settings.break_after_seconds, self._fall_due)

    def restore(self, is_on: bool, seconds_to_change: float | None) -> None:
        self.is_on = is_on
        if not is_on:
            self._levels.run()
        if seconds_to_change is not None:
            self._timer.start(seconds_to_change, self._end if is_on else self._fall_due)

    def set_paused(self, is_paused: bool) -> None:
        self.is_paused = is_paused
        self._timer.set_paused(is_paused)
        if not self.is_on:
            (self._levels.stop if is_paused else self._levels.run)()

    def take(self) -> None:
        seconds = self._settings.break_seconds
        self.is_due, self.is_on = False, True
        self._levels.stop()
        self._timer.start(seconds, self._end)
        self._announcer.notify_all("break", f"There is now a break of {duration(seconds)}.")
        self.announce_level()

    def stop(self) -> None:
        self.is_due = self.is_on = False
        self._levels.stop()
        self._timer.cancel()

    def _fall_due(self) -> None:
        self.is_due = True
        self._announcer.notify_all(
            "break_due", "A break starts when every table has ended its hand."
        )
        self._on_change()

    def _end(self) -> None:
        self.is_on = False
        self.begin_play()
        self._announcer.notify_all("break_over", "The break is over.")
        self.announce_level()
        self._on_change()
