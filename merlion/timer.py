"""A place for one delayed call."""

from collections.abc import Callable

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
