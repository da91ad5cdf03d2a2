"""This module writes a URL as a browser would, so that two spellings of it compare equal."""

from urllib.parse import urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}


def origin_of(url: str) -> str:
    """Return the `Origin` header of a page at `url`, or "" if that is no web address."""
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        return ""
    if parts.scheme not in _DEFAULT_PORTS or not host or "@" in parts.netloc:
        return ""
    origin = f"{parts.scheme}://[{host}]" if ":" in host else f"{parts.scheme}://{host}"
    return origin if port in (None, _DEFAULT_PORTS[parts.scheme]) else f"{origin}:{port}"


def normalized_url(url: str) -> str:
    """Return a URL's origin and path, with no final slash, or "" if it is no web address."""
    origin = origin_of(url)
    return origin and origin + urlsplit(url).path.rstrip("/")
