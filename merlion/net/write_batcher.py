"""All that one turn of the reactor writes to a socket is joined into one system call."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol

from twisted.internet.interfaces import IReactorTime

DELAY_SECONDS = 0.02


class Sender(Protocol):
    """A sender collects bytes for one socket until it is flushed."""

    def flush(self) -> None: ...


class WriteBatcher:
    """Flushes every sender from one timer, since a timer each would cost as much as it saved."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._senders: list[Sender] = []
        self._is_flush_due = False
        self._delayed: set[Sender] = set()

    def add(self, sender: Sender) -> None:
        """Flush the sender when this turn of the reactor ends."""
        self._senders.append(sender)
        if not self._is_flush_due:
            self._is_flush_due = True
            self._clock.callLater(0, self._flush)

    def add_delayed(self, sender: Sender) -> None:
        """Flush the sender within `DELAY_SECONDS`."""
        if not self._delayed:
            self._clock.callLater(DELAY_SECONDS, self._flush_delayed)
        self._delayed.add(sender)

    def flush_after(self, receive: Callable[[bytes], object], data: bytes) -> None:
        """Pass input to `receive`, and then flush what it caused, which needs no timer."""
        self._is_flush_due = True
        try:
            receive(data)
        finally:
            self._flush()

    def _flush(self) -> None:
        self._is_flush_due = False
        senders, self._senders = self._senders, []
        for sender in senders:
            sender.flush()

    def _flush_delayed(self) -> None:
        while self._delayed:
            self._delayed.pop().flush()


batcher_of = cache(WriteBatcher)


def write_now(transport: Any, data: bytes) -> None:
    """Write to a socket that has no `OutputLimit`, without waiting for the reactor's next poll."""
    transport.write(data)
    if transport.connected and not transport.disconnecting:
        transport.doWrite()  # If it fails, the reactor will meet the same error.
