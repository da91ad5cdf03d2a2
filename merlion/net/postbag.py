"""Joining all that one turn of the reactor writes to a socket into one system call."""

from functools import cache
from typing import Any, Protocol


class Sender(Protocol):
    def flush(self) -> None: ...


class Postbag:
    """One timer serves every socket, since a timer for each would cost as much as it saved."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._senders: list[Sender] = []

    def add(self, sender: Sender) -> None:
        if not self._senders:
            self._reactor.callLater(0, self._empty)
        self._senders.append(sender)

    def _empty(self) -> None:
        senders, self._senders = self._senders, []
        for sender in senders:
            sender.flush()


postbag_of = cache(Postbag)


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
