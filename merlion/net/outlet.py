"""The sending side of a socket, guarded against a peer that does not read."""

import socket
from contextlib import suppress
from typing import Any

from twisted.internet import tcp
from twisted.internet.interfaces import IPushProducer, IReactorTime
from twisted.logger import Logger
from twisted.protocols.policies import ProtocolWrapper
from zope.interface import implementer

from merlion.net.postbag import postbag_of, write_now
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
class Outlet:
    """A transport buffers without limit, but pauses its producer while it is behind."""

    def __init__(self, transport: Any, clock: IReactorTime) -> None:
        self.is_open = True
        self._transport = transport
        self._backlog: int | None = None  # bytes written since the pause began
        self._abort = Timer(clock)
        self._joined = b""
        self._is_in_the_bag = False
        # TLS joins writes by itself, and has no socket that we may write to.
        is_plain = isinstance(transport, tcp.Connection) and not transport.TLS
        self.postbag = postbag_of(transport.reactor) if is_plain else None
        transport.registerProducer(self, True)
        if hasattr(transport, "setTcpNoDelay"):
            _tune(transport)

    def send(self, data: bytes, *, is_urgent: bool = True) -> None:
        """What is not urgent waits a moment for something to travel with."""
        if not self.is_open:
            return
        if self._backlog is not None:
            self._backlog += len(data)
            if self._backlog > MAX_BACKLOG_BYTES:
                self._drop()
                return
        if self.postbag is None:
            self._transport.write(data)
            return
        self._joined += data
        if len(self._joined) > _MOST_BYTES_JOINED:
            self.flush()
        elif not is_urgent:
            self.postbag.add_unhurried(self)
        elif not self._is_in_the_bag:
            self._is_in_the_bag = True
            self.postbag.add(self)

    def flush(self) -> None:
        data, self._joined, self._is_in_the_bag = self._joined, b"", False
        if data and self.is_open:
            write_now(self._transport, data)

    def begin_closing(self) -> None:
        """A polite close never ends if the peer does not read, so an abort follows it."""
        if self.is_open:
            self.flush()
            self.is_open = False
            self._transport.unregisterProducer()
            self._abort.start(CLOSING_SECONDS, self._transport.abortConnection)

    def closed(self) -> None:
        self.is_open = False
        self._abort.cancel()
        self._transport = None  # Or its unsent bytes would wait for a full garbage collection.

    def pauseProducing(self) -> None:
        self._backlog = self._backlog or 0

    def resumeProducing(self) -> None:
        self._backlog = None

    def stopProducing(self) -> None:
        self.is_open = False

    def _drop(self) -> None:
        _log.info("Dropping {peer}, which is not reading", peer=self._transport.getPeer())
        self.is_open = False
        self._transport.abortConnection()


def _tune(transport: Any) -> None:
    # A Unix socket has none of these, and the peer may have gone already.
    with suppress(OSError, AttributeError):
        transport.setTcpNoDelay(True)
        transport.setTcpKeepAlive(True)
        while isinstance(transport, ProtocolWrapper):  # as under TLS
            transport = transport.transport
        for name, value in (_PINGING | _QUEUEING).items():
            if hasattr(socket, name):  # Not every system has each of them.
                transport.getHandle().setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
