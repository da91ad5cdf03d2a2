"""This is the clock of a game, which stands still while its players cannot be reached."""

from collections.abc import Callable
from functools import partial

from twisted.internet.interfaces import IDelayedCall, IReactorTime

_TOLERANCE_SECONDS = 0.001


class StoppableClock:
    """This is a clock that can be stopped. It has as much of IReactorTime as a Timer uses."""

    def __init__(self, clock: IReactorTime) -> None:
        self.real = clock
        self.overdue: dict[_DelayedCall, None] = {}  # those that fell due while it stood still
        self.stopped_at: float | None = None
        self._started_at = clock.seconds()
        self._seconds_lost = 0.0

    def seconds(self) -> float:
        now = self.real.seconds() if self.stopped_at is None else self.stopped_at
        return now - self._seconds_lost

    def callLater(
        self, delay: float, callback: Callable[..., object], *args: object
    ) -> "_DelayedCall":
        return _DelayedCall(self, delay, partial(callback, *args))

    def stop(self, since: float) -> None:
        """Stop, and give back the time `since` the failure may have begun, as one shows late."""
        if self.stopped_at is None:
            self.stopped_at = max(since, self._started_at)

    def start(self) -> None:
        if self.stopped_at is not None:
            self._started_at = self.real.seconds()
            self._seconds_lost += self._started_at - self.stopped_at
            self.stopped_at, overdue, self.overdue = None, self.overdue, {}
            for call in overdue:
                call.arm()


class _DelayedCall:
    """This is a call on a StoppableClock. It learns of a stop only when it would have been due."""

    def __init__(self, clock: StoppableClock, delay: float, work: Callable[[], object]) -> None:
        self._clock = clock
        self._due = clock.seconds() + delay
        self._work: Callable[[], object] | None = work
        self._real: IDelayedCall | None = clock.real.callLater(delay, self._fire)

    def active(self) -> bool:
        return self._work is not None

    def getTime(self) -> float:
        return self._due

    def reset(self, seconds: float) -> None:
        """Put the call off. It is armed again when its old time comes."""
        self._due = self._clock.seconds() + seconds

    def cancel(self) -> None:
        real, self._real, self._work = self._real, None, None
        self._clock.overdue.pop(self, None)
        if real:
            real.cancel()

    def arm(self) -> None:
        seconds = max(0, self._due - self._clock.seconds())
        self._real = self._clock.real.callLater(seconds, self._fire)

    def _fire(self) -> None:
        self._real = None
        if self._clock.stopped_at is not None:
            self._clock.overdue[self] = None
        elif self._due - self._clock.seconds() > _TOLERANCE_SECONDS:
            self.arm()
        elif work := self._work:
            self._work = None
            work()
