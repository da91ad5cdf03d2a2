"""A write that has run into a fault is tried again, at lengthening intervals."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from merlion.timer import Timer

_FIRST_SECONDS, _MOST_SECONDS = 1, 60


class RetryTimer(Timer):
    """This timer doubles its wait at each retry, so that a lasting fault cannot flood the log."""

    def __init__(self, clock: IReactorTime) -> None:
        super().__init__(clock)
        self._seconds = _FIRST_SECONDS

    def retry(self, attempt: Callable[..., object], *args: object) -> None:
        self.start(self._seconds, attempt, *args)
        self._seconds = min(2 * self._seconds, _MOST_SECONDS)
