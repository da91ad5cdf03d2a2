"""Limits on HTTP connections, which the lobby hears of only if they become WebSockets."""

from collections import Counter
from http import HTTPStatus
from typing import Any

from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel
from twisted.web.server import Request

from merlion.lobby.door import Door
from merlion.net.peers import TrustedProxies, host_of

MAX_BODY_BYTES = 16 * 1024

# A browser opens several to load a page, and keeps them for a while.
_CONNECTIONS_PER_PLAYER = 8


class Census:
    def __init__(self, door: Door, proxies: TrustedProxies) -> None:
        self._door = door
        self._proxies = proxies
        self._addresses: dict[object, str] = {}
        self._counts: Counter[str] = Counter()

    def admits(self, channel: object, peer: Any) -> bool:
        limits, address = self._door.limits, host_of(peer)
        self._addresses[channel] = address
        self._counts[address] += 1
        each = 0 if self._proxies.trusts(peer) else limits.connections_per_address
        is_crowded = 0 < each * _CONNECTIONS_PER_PLAYER < self._counts[address]
        return not (is_crowded or 0 < limits.connections < len(self._addresses))

    def release(self, channel: object) -> None:
        if (address := self._addresses.pop(channel, None)) is not None:
            self._counts[address] -= 1
            if not self._counts[address]:
                del self._counts[address]


class CountedChannel(HTTPChannel):
    def __init__(self, census: Census) -> None:
        super().__init__()
        self.census = census

    def connectionMade(self) -> None:
        super().connectionMade()
        transport: Any = self.transport
        if not self.census.admits(self, transport.getPeer()):
            transport.abortConnection()

    def connectionLost(self, reason: Failure | None = None) -> None:
        self.census.release(self)
        super().connectionLost(reason)


class SmallRequest(Request):
    """No route reads a body, so a large one is refused before it is stored."""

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
        if not channel.transport.disconnecting:
            super().process()
        if channel.transport is None:  # A WebSocket has taken it over.
            channel.census.release(channel)
            channel.setTimeout(None)
            channel.requests.clear()  # Or the two would wait for a full garbage collection.

    def _refuse(self) -> None:
        channel: Any = self.channel
        if not channel.transport.disconnecting:
            status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            head = f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Length: 0\r\n\r\n"
            channel.transport.write(head.encode())
            channel.loseConnection()
