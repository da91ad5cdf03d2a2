"""The sending side of a socket, guarded against a peer that does not read."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from twisted.internet import tcp
from twisted.internet.interfaces import IPushProducer, IReactorTime
from twisted.logger import Logger
from twisted.protocols.policies import ProtocolWrapper
from zope.interface import implementer

from merlion.net.write_batcher import batcher_of, write_now
from merlion.timer import Timer

MAX_BACKLOG_BYTES = 1024 * 1024
CLOSING_SECONDS = 5
_MOST_BYTES_JOINED = 32 * 1024

# The system pings a quiet peer, which needs nothing of a telnet user, and drops one that is dead.
_PINGING = {"TCP_KEEPIDLE": 60, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 90_000}
# Left alone, the system would hold megabytes for each peer before any backlog showed here.
_QUEUEING = {"TCP_NOTSENT_LOWAT": 64 * 1024}

_log = Logger()


@implementer(IPushProducer)
class OutputLimit:
    """Caps the bytes that wait for one peer, and drops a peer that passes the cap.

    A transport buffers without limit, but pauses its producer while it is behind. Twisted, Autobahn
    and TLS all write to it unasked, so the outlet replaces the `write` methods of the socket's own
    transport, beneath them all, and counts there.
    """

    def __init__(self, transport: Any, clock: IReactorTime) -> None:
        self.is_open = True
        self.producer: IPushProducer | None = None  # is paused while the peer is behind
        self._transport = transport
        self._backlog: int | None = None  # bytes written since the pause began
        self._abort = Timer(clock)
        self._joined = b""
        self._is_in_the_bag = False
        # TLS joins writes by itself, and has no socket that we may write to.
        is_plain = isinstance(transport, tcp.Connection) and not transport.TLS
        self.batcher = batcher_of(transport.reactor) if is_plain else None
        raw = self._raw = _innermost(transport)
        self._write_uncounted = raw.write
        raw.outlet, raw.write, raw.writeSequence = self, self._write, self._write_sequence
        transport.registerProducer(self, True)
        if hasattr(raw, "setTcpNoDelay"):
            _tune(raw)

    @classmethod
    def of(cls, transport: Any, clock: IReactorTime) -> "OutputLimit":
        """Return the transport's outlet, which it keeps when HTTP is upgraded to WebSocket."""
        return getattr(_innermost(transport), "outlet", None) or cls(transport, clock)

    @property
    def is_behind(self) -> bool:
        return self._backlog is not None

    def send(self, data: bytes, *, is_urgent: bool = True) -> None:
        """What is not urgent waits a moment for something to travel with."""
        if not self.is_open:
            return
        if self.batcher is None:
            self._transport.write(data)
            return
        self._joined += data
        if len(self._joined) > _MOST_BYTES_JOINED:
            self.flush()
        elif not is_urgent:
            self.batcher.add_unhurried(self)
        elif not self._is_in_the_bag:
            self._is_in_the_bag = True
            self.batcher.add(self)

    def flush(self) -> None:
        data, self._joined, self._is_in_the_bag = self._joined, b"", False
        if data and self.is_open:
            write_now(self._transport, data)

    def begin_closing(self, seconds: float = CLOSING_SECONDS) -> None:
        """A polite close never ends if the peer does not read, so an abort follows it."""
        self.flush()
        if self.is_open:
            self.is_open = False
            self._backlog = self._backlog or 0  # With no producer, we would hear of no pause.
            self._transport.unregisterProducer()
            self._abort.start(seconds, self._raw.abortConnection)

    def close(self, seconds: float = CLOSING_SECONDS) -> None:
        """Close the connection once what was written has gone, or after `seconds`."""
        if self.is_open:
            self.begin_closing(seconds)
            self._transport.loseConnection()

    def abort(self) -> None:
        """Drop the connection, with whatever it has not sent."""
        self.is_open = False
        self._write_uncounted = _discard
        self._raw.abortConnection()

    def closed(self) -> None:
        self.is_open = False
        self._abort.cancel()
        if raw := self._raw:
            del raw.outlet, raw.write, raw.writeSequence
        # Or the unsent bytes would wait for a full garbage collection.
        self._transport = self._raw = self.producer = None
        self._write_uncounted = _discard

    def pauseProducing(self) -> None:
        if self._backlog is None:
            self._backlog = 0
            if self.producer:
                self.producer.pauseProducing()

    def resumeProducing(self) -> None:
        self._backlog = None
        if self.producer:
            self.producer.resumeProducing()

    def stopProducing(self) -> None:
        self.is_open = False
        if self.producer:
            self.producer.stopProducing()

    def _write(self, data: bytes) -> None:
        if self._backlog is not None and self._write_uncounted is not _discard:
            self._backlog += len(data)
            if self._backlog > MAX_BACKLOG_BYTES:
                _log.info("Dropping {peer}, which is not reading", peer=self._raw.getPeer())
                self.abort()
        self._write_uncounted(data)

    def _write_sequence(self, pieces: Iterable[bytes]) -> None:
        self._write(b"".join(pieces))


def _discard(data: bytes) -> None:
    """Stand in for `write` once the connection is dropped."""


def _innermost(transport: Any) -> Any:
    while isinstance(transport, ProtocolWrapper):  # as under TLS
        transport = transport.transport
    return transport


def _tune(transport: Any) -> None:
    # A Unix socket has none of these, and the peer may have gone already.
    with suppress(OSError, AttributeError):
        transport.setTcpNoDelay(True)
        transport.setTcpKeepAlive(True)
        for name, value in (_PINGING | _QUEUEING).items():
            if hasattr(socket, name):  # Not every system has each of them.
                transport.getHandle().setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
