"""This module opens the configured ports, and describes them for the start-up banner."""

from collections.abc import Callable
from typing import Any

from attrs import asdict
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
# For the database, the log, the listeners and the like.
_SPARE_FILES = 64
_LARGE_ROOM = 10_000
_PROXIED = "haproxy:"

_ADDRESS_LINES = {
    "web": "Browser:    http{s}://{netloc}/",
    "telnet": "Telnet:     telnet {host} {port}",
    "tcp": "Bots:       {netloc} (JSON lines over TCP)",
    "websocket": "WebSocket:  ws{s}://{netloc}/ws",
    "acpc": "ACPC:       {netloc} (the bot's seat at {game})",
}


def listen(
    config: Config, lobby: Lobby, websocket: WebSocketFactory, site: RoomSite, reactor: Any
) -> dict[str, IListeningPort]:
    """Open every listener, by its config key. Raise a ConfigError that names any that fails."""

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
    return {
        key: _open(key, endpoints[key], factory, reactor, websocket.proxies)
        for key, factory in factories.items()
        if endpoints[key]
    }


def address_lines(config: Config, ports: dict[str, IListeningPort]) -> list[str]:
    """Return lines that say where to connect, with the ports that were really opened."""
    lines = []
    for key, port in ports.items():
        address, endpoint = port.getHost(), _endpoints(config)[key]
        if not isinstance(address, IPv4Address | IPv6Address):
            lines.append(f"{key}: {endpoint}")
            continue
        host = "localhost" if address.host in ("0.0.0.0", "::") else address.host
        netloc = f"[{host}]:{address.port}" if ":" in host else f"{host}:{address.port}"
        secure = "s" if endpoint.removeprefix(_PROXIED).startswith(("ssl:", "tls:")) else ""
        *_, game, kind = key.split(".")
        where = {"host": host, "port": address.port, "netloc": netloc, "s": secure, "game": game}
        lines.append(_ADDRESS_LINES[kind].format(**where))
    return lines


def file_limit_warning(open_files: int | None, connections: int) -> list[str]:
    """Return a warning if the open-file limit is below both the room's limit and a large room."""
    wanted = connections or _LARGE_ROOM
    if open_files is None or (allowed := open_files - _SPARE_FILES) >= min(wanted, _LARGE_ROOM):
        return []
    return [
        f"Warning: the open-file limit allows only {max(0, allowed):,} connections, of the "
        f"{wanted:,} that the room would take. Raise 'ulimit -Hn', or systemd's LimitNOFILE."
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
        cause = getattr(error.socketError, "strerror", None) or error.socketError
        raise ConfigError(f"{key}: cannot listen on port {error.port}: {cause}") from error
    except Exception as error:  # Each kind of endpoint has its own ways to reject a string.
        raise ConfigError(
            f"{key}: cannot use {endpoint!r} ({error}). "
            'An endpoint looks like "tcp:10000:interface=127.0.0.1".'
        ) from error
    return port
