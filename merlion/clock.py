"""Durations are measured on a clock that never steps, and dates on the wall clock, which may."""

import time
from collections.abc import Callable
from typing import Any

from twisted.internet.interfaces import IDelayedCall, IReactorTime
from zope.interface import implementer


@implementer(IReactorTime)
class Clock:
    """This is a reactor's timers, with the other two kinds of time that a room reads.

    Making one puts the reactor itself on monotonic time. Left on the wall clock, its timers would
    all freeze when that steps back, and all fire when it steps forward.
    """

    def __init__(self, reactor: Any) -> None:
        offset = reactor.seconds() - time.monotonic()  # So that pending calls keep their times.
        reactor.seconds = lambda: time.monotonic() + offset
        self._reactor = reactor

    def seconds(self) -> float:
        """Monotonic time, which means something only beside another reading in this process."""
        seconds: float = self._reactor.seconds()
        return seconds

    def wall_time(self) -> float:
        """Unix time, for whatever is stored, shown or scheduled as a date."""
        return time.time()

    def cpu_seconds(self) -> float:
        """The processor time that the calling thread has used."""
        return time.thread_time()

    def callLater(
        self, delay: float, callable: Callable[..., Any], *args: object, **kw: object
    ) -> IDelayedCall:
        call: IDelayedCall = self._reactor.callLater(delay, callable, *args, **kw)
        return call

    def getDelayedCalls(self) -> list[IDelayedCall]:
        return list(self._reactor.getDelayedCalls())
