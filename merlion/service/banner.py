"""This module tells the operator where the room can be reached, by whom, and how safely."""

from collections.abc import Sequence

from attrs import evolve

from merlion.config import Config
from merlion.service.listeners import Listener

_ADDRESS_LINES = {
    "web": "Browser:    http{s}://{netloc}/",
    "telnet": "Telnet:     telnet {host} {port}",
    "tcp": "Bots:       {netloc} (JSON lines over {transport})",
    "websocket": "WebSocket:  ws{s}://{netloc}/ws",
    "acpc": "ACPC:       {netloc} (the bot's seat at {game})",
}
_NAMES = {
    "web": "the browser",
    "telnet": "telnet",
    "tcp": "bots",
    "websocket": "WebSocket",
    "acpc": "ACPC",
}
# These are for the database, the log, the listeners and the like.
_SPARE_FILES = 64
_LARGE_ROOM = 10_000


def lan_url(config: Config, listeners: Sequence[Listener], lan: Sequence[str]) -> str:
    """Return the room's link on its network, or "" if it has none or is reached some other way.

    A certificate, a proxy or a cluster's load balancer means a name that only the operator knows.
    """
    web = next((listener for listener in listeners if listener.kind == "web"), None)
    if web is None or web.is_local or (web.is_on_every_address and not lan):
        return ""
    if web.is_encrypted or web.is_proxied or config.listen.trusted_proxies or config.cluster:
        return ""
    return f"http://{_netloc(web, lan)}".removesuffix(":80")


def address_lines(listeners: Sequence[Listener], lan: Sequence[str]) -> list[str]:
    """Return lines that say where to connect, with the ports that were really opened."""
    return [
        _ADDRESS_LINES[listener.kind].format(
            host=_host(listener, lan),
            port=listener.address.port,
            netloc=_netloc(listener, lan),
            s="s" * listener.is_encrypted,
            transport="TLS" if listener.is_encrypted else "TCP",
            game=listener.key.split(".")[-2],
        )
        if listener.address
        else f"{listener.key}: {listener.endpoint}"
        for listener in listeners
    ]


def sharing_lines(config: Config, listeners: Sequence[Listener], lan: Sequence[str]) -> list[str]:
    """Return lines that give the link for friends, and say what other machines can reach."""
    lines = []
    if link := config.public_url or lan_url(config, listeners, lan):
        lines.append(f"Send friends this link: {link}/")
    web = next((listener for listener in listeners if listener.kind == "web"), None)
    if web and not web.is_local and not config.public_url:
        if not link:
            lines.append("Set public_url, or --public-url, to the link that friends should open.")
        elif web.is_on_every_address and (others := ", ".join(lan[1:])):
            lines.append(f"If it fails, give --host another of this machine's addresses: {others}")
    exposed = [
        f"{_NAMES[listener.kind]} (port {listener.address.port})"
        for listener in listeners
        if listener.address and not listener.is_local and not listener.is_encrypted
    ]
    if exposed:
        lines.append(f"Open to other machines, and NOT encrypted: {', '.join(exposed)}.")
        lines.append("Anyone on the network between could read passwords and cards.")
    elif not link and all(listener.address and listener.is_local for listener in listeners):
        lines.append("Only this machine can connect. For friends nearby, add --host 0.0.0.0")
    return lines


def first_admin_lines(code: str | None, config: Config, listeners: Sequence[Listener]) -> list[str]:
    """Return lines that give the one-time invitation of a room that has no admin."""
    if code is None:
        return []
    web = next((each for each in listeners if each.kind == "web" and each.address), None)
    here = f"http{'s' * web.is_encrypted}://{_netloc(web, ())}" if web else ""
    link = evolve(config, public_url=config.public_url or here).invitation_link(code)
    how = f"open {link}" if link else f"register, and then type: claim {code}"
    return [f"To become the room's admin, {how}"]


def file_limit_warning(open_files: int | None, connections: int) -> list[str]:
    """Return a warning if the open-file limit is below both the room's limit and a large room."""
    wanted = connections or _LARGE_ROOM
    if open_files is None or (allowed := open_files - _SPARE_FILES) >= min(wanted, _LARGE_ROOM):
        return []
    return [
        f"Warning: the open-file limit allows only {max(0, allowed):,} connections, of the "
        f"{wanted:,} that the room would take. Raise 'ulimit -Hn', or systemd's LimitNOFILE."
    ]


def _host(listener: Listener, lan: Sequence[str]) -> str:
    if listener.address and not listener.is_on_every_address:
        return listener.address.host
    return lan[0] if lan else "localhost"


def _netloc(listener: Listener, lan: Sequence[str]) -> str:
    host, port = _host(listener, lan), listener.address and listener.address.port
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
