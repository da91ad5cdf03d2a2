"""This module sends to a socket, and guards against a peer that does not read.

A transport buffers without limit, and Twisted, Autobahn and TLS all write to it unasked. So a proxy
goes beneath them all, and `OutputLimit` counts every byte that passes it.

`OutputLimit` is also the transport's producer. On a plain socket it is a pull producer, which
Twisted resumes each time its buffer empties. Nothing can be overtaken while that buffer is empty,
so messages then go straight to the socket: Twisted's `write` would first wait to be told that the
socket is ready, which takes longer than the sending. Under TLS it is an ordinary push producer.
"""

import socket
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from twisted.internet import tcp
from twisted.internet.interfaces import IPullProducer, IPushProducer, IReactorTime
from twisted.logger import Logger
from twisted.protocols.policies import ProtocolWrapper
from zope.interface import implementer

from merlion.net.transport_proxy import TransportProxy
from merlion.net.write_batcher import batcher_of
from merlion.timer import Timer

MAX_BACKLOG_BYTES = 1024 * 1024
CLOSING_SECONDS = 5
PAUSE_BYTES = 64 * 1024  # The same point at which Twisted pauses a push producer.
_MAX_BATCH_BYTES = 32 * 1024

# The system probes a quiet peer, which needs nothing of a telnet user, and drops one that is dead.
_KEEPALIVE = {"TCP_KEEPIDLE": 60, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 90_000}
# By default, the system would hold megabytes for each peer before any backlog showed here.
_SEND_QUEUE = {"TCP_NOTSENT_LOWAT": 64 * 1024}

_log = Logger()


@implementer(IPushProducer, IPullProducer)
class OutputLimit:
    """Caps the bytes that wait for a connected protocol's peer, and drops a peer past the cap."""

    def __init__(self, protocol: Any, clock: IReactorTime) -> None:
        self.is_open = True
        self.producer: IPushProducer | None = None  # is paused while the peer is behind
        self._buffered = 0  # bytes given to Twisted since it last said that its buffer was empty
        self._backlog: int | None = None  # bytes written since the pause began
        self._is_discarding = False
        self._abort_timer = Timer(clock)
        self._batch = b""
        self._is_flush_due = False
        lowest = protocol
        while isinstance(lowest.transport, ProtocolWrapper):  # as under TLS
            lowest = lowest.transport
        raw = self._raw = lowest.transport
        lowest.transport = _CountedTransport(raw, self)
        self._transport = protocol.transport
        # TLS batches writes by itself, and has no socket that we may write to.
        is_plain = lowest is protocol and isinstance(getattr(raw, "wrapped", raw), tcp.Connection)
        self.batcher = batcher_of(clock) if is_plain else None
        self._socket: Any = raw.getHandle() if is_plain else None
        self._transport.registerProducer(self, not is_plain)
        _set_socket_options(raw)

    @property
    def is_behind(self) -> bool:
        return self._backlog is not None

    def send(self, data: bytes, *, is_urgent: bool = True) -> None:
        """Send data with the rest of this turn's. If it is not urgent, it may wait for more."""
        if not self.is_open:
            return
        if self.batcher is None:
            self._transport.write(data)
            return
        self._batch += data
        if len(self._batch) > _MAX_BATCH_BYTES:
            self.flush()
        elif not is_urgent:
            self.batcher.add_delayed(self)
        elif not self._is_flush_due:
            self._is_flush_due = True
            self.batcher.add(self)

    def flush(self) -> None:
        data, self._batch, self._is_flush_due = self._batch, b"", False
        if not (data and self.is_open):
            return
        try:
            sent = 0 if self._buffered else self._socket.send(data)
        except OSError:  # Twisted will meet it too, and knows what to do.
            sent = 0
        if sent < len(data):
            self.write_counted(data[sent:])

    def write_counted(self, data: bytes) -> None:
        """Put data in Twisted's buffer, unless it takes the backlog past the cap."""
        if self._backlog is not None and not self._is_discarding:
            self._backlog += len(data)
            if self._backlog > MAX_BACKLOG_BYTES:
                _log.info("Dropping {peer}, which is not reading", peer=self._raw.getPeer())
                self.abort()
        if not self._is_discarding:
            self._buffered += len(data)
            self._raw.write(data)
            if self.batcher and self._buffered > PAUSE_BYTES:  # Twisted pauses no pull producer.
                self.pauseProducing()

    def begin_closing(self, seconds: float = CLOSING_SECONDS) -> None:
        """Stop sending, and abort after `seconds`: a close never ends if the peer does not read."""
        self.flush()
        if self.is_open:
            self.is_open = False
            self._backlog = self._backlog or 0  # With no producer, we would hear of no pause.
            self._transport.unregisterProducer()
            self._abort_timer.start(seconds, self._raw.abortConnection)

    def close(self, seconds: float = CLOSING_SECONDS) -> None:
        """Close the connection once what was written has gone, or after `seconds`."""
        if self.is_open:
            self.begin_closing(seconds)
            self._transport.loseConnection()

    def abort(self) -> None:
        """Drop the connection, with whatever it has not sent."""
        self.is_open, self._is_discarding = False, True
        self._raw.abortConnection()

    def connection_lost(self) -> None:
        """Let go of the transport, or its unsent bytes would wait for a full garbage collection."""
        self.is_open, self._is_discarding = False, True
        self._abort_timer.cancel()
        self._transport = self._raw = self._socket = self.producer = None

    def pauseProducing(self) -> None:
        if self._backlog is None:
            self._backlog = 0
            if self.producer:
                self.producer.pauseProducing()

    def resumeProducing(self) -> None:
        was_behind, self._backlog, self._buffered = self.is_behind, None, 0
        if self._raw.disconnecting:  # Twisted finishes no close while it has a pull producer.
            self.begin_closing()
        elif was_behind and self.producer:
            self.producer.resumeProducing()

    def stopProducing(self) -> None:
        self.is_open = False
        if self.producer:
            self.producer.stopProducing()


class _CountedTransport(TransportProxy):
    """Passes every write through an `OutputLimit`."""

    def __init__(self, wrapped: Any, output_limit: OutputLimit) -> None:
        super().__init__(wrapped)
        self.output_limit = output_limit

    def write(self, data: bytes) -> None:
        self.output_limit.write_counted(data)

    def writeSequence(self, pieces: Iterable[bytes]) -> None:
        self.write(b"".join(pieces))


def _set_socket_options(transport: Any) -> None:
    # A Unix socket has none of these, and the peer may have gone already.
    with suppress(OSError, AttributeError):
        transport.setTcpNoDelay(True)
        transport.setTcpKeepAlive(True)
        for name, value in (_KEEPALIVE | _SEND_QUEUE).items():
            if hasattr(socket, name):  # Not every system has each of them.
                transport.getHandle().setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
