"""A timer holds at most one delayed call, which can be replaced or cancelled."""

from collections.abc import Callable

from twisted.internet.interfaces import IDelayedCall, IReactorTime


class Timer:
    """Holds one delayed call, and is safe to cancel whether or not that is pending."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._call: IDelayedCall | None = None

    @property
    def is_running(self) -> bool:
        return self._call is not None and self._call.active()

    def start(self, seconds: float, callback: Callable[..., object], *args: object) -> None:
        """Schedule the callback, in place of any call that is pending."""
        self.cancel()
        self._call = self._clock.callLater(seconds, callback, *args)

    def cancel(self) -> None:
        if self._call is not None and self._call.active():
            self._call.cancel()
        self._call = None


class Deadline(Timer):
    """This is a timer for one callback, which is put off far more often than it is called."""

    def set(self, seconds: float, callback: Callable[..., object], *args: object) -> None:
        """Move the pending call to `seconds` from now, or else schedule the callback."""
        call = self._call
        # A reset to a later time costs the reactor nothing, but one to an earlier time is slow.
        if call and call.active() and self._clock.seconds() + seconds >= call.getTime():
            call.reset(seconds)
        else:
            self.start(seconds, callback, *args)


class PausableTimer(Timer):
    """This is a timer whose countdown stands still while it is paused."""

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
