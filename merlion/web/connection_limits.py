"""This module limits HTTP connections, which the lobby sees only if they become WebSockets."""

from collections import Counter
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel
from twisted.web.server import Request

from merlion.lobby.limits.connection_limits import ConnectionLimits
from merlion.net.client_address import TrustedProxies, host_of
from merlion.net.output_limit import OutputLimit
from merlion.timer import Timer

MAX_BODY_BYTES = 16 * 1024
# For a whole request to come, and for a client to catch up with what it has been sent.
TIMEOUT_SECONDS = 60

# A browser opens several to load a page, and keeps them for a while.
_CONNECTIONS_PER_PLAYER = 8


class ConnectionCounter:
    """Counts open HTTP connections, in all and by address."""

    def __init__(self, connections: ConnectionLimits, proxies: TrustedProxies) -> None:
        self._connections = connections
        self._proxies = proxies
        self._addresses: dict[object, str] = {}
        self._counts: Counter[str] = Counter()

    def admits(self, channel: object, peer: Any) -> bool:
        """Count a connection until it is released, and return whether it is within the limits."""
        limits, address = self._connections.limits, host_of(peer)
        self._addresses[channel] = address
        self._counts[address] += 1
        each = 0 if self._proxies.trusts(peer) else limits.connections_per_address
        is_address_full = 0 < each * _CONNECTIONS_PER_PLAYER < self._counts[address]
        return not (is_address_full or 0 < limits.connections < len(self._addresses))

    def release(self, channel: object) -> None:
        if (address := self._addresses.pop(channel, None)) is not None:
            self._counts[address] -= 1
            if not self._counts[address]:
                del self._counts[address]


class CountedChannel(HTTPChannel):
    """Serves one HTTP connection, which is counted and answered no faster than its client reads."""

    transport: Any

    def __init__(self, counter: ConnectionCounter, clock: IReactorTime) -> None:
        super().__init__()
        self._counter = counter
        self._clock = clock
        self._answer_timer = Timer(clock)
        self._stall_timer = Timer(clock)
        self._pending_answer: Callable[[], None] | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.unregisterProducer()  # The limit takes our place, and passes pauses on.
        self.output = OutputLimit(self, self._clock)
        self.output.producer = self
        if not self._counter.admits(self, self.transport.getPeer()):
            self.output.abort()

    def answer_when_ready(self, answer: Callable[[], None]) -> None:
        """Call `answer` on a later turn of the reactor, once the client has caught up.

        Twisted would answer all the pipelined requests of one read at once, read or not.
        """
        self._pending_answer = answer
        self._answer_timer.start(0, self._answer)

    def resetTimeout(self) -> None:
        """Keep the deadline when bytes come, or a request could drip for ever."""

    def pauseProducing(self) -> None:
        super().pauseProducing()
        self.transport.pauseProducing()  # In mid-request, Twisted would read on without limit.
        self._stall_timer.start(TIMEOUT_SECONDS, self.output.abort)

    def resumeProducing(self) -> None:
        self._stall_timer.cancel()
        if self._pending_answer:
            self._answer_timer.start(0, self._answer)
        super().resumeProducing()

    def loseConnection(self) -> None:
        self.output.close(TIMEOUT_SECONDS)

    def connectionLost(self, reason: Failure | None = None) -> None:
        self._release()
        super().connectionLost(reason)
        self.output.connection_lost()
        self.requests.clear()  # Or they, and the unsent bytes, would wait for a full collection.

    def _answer(self) -> None:
        if self._pending_answer and self.output.is_open and not self.output.is_behind:
            answer, self._pending_answer = self._pending_answer, None
            answer()
            if self.transport is None:  # A WebSocket has taken it over.
                self._release()
                self.setTimeout(None)
                self.requests.clear()  # Or the two would wait for a full garbage collection.

    def _release(self) -> None:
        self._counter.release(self)
        self._answer_timer.cancel()
        self._stall_timer.cancel()
        self._pending_answer = self.output.producer = None


class BodyLimitedRequest(Request):
    """Refuses a large body before it is stored, since no route reads one."""

    _body_bytes = 0

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        if (length or 0) > MAX_BODY_BYTES:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._body_bytes += len(data)
        if self._body_bytes > MAX_BODY_BYTES:
            self._refuse()

    def process(self) -> None:
        channel: Any = self.channel
        channel.answer_when_ready(super().process)

    def _refuse(self) -> None:
        channel: Any = self.channel
        if channel.output.is_open:
            status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            head = f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Length: 0\r\n\r\n"
            channel.transport.write(head.encode())
            channel.loseConnection()
