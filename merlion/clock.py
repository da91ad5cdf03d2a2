"""Durations are measured on a clock that never steps, and dates on the wall clock, which may."""

import time
from collections.abc import Callable
from typing import Any

from twisted.internet.interfaces import IDelayedCall, IReactorTime
from zope.interface import implementer


@implementer(IReactorTime)
class Clock:
    """Offers a reactor's timers, and also the wall time and the processor time.

    Making one puts the reactor itself on monotonic time, by replacing its `seconds`: Twisted has no
    setting for that. Left on the wall clock, its timers would all freeze when that steps back, and
    all fire when it steps forward.
    """

    def __init__(self, reactor: Any) -> None:
        offset = reactor.seconds() - time.monotonic()  # So that pending calls keep their times.
        reactor.seconds = lambda: time.monotonic() + offset
        self._reactor = reactor

    def seconds(self) -> float:
        """Return monotonic time, which means something only beside this process's readings."""
        seconds: float = self._reactor.seconds()
        return seconds

    def wall_time(self) -> float:
        """Return Unix time, for whatever is stored, shown or scheduled as a date."""
        return time.time()

    def cpu_seconds(self) -> float:
        """Return the processor time that the calling thread has used."""
        return time.thread_time()

    def callLater(
        self, delay: float, callable: Callable[..., Any], *args: object, **kw: object
    ) -> IDelayedCall:
        call: IDelayedCall = self._reactor.callLater(delay, callable, *args, **kw)
        return call

    def getDelayedCalls(self) -> list[IDelayedCall]:
        return list(self._reactor.getDelayedCalls())
