"""A place for one delayed call."""

from collections.abc import Callable
from math import inf

from twisted.internet.interfaces import IDelayedCall, IReactorTime


class Timer:
    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._call: IDelayedCall | None = None

    @property
    def is_running(self) -> bool:
        return self._call is not None and self._call.active()

    def start(self, seconds: float, callback: Callable[..., object], *args: object) -> None:
        """Replaces any call that is pending."""
        self.cancel()
        self._call = self._clock.callLater(seconds, callback, *args)

    def cancel(self) -> None:
        if self._call is not None and self._call.active():
            self._call.cancel()
        self._call = None


class Deadline(Timer):
    """For a call that is put back far more often than it is made. The clock is not told of that."""

    _wanted: tuple[float, Callable[..., object], tuple[object, ...]] | None = None
    _armed_for = inf

    def start(self, seconds: float, callback: Callable[..., object], *args: object) -> None:
        due = self._clock.seconds() + seconds
        if due < self._armed_for:
            super().start(seconds, self._fire)
            self._armed_for = due
        self._wanted = due, callback, args

    def cancel(self) -> None:
        super().cancel()
        self._wanted, self._armed_for = None, inf

    def _fire(self) -> None:
        wanted, armed_for = self._wanted, self._armed_for
        self.cancel()
        if wanted:
            due, callback, args = wanted
            if due > armed_for:
                self.start(max(0, due - self._clock.seconds()), callback, *args)
            else:
                callback(*args)


class PausableTimer(Timer):
    """While it is paused, a pending call gets no nearer."""

    def __init__(self, clock: IReactorTime) -> None:
        super().__init__(clock)
        self._is_paused = False
        self._pending: tuple[float, Callable[[], object]] | None = None  # with its seconds
        self._started_at = 0.0

    @property
    def is_running(self) -> bool:
        return self._pending is not None

    @property
    def seconds_left(self) -> float | None:
        if self._pending is None:
            return None
        elapsed = 0 if self._is_paused else self._clock.seconds() - self._started_at
        return max(0, self._pending[0] - elapsed)

    def start(self, seconds: float, callback: Callable[..., object], *args: object) -> None:
        if not self._is_paused:
            super().start(seconds, self._fire)
        self._pending, self._started_at = (seconds, lambda: callback(*args)), self._clock.seconds()

    def cancel(self) -> None:
        super().cancel()
        self._pending = None

    def set_paused(self, is_paused: bool) -> None:
        seconds, pending = self.seconds_left, self._pending
        self._is_paused = is_paused
        if pending and seconds is not None:
            self.cancel()
            self.start(seconds, pending[1])

    def _fire(self) -> None:
        pending, self._pending = self._pending, None
        if pending:
            pending[1]()
