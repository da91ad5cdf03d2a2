"""A node has two connections to Redis: one publishes, and one subscribes."""

import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import hiredis
from attrs import define, field
from twisted.application.internet import ClientService
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import TCP4ClientEndpoint, TCP6ClientEndpoint
from twisted.internet.error import ConnectError
from twisted.internet.interfaces import IProtocol, IProtocolFactory, IStreamClientEndpoint
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.threads import deferToThreadPool
from twisted.logger import Logger
from zope.interface import implementer

from merlion.cluster.settings import RedisAddress
from merlion.net.write_batcher import write_now

_CONNECT_SECONDS = 3
_RETRY_SECONDS = 0.25
_ACL_ADVICE = "its user needs the ACL rules +publish +subscribe &merlion:*"
_log = Logger()
_pack: Callable[[Any], bytes] = hiredis.pack_command


def channel(room: str, node: str | None) -> str:
    """Return the channel of one node, or with None the whole room's."""
    return f"merlion:{room}:all" if node is None else f"merlion:{room}:node:{node}"


def channels(room: str, node: str, boot: str) -> list[str]:
    """Return the channels that a node hears: the whole room's, its name's, and its own echo."""
    return [channel(room, None), channel(room, node), f"merlion:{room}:echo:{boot}"]


def check(address: RedisAddress, channels: Sequence[str] = ()) -> None:
    """Sign in, publish on the last of `channels` and subscribe to all; or with none, just ping.

    It blocks, and so is for before the reactor runs. Raises OSError, with the cause.
    """
    reader = hiredis.Reader()
    trial = [("PUBLISH", channels[-1], ""), ("SUBSCRIBE", *channels)] if channels else [("PING",)]
    try:
        link = socket.create_connection((address.host, address.port), _CONNECT_SECONDS)
    except UnicodeError as error:
        raise OSError("that is not a host name") from error
    with link:
        for command in [*_auth_commands(address), *trial]:
            link.sendall(_pack(command))
            try:
                while (reply := reader.gets()) is False:
                    if not (data := link.recv(4096)):
                        raise OSError("it closed the connection")
                    reader.feed(data)
            except hiredis.ProtocolError as error:
                raise OSError("something else answers there") from error
            if isinstance(reply, Exception):
                is_acl = str(reply).startswith("NOPERM")
                raise OSError(f"{reply}; {_ACL_ADVICE}" if is_acl else str(reply))


def _auth_commands(address: RedisAddress) -> list[tuple[str, ...]]:
    return [("AUTH", address.username or "default", address.password)] if address.password else []


class RedisLink:
    """This reconnects by itself. What is published meanwhile is lost, as frame numbers show."""

    def __init__(
        self,
        address: RedisAddress,
        channels: Sequence[str],
        on_message: Callable[[bytes], None],
        on_loss: Callable[[], None],
        reactor: Any,
    ) -> None:
        endpoint = _Endpoint(address, reactor)
        auth = _auth_commands(address)
        self._connections: dict[str, _Connection] = {}
        self._on_loss = on_loss

        def service(role: str, opening: list[tuple[str, ...]]) -> ClientService:
            factory = Factory.forProtocol(lambda: _Connection(self, role, opening, on_message))
            factory.noisy = False
            return ClientService(endpoint, factory, lambda _: _RETRY_SECONDS, reactor)

        self._services = [
            service("listener", [*auth, ("SUBSCRIBE", *channels)]),
            service("publisher", auth),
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

    def reconnect(self) -> None:
        """Drop both connections, for when they have gone quiet without closing."""
        for connection in list(self._connections.values()):
            connection.transport.abortConnection()

    def made(self, role: str, connection: "_Connection") -> None:
        self._connections[role] = connection

    def lost(self, role: str) -> None:
        del self._connections[role]
        self._on_loss()


@implementer(IStreamClientEndpoint)
@define
class _Endpoint:
    """This connects as `check` does, and logs why it cannot, once for each new cause.

    Twisted's HostnameEndpoint refuses a name with an underscore, such as Docker Compose gives.
    """

    _address: RedisAddress
    _reactor: Any
    _last_cause: str | None = None

    def connect(self, protocolFactory: IProtocolFactory) -> Deferred[IProtocol]:
        return Deferred.fromCoroutine(self._connect(protocolFactory))

    async def _connect(self, factory: IProtocolFactory) -> IProtocol:
        try:
            *others, last = await deferToThreadPool(
                self._reactor, self._reactor.getThreadPool(), self._resolve
            )
            for endpoint in others:
                with suppress(ConnectError):
                    return self._connected(await endpoint.connect(factory))
            return self._connected(await last.connect(factory))
        except (OSError, ConnectError) as error:
            if str(error) != self._last_cause:
                _log.error("Cannot connect to {redis}: {why}", redis=self._address, why=error)
            self._last_cause = str(error)
            raise

    def _resolve(self) -> list[IStreamClientEndpoint]:
        host, port = self._address.host, self._address.port
        return [
            (TCP6ClientEndpoint if family == socket.AF_INET6 else TCP4ClientEndpoint)(
                self._reactor, str(found[0]), port, _CONNECT_SECONDS
            )
            for family, *_, found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        ]

    def _connected(self, protocol: IProtocol) -> IProtocol:
        self._last_cause = None
        return protocol


@define(eq=False, slots=False)
class _Connection(Protocol):
    """This is one connection to Redis, which begins by sending its `opening` commands."""

    transport: Any = field(init=False, default=None)
    _link: RedisLink
    _role: str
    _opening: list[tuple[str, ...]] = field(repr=False)  # It holds the password.
    _on_message: Callable[[bytes], None]
    _reader: hiredis.Reader = field(factory=hiredis.Reader)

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
