"""This module reads the PROXY protocol, by which a load balancer passes on a client's address.

Twisted's own wrapper makes a protocol's connection before the header has come. Ours speak first,
and are counted by their address at once, so they must wait for it.
"""

from ipaddress import IPv4Address
from typing import Any

from proxyprotocol import ProxyProtocolIncompleteError
from proxyprotocol.detect import ProxyProtocolDetect
from twisted.internet import address
from twisted.internet.interfaces import IAddress, IReactorTime
from twisted.internet.protocol import Factory, Protocol, connectionDone
from twisted.protocols.tls import TLSMemoryBIOFactory
from twisted.python.failure import Failure

from merlion.net.client_address import TrustedProxies
from merlion.net.transport_proxy import TransportProxy
from merlion.timer import Timer

_HEADER_SECONDS = 5
_MAX_HEADER_BYTES = 4096


class ProxyProtocolReactor:
    """Stands in for the reactor while an endpoint listens, so that the header comes before TLS."""

    def __init__(self, reactor: Any, proxies: TrustedProxies) -> None:
        self._reactor = reactor
        self._proxies = proxies

    def listenTCP(self, port: int, factory: Any, **options: Any) -> Any:
        return self._reactor.listenTCP(port, self._wrap(factory), **options)

    def listenUNIX(self, path: str, factory: Any, **options: Any) -> Any:
        return self._reactor.listenUNIX(path, self._wrap(factory), **options)

    def listenSSL(self, port: int, factory: Any, contextFactory: Any, **options: Any) -> Any:
        return self.listenTCP(port, TLSMemoryBIOFactory(contextFactory, False, factory), **options)

    def _wrap(self, factory: Any) -> Any:
        wrapper = Factory.forProtocol(lambda: HeaderReader(factory, self._reactor, self._proxies))
        wrapper.noisy = False
        return wrapper


class HeaderReader(Protocol):
    """Reads the PROXY header, and then gives the transport and all later input to the protocol."""

    transport: Any

    def __init__(self, factory: Any, clock: IReactorTime, proxies: TrustedProxies) -> None:
        self._inner = factory
        self._proxies = proxies
        self._deadline = Timer(clock)
        self._received = b""
        self._size = 0  # of the header, as far as is known

    def connectionMade(self) -> None:
        self._deadline.start(_HEADER_SECONDS, self.transport.abortConnection)
        if self._proxies and not self._proxies.trusts(self.transport.getPeer()):
            self.transport.abortConnection()

    def dataReceived(self, data: bytes) -> None:
        self._received += data
        while self._size <= min(len(self._received), _MAX_HEADER_BYTES):
            try:
                source = ProxyProtocolDetect().unpack(self._received[: self._size]).source
            except ProxyProtocolIncompleteError as incomplete:
                self._size += incomplete.want_read.want_bytes or 1
            except Exception:  # The parser has several ways to reject a header.
                self.transport.abortConnection()
                return
            else:
                self._connect_inner_protocol(_address(source) or self.transport.getPeer())
                return

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._deadline.cancel()

    def _connect_inner_protocol(self, peer: IAddress) -> None:
        self._deadline.cancel()
        protocol = self.transport.protocol = self._inner.buildProtocol(peer)
        protocol.makeConnection(_ProxiedTransport(self.transport, peer))
        if rest := self._received[self._size :]:
            protocol.dataReceived(rest)


class _ProxiedTransport(TransportProxy):
    """Gives the client's address as the peer, in place of the load balancer's."""

    def __init__(self, wrapped: Any, peer: IAddress) -> None:
        super().__init__(wrapped)
        self._peer = peer

    def getPeer(self) -> IAddress:
        return self._peer


def _address(source: object) -> IAddress | None:
    """Return the header's source address, or None for a health check of the proxy's own."""
    if not isinstance(source, tuple):
        return None
    kind = address.IPv4Address if isinstance(source[0], IPv4Address) else address.IPv6Address
    return kind("TCP", str(source[0]), source[1])
