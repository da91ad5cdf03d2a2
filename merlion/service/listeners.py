"""This module opens the configured ports."""

import errno
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any

from attrs import asdict, frozen
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.endpoints import serverFromString
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IListeningPort, IProtocolFactory
from twisted.internet.protocol import Factory
from twisted.python.failure import Failure

from merlion.config import Config, ConfigError
from merlion.lobby.lobby import Lobby
from merlion.net.acpc import AcpcAdapter
from merlion.net.alpn import Http1Only
from merlion.net.client_address import TrustedProxies
from merlion.net.lines import SocketAdapter
from merlion.net.proxy_protocol import ProxyProtocolReactor
from merlion.net.tcp import TcpAdapter
from merlion.net.telnet import TelnetAdapter
from merlion.net.websocket import WebSocketFactory
from merlion.web.site import RoomSite

# Twisted's default of 50 turns clients away when many connect at once.
_BACKLOG = 4096
_PROXIED = "haproxy:"


@frozen
class Listener:
    """This is an open port, with its key in the config and its endpoint string."""

    key: str
    endpoint: str
    port: IListeningPort

    @property
    def kind(self) -> str:
        return self.key.rpartition(".")[2]

    @property
    def address(self) -> IPv4Address | IPv6Address | None:
        """This is the address that was really opened, or None for a Unix socket."""
        address = self.port.getHost()
        return address if isinstance(address, IPv4Address | IPv6Address) else None

    @property
    def is_local(self) -> bool:
        return self.address is None or ip_address(self.address.host).is_loopback

    @property
    def is_on_every_address(self) -> bool:
        return self.address is not None and ip_address(self.address.host).is_unspecified

    @property
    def is_proxied(self) -> bool:
        return self.endpoint.startswith(_PROXIED)

    @property
    def is_encrypted(self) -> bool:
        return self.endpoint.removeprefix(_PROXIED).startswith(("ssl:", "tls:"))


def listen(
    config: Config, lobby: Lobby, websocket: WebSocketFactory, site: RoomSite, reactor: Any
) -> list[Listener]:
    """Open every listener. Raise a ConfigError that names any that fails."""

    def line_factory(adapter: Callable[..., SocketAdapter], *details: str) -> IProtocolFactory:
        return Factory.forProtocol(lambda: adapter(lobby, reactor, *details))

    factories: dict[str, Any] = {
        "listen.web": Http1Only(site),
        "listen.telnet": line_factory(TelnetAdapter),
        "listen.tcp": line_factory(TcpAdapter),
        "listen.websocket": Http1Only(websocket),
        **{f"match.{game.id}.acpc": line_factory(AcpcAdapter, game.id) for game in config.match},
    }
    endpoints = _endpoints(config)
    return [
        Listener(key, endpoint, _open(key, endpoint, factory, reactor, websocket.proxies))
        for key, factory in factories.items()
        if (endpoint := endpoints[key])
    ]


def _endpoints(config: Config) -> dict[str, str]:
    """Return every endpoint string, by its key in the config."""
    listeners = {f"listen.{key}": endpoint for key, endpoint in asdict(config.listen).items()}
    return listeners | {f"match.{game.id}.acpc": game.acpc for game in config.match}


def _open(
    key: str, endpoint: str, factory: IProtocolFactory, reactor: Any, proxies: TrustedProxies
) -> IListeningPort:
    factory.noisy = False  # type: ignore[attr-defined]
    if endpoint.startswith(_PROXIED):
        endpoint, reactor = endpoint.removeprefix(_PROXIED), ProxyProtocolReactor(reactor, proxies)
    needs_backlog = endpoint.startswith(("tcp:", "ssl:")) and "backlog=" not in endpoint
    outcome: list[IListeningPort | Failure] = []
    try:
        server = serverFromString(reactor, endpoint + f":backlog={_BACKLOG}" * needs_backlog)
        server.listen(factory).addBoth(outcome.append)
        (port,) = outcome
        if isinstance(port, Failure):
            port.raiseException()
    except CannotListenError as error:
        raise ConfigError(_why_not(key, error)) from error
    except Exception as error:  # Each kind of endpoint has its own ways to reject a string.
        raise ConfigError(
            f"{key}: cannot use {endpoint!r} ({error}). "
            'An endpoint looks like "tcp:10000:interface=127.0.0.1".'
        ) from error
    return port


def _why_not(key: str, error: CannotListenError) -> str:
    """Say why a port could not be opened, and what to do about it."""
    where = f"port {error.port}" + f" of {error.interface}" * bool(error.interface)
    cause = getattr(error.socketError, "strerror", None) or error.socketError
    another = "give --port another" if key == "listen.web" else "give it another in the config"
    advice = {
        errno.EADDRINUSE: f". Stop the program that has the port, or {another}.",
        errno.EADDRNOTAVAIL: ". This machine has no such address. 0.0.0.0 means all that it has.",
        errno.EACCES: f". A port below 1024 needs privileges, so {another}.",
    }.get(getattr(error.socketError, "errno", 0), "")
    return f"{key}: cannot listen on {where}: {cause}{advice}"
