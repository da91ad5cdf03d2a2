"""The web and WebSocket listeners agree only to HTTP/1.1 when TLS negotiates a protocol (ALPN)."""

from typing import Any

from twisted.copyright import version
from twisted.internet.interfaces import IProtocolFactory, IProtocolNegotiationFactory
from twisted.python.components import proxyForInterface
from zope.interface import alsoProvides


class Http1Only(proxyForInterface(IProtocolFactory)):  # type: ignore[misc]
    """Wraps a factory, so that it speaks only HTTP/1.1. A Site would offer HTTP/2 given `h2`."""

    def __init__(self, factory: Any) -> None:
        super().__init__(factory)
        factory.noisy = False
        # Twisted 26 fails a browser's handshake unless we name a protocol. Twisted 25 fails it if
        # we do, since it then changes a context in use, which pyOpenSSL now forbids.
        if int(version.partition(".")[0]) >= 26:
            alsoProvides(self, IProtocolNegotiationFactory)

    def acceptableProtocols(self) -> list[bytes]:
        return [b"http/1.1"]
