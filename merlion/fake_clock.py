"""A fake clock jumps from one timer to the next, for tests and simulations."""

from collections.abc import Callable
from heapq import heapify, heappop, heappush
from itertools import count
from typing import Any

from twisted.internet.base import DelayedCall
from twisted.internet.interfaces import IDelayedCall

from merlion.clock import Clock


class FakeClock(Clock):
    """Keeps its timers on a heap, since Twisted's own fake clock sorts them at each call.

    Its wall time runs `wall_offset` ahead of its seconds, and work takes no processor time.
    """

    def __init__(self, now: float = 0) -> None:
        self.wall_offset = 0.0
        self._now = now
        self._heap: list[tuple[float, int, DelayedCall]] = []
        self._order = count()
        self._cancellations = 0

    def seconds(self) -> float:
        return self._now

    def wall_time(self) -> float:
        return self._now + self.wall_offset

    def cpu_seconds(self) -> float:
        return 0

    def callLater(
        self, delay: float, callable: Callable[..., Any], *args: object, **kw: object
    ) -> IDelayedCall:
        call = DelayedCall(
            self._now + delay, callable, args, kw, self._note_cancelled, self._push, self.seconds
        )
        self._push(call)
        return call

    def getDelayedCalls(self) -> list[IDelayedCall]:
        return [call for _, _, call in self._heap if call.active()]

    def next_time(self) -> float | None:
        """Return when the next timer is due, or None if there is none."""
        while self._heap:
            due, _, call = self._heap[0]
            if call.active() and call.getTime() == due:
                return due
            heappop(self._heap)
            if call.active():  # It was put off.
                self._push(call)
        return None

    def run_next(self) -> bool:
        """Jump to the next timer and run it. Return False if there is none."""
        if self.next_time() is None:
            return False
        self._now, _, call = heappop(self._heap)
        call.called = 1
        call.func(*call.args, **call.kw)
        return True

    def advance(self, seconds: float) -> None:
        """Run each timer that falls due in that time, at its own moment."""
        end = self._now + seconds
        while (due := self.next_time()) is not None and due <= end:
            self.run_next()
        self._now = end

    def _push(self, call: DelayedCall) -> None:
        heappush(self._heap, (call.getTime(), next(self._order), call))

    def _note_cancelled(self, call: DelayedCall) -> None:
        """Purge cancelled calls now and then, since nearly every action clock is cancelled."""
        self._cancellations += 1
        if self._cancellations > len(self._heap) // 2:
            self._cancellations = 0
            self._heap = [entry for entry in self._heap if entry[2].active()]
            heapify(self._heap)
