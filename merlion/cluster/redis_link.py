"""The two connections to Redis: one publishes, and one listens."""

import socket
from collections.abc import Callable, Sequence
from typing import Any

import hiredis
from twisted.application.internet import ClientService
from twisted.internet.endpoints import HostnameEndpoint
from twisted.internet.protocol import Factory, Protocol
from twisted.logger import Logger

from merlion.cluster.settings import RedisAddress
from merlion.net.postbag import write_now

_CONNECT_SECONDS = 3
_RETRY_SECONDS = 0.25
_log = Logger()
_pack: Callable[[Any], bytes] = hiredis.pack_command


def check(address: RedisAddress) -> None:
    """Before the reactor runs. Raises OSError, with the cause."""
    reader = hiredis.Reader()
    with socket.create_connection((address.host, address.port), _CONNECT_SECONDS) as link:
        for command in [*_greeting(address), ("PING",)]:
            link.sendall(_pack(command))
            try:
                while (reply := reader.gets()) is False:
                    if not (data := link.recv(4096)):
                        raise OSError("it closed the connection")
                    reader.feed(data)
            except hiredis.ProtocolError as error:
                raise OSError("something else answers there") from error
            if isinstance(reply, Exception):
                raise OSError(str(reply))


def _greeting(address: RedisAddress) -> list[tuple[str, ...]]:
    return [("AUTH", address.username or "default", address.password)] if address.password else []


class RedisLink:
    """It connects again by itself. What is published meanwhile is lost, which frames reveal."""

    def __init__(
        self,
        address: RedisAddress,
        channels: Sequence[str],
        on_message: Callable[[bytes], None],
        on_loss: Callable[[], None],
        reactor: Any,
    ) -> None:
        endpoint = HostnameEndpoint(reactor, address.host, address.port, _CONNECT_SECONDS)
        greeting = _greeting(address)
        self._connections: dict[str, _Connection] = {}
        self._on_loss = on_loss

        def service(role: str, opening: list[tuple[str, ...]]) -> ClientService:
            factory = Factory.forProtocol(lambda: _Connection(self, role, opening, on_message))
            factory.noisy = False
            return ClientService(endpoint, factory, lambda _: _RETRY_SECONDS, reactor)

        self._services = [
            service("listener", [*greeting, ("SUBSCRIBE", *channels)]),
            service("publisher", greeting),
        ]

    def start(self) -> None:
        for service in self._services:
            service.startService()

    def stop(self) -> None:
        for service in self._services:
            service.stopService()

    def publish(self, messages: Sequence[tuple[str, bytes]]) -> None:
        if connection := self._connections.get("publisher"):
            connection.send([("PUBLISH", *message) for message in messages])

    def start_afresh(self) -> None:
        """For links that have gone quiet without closing."""
        for connection in list(self._connections.values()):
            connection.transport.abortConnection()

    def made(self, role: str, connection: "_Connection") -> None:
        self._connections[role] = connection

    def lost(self, role: str) -> None:
        del self._connections[role]
        self._on_loss()


class _Connection(Protocol):
    transport: Any

    def __init__(
        self,
        link: RedisLink,
        role: str,
        opening: list[tuple[str, ...]],
        on_message: Callable[[bytes], None],
    ) -> None:
        self._link = link
        self._role = role
        self._opening = opening
        self._on_message = on_message
        self._reader = hiredis.Reader()

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self.send(self._opening)
        self._link.made(self._role, self)

    def send(self, commands: Sequence[tuple[str | bytes, ...]]) -> None:
        write_now(self.transport, b"".join(map(_pack, commands)))

    def dataReceived(self, data: bytes) -> None:
        self._reader.feed(data)
        while (reply := self._reader.gets()) is not False:
            if isinstance(reply, list) and reply[0] == b"message":
                self._on_message(reply[2])
            elif isinstance(reply, Exception):
                _log.error("Redis has refused a command: {why}", why=reply)
                self.transport.abortConnection()
                return

    def connectionLost(self, reason: object = None) -> None:
        self._link.lost(self._role)
