"""The options `--host`, `--port` and `--public-url` take the place of parts of a config."""

import re
import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from attrs import evolve, frozen
from twisted.internet.endpoints import quoteStringArgument

from merlion.config import Config, ConfigError, Listeners

HOST_HELP = "Listen on this address, in place of the config's. 0.0.0.0 lets in your whole network."
PORT_HELP = "The web port, in place of the config's, which is 11111 by default."
PUBLIC_URL_HELP = "Where people reach the room, such as through a tunnel. Invite links use it."

# A `haproxy:` listener stays where it is, since whoever reaches it can claim any address.
_MOVABLE = ("tcp:", "tcp6:", "ssl:")
_LISTENERS = ("telnet", "tcp", "web", "websocket")
_HOST_ADVICE = "Use 0.0.0.0 for all of this machine's addresses, or give one of them."
_MAX_PORT = 65535


@frozen(kw_only=True)
class Overrides:
    """Holds what the command line sets. `host` is an IP address, and None changes nothing."""

    host: str | None = None
    port: int | None = None
    public_url: str | None = None

    def apply(self, config: Config) -> Config:
        """Return the config with these in force, or raise a ConfigError that names the option."""
        config = evolve(config, listen=self._moved(config.listen))
        try:
            return evolve(config, public_url=self.public_url or config.public_url)
        except ValueError as error:
            raise ConfigError(f"--public-url: {error}") from error

    def _moved(self, listen: Listeners) -> Listeners:
        if self.port is not None:
            web = listen.web or Listeners().web
            if not web.startswith(_MOVABLE):
                raise ConfigError(f"--port: listen.web is {web!r}, so change it in the config")
            listen = evolve(listen, web=_with_argument(web, "port", str(self.port)))
        if self.host is not None:
            moved: dict[str, Any] = {
                key: _with_argument(endpoint, "interface", self.host)
                for key in _LISTENERS
                if (endpoint := getattr(listen, key)).startswith(_MOVABLE)
            }
            if not moved:
                raise ConfigError("--host: the config has no tcp: or ssl: listener to move")
            listen = evolve(listen, **moved)
        return listen


def read_overrides(host: str | None, port: str | None, public_url: str | None) -> Overrides:
    """Check the options as they were typed, or raise a ConfigError that names the one at fault."""
    return Overrides(
        host=None if host is None else _ip_of(host.strip()),
        port=None if port is None else _port_of(port.strip()),
        public_url=public_url and public_url.strip(),
    )


def _port_of(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text) or int(text) > _MAX_PORT:
        raise ConfigError(f"--port: {text!r} is not a number from 0 to {_MAX_PORT}")
    return int(text)


def _ip_of(host: str) -> str:
    with suppress(ValueError):
        return str(ip_address(host.removeprefix("[").removesuffix("]")))
    if "://" in host:
        raise ConfigError(f"--host: {host!r} is a URL, which goes in --public-url. {_HOST_ADVICE}")
    if re.fullmatch(r"([^:]*|\[.*\]):\d+", host):
        raise ConfigError(f"--host: {host!r} has a port, which goes in --port")
    # The resolver would read a mistyped address, such as 192.168.1, as another one.
    if not re.fullmatch(r"[\w.-]*[a-zA-Z][\w.-]*", host):
        raise ConfigError(f"--host: {host!r} is not an address. {_HOST_ADVICE}")
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise ConfigError(f"--host: the name {host!r} is unknown. {_HOST_ADVICE}") from error
    return str(min(found, key=lambda entry: entry[0] != socket.AF_INET)[4][0])


def _with_argument(endpoint: str, name: str, value: str) -> str:
    """Return an endpoint string with its port or interface set, by position or by name."""
    kind, *arguments = re.findall(r"(?:^|:)((?:\\.|[^:\\])*)", endpoint)
    positions = [index for index, argument in enumerate(arguments) if "=" not in argument]
    order = ("port",) if kind == "ssl" else ("port", "interface")
    value = quoteStringArgument(value)
    if (index := dict(zip(order, positions, strict=False)).get(name)) is not None:
        arguments[index] = value
    else:
        arguments = [argument for argument in arguments if not argument.startswith(f"{name}=")]
        arguments.append(f"{name}={value}")
    return ":".join([kind, *arguments])
