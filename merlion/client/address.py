"""This module reads a room's address, and opens a socket to it, with or without TLS."""

import socket
import ssl
from os import PathLike
from urllib.parse import urlsplit

from attrs import frozen

_DEFAULT_PORTS = {"https": 443, "wss": 443, "http": 80, "ws": 80, "tls": 10001, "tcp": 10001}
_ENCRYPTED = ("https", "wss", "tls")
_EXAMPLES = "https://poker.example, wss://poker.example/ws or tls://poker.example:10001"
# These are OpenSSL's codes for a certificate that leads to no trusted authority.
_UNKNOWN_AUTHORITY = (2, 18, 19, 20, 21)


@frozen(kw_only=True)
class RoomAddress:
    """This says where a room is, and how to speak to it. Without a WebSocket, it is JSON lines."""

    label: str
    host: str
    port: int
    tls: ssl.SSLContext | None = None
    websocket_url: str | None = None

    def connect(self, timeout: float) -> socket.socket:
        """Open a socket, and verify the room's certificate if it has TLS. Raises OSError."""
        plain = socket.create_connection((self.host, self.port), timeout)
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        try:
            return self.tls.wrap_socket(plain, server_hostname=self.host) if self.tls else plain
        except ssl.SSLCertVerificationError as error:
            problem = f"its certificate was refused ({error.verify_message.rstrip('.')})"
            if error.verify_code in _UNKNOWN_AUTHORITY:
                problem += ". To trust a private CA, give its certificate as --ca-file or ca_file"
            raise ConnectionError(problem) from error
        except ssl.SSLError as error:
            problem = f"the TLS handshake failed ({error.reason}). Check that this port has TLS"
            raise ConnectionError(problem) from error


def room_address(
    host: str, port: int, url: str | None, ca_file: str | PathLike[str] | None
) -> RoomAddress:
    """Return the address in `url`, or else at `host` and `port`. Raises ValueError."""
    if url is not None:
        address = _parse_url(url.strip(), ca_file)
    elif "/" in host:
        raise ValueError(f"{host} is not a host name. Give a URL as --url or url.")
    else:
        address = RoomAddress(label=f"{host}:{port}", host=host, port=port)
    if ca_file is not None and address.tls is None:
        raise ValueError(f"A CA file is for TLS, and {address.label} has none. Use {_EXAMPLES}.")
    return address


def _parse_url(url: str, ca_file: str | PathLike[str] | None) -> RoomAddress:
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        port = _DEFAULT_PORTS.get(parts.scheme) if parts.port is None else parts.port
    except ValueError as error:
        raise ValueError(f"{url!r} is not a room's URL: {error}.") from error
    if parts.scheme not in _DEFAULT_PORTS or not host or not port or "@" in parts.netloc:
        raise ValueError(f"{url!r} is not a room's URL, such as {_EXAMPLES}.")
    is_encrypted = parts.scheme in _ENCRYPTED
    label, websocket_url = f"{parts.scheme}://{parts.netloc}", None
    if parts.scheme not in ("tcp", "tls"):
        path = parts.path.removesuffix("index.html").rstrip("/")
        if not path or (parts.scheme.startswith("http") and not path.endswith("/ws")):
            path += "/ws"
        label = websocket_url = f"{'wss' if is_encrypted else 'ws'}://{parts.netloc}{path}"
    tls = _tls_context(ca_file) if is_encrypted else None
    return RoomAddress(label=label, host=host, port=port, tls=tls, websocket_url=websocket_url)


def _tls_context(ca_file: str | PathLike[str] | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file)
    except ssl.SSLError as error:
        raise ValueError(f"The CA file {ca_file} holds no certificate in PEM form.") from error
    except OSError as error:
        raise ValueError(f"Cannot read the CA file {ca_file}: {error.strerror}.") from error
