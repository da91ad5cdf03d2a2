"""A break falls due by the clock or after a level, and starts once every hand has ended."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from merlion.games.announcer import Announcer
from merlion.games.tournament.level_clock import LevelClock
from merlion.games.tournament.settings import TournamentSettings
from merlion.history.saved import SavedRun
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
        self.due_seconds = 0.0  # the length of a break that waits for the hands in play
        self.is_paused = False
        self.is_on = False
        self._settings = settings
        self._every_seconds = settings.seconds_between_breaks
        self._levels = levels
        self._announcer = announcer
        self._on_change = on_change
        self._timer = PausableTimer(clock)

    @property
    def is_due(self) -> bool:
        return bool(self.due_seconds)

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
        self._review_level_clock()
        if self._every_seconds:
            self._timer.start(self._every_seconds, self.fall_due, self._settings.break_seconds)

    def restore(self, saved: SavedRun) -> None:
        self.is_on, self.due_seconds = saved.is_on_break, saved.due_break_seconds
        self._review_level_clock()
        if self.is_on:
            self._timer.start(saved.break_seconds or 0, self._end)
        elif saved.break_seconds is not None and not self.is_due:
            self._timer.start(saved.break_seconds, self.fall_due, self._settings.break_seconds)

    def set_paused(self, is_paused: bool) -> None:
        self.is_paused = is_paused
        self._timer.set_paused(is_paused)
        self._review_level_clock()

    def fall_due(self, seconds: float) -> None:
        """Take a break of at least this long. Two that meet become one."""
        if self.is_on:
            self.add_time(max(0, seconds - (self._timer.seconds_left or 0)))
            return
        was_due, self.due_seconds = self.is_due, max(self.due_seconds, seconds)
        if self.is_due and not was_due:
            self._timer.cancel()
            self._review_level_clock()
            text = "A break starts when every table has ended its hand."
            self._announcer.notify_all("break_due", text)
            self._on_change()

    def take(self) -> None:
        seconds, self.due_seconds, self.is_on = self.due_seconds, 0, True
        self._timer.start(seconds, self._end)
        self._announcer.notify_all("break", f"There is now a break of {duration(seconds)}.")
        self.announce_level()

    def add_time(self, seconds: float) -> None:
        """Lengthen or shorten the break, or else the level."""
        if self.is_on:
            self._timer.start(max(0, (self._timer.seconds_left or 0) + seconds), self._end)
        else:
            self._levels.add_time(seconds)
        self.announce_level()

    def stop(self) -> None:
        self.due_seconds, self.is_on = 0, False
        self._levels.set_running(False)
        self._timer.cancel()

    def _review_level_clock(self) -> None:
        self._levels.set_running(not self.holds_play)

    def _end(self) -> None:
        self.is_on = False
        self.begin_play()
        self._announcer.notify_all("break_over", "The break is over.")
        self.announce_level()
        self._on_change()
