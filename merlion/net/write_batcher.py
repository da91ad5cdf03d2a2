"""Joining all that one turn of the reactor writes to a socket into one system call."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol

UNHURRIED_SECONDS = 0.02


class Sender(Protocol):
    def flush(self) -> None: ...


class WriteBatcher:
    """One timer serves every socket, since a timer for each would cost as much as it saved."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._senders: list[Sender] = []
        self._will_be_emptied = False
        self._unhurried: set[Sender] = set()

    def add(self, sender: Sender) -> None:
        self._senders.append(sender)
        if not self._will_be_emptied:
            self._will_be_emptied = True
            self._reactor.callLater(0, self._empty)

    def add_unhurried(self, sender: Sender) -> None:
        if not self._unhurried:
            self._reactor.callLater(UNHURRIED_SECONDS, self._send_the_unhurried)
        self._unhurried.add(sender)

    def empty_after(self, receive: Callable[[bytes], object], data: bytes) -> None:
        """What input causes needs no timer at all."""
        self._will_be_emptied = True
        try:
            receive(data)
        finally:
            self._empty()

    def _empty(self) -> None:
        self._will_be_emptied = False
        senders, self._senders = self._senders, []
        for sender in senders:
            sender.flush()

    def _send_the_unhurried(self) -> None:
        while self._unhurried:
            self._unhurried.pop().flush()


batcher_of = cache(WriteBatcher)


def write_now(transport: Any, data: bytes) -> None:
    """Straight to the socket, unless Twisted holds earlier bytes. It has no public way to ask.

    Its own `write` waits to be told that the socket is ready, which takes longer than the sending.
    """
    if transport.connected and not transport.dataBuffer and not transport._tempDataLen:
        try:
            data = data[transport.socket.send(data) :]
        except OSError:  # Twisted will meet it too, and knows what to do.
            transport.write(data)
            return
    if data:
        transport.write(data)
