"""This module finds a client's real address, which a proxy may have forwarded."""

from collections.abc import Iterable
from ipaddress import ip_address, ip_network
from typing import Any

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IAddress

from merlion.lobby.limits.addresses import address_key

_UNIX_SOCKET = "local"


def host_of(address: IAddress) -> str:
    """Return the key by which an address is limited and banned, or "local" for a Unix socket."""
    is_ip = isinstance(address, IPv4Address | IPv6Address)
    return (is_ip and address_key(getattr(address, "host", ""))) or _UNIX_SOCKET


class TrustedProxies:
    """Holds the networks whose forwarded addresses are believed, since anyone can send one."""

    def __init__(self, networks: Iterable[str]) -> None:
        self._networks = [ip_network(network, strict=False) for network in networks]

    def __bool__(self) -> bool:
        return bool(self._networks)

    def trusts(self, peer: IAddress) -> bool:
        """Return whether the peer is a trusted proxy. A Unix socket counts as loopback."""
        return self._includes(getattr(peer, "host", "127.0.0.1"))

    def client_of(self, peer: IAddress, forwarded_for: str) -> str:
        """Return the nearest address in X-Forwarded-For that is not a trusted proxy's."""
        client = host_of(peer)
        hops = forwarded_for.split(",") if self.trusts(peer) else []
        for hop in map(_without_port, reversed(hops)):
            client = address_key(hop) or client
            if not self._includes(hop):
                break
        return client

    def client_of_http(self, request: Any) -> str:
        """Return the client's address for a request to the web listener."""
        forwarded_for = b",".join(request.requestHeaders.getRawHeaders(b"X-Forwarded-For", []))
        return self.client_of(request.getClientAddress(), forwarded_for.decode("latin-1"))

    def _includes(self, host: str) -> bool:
        try:
            address = ip_address(host.strip().removeprefix("::ffff:"))
        except ValueError:
            return False
        return any(address in network for network in self._networks)


def _without_port(hop: str) -> str:
    """Return the address in `IP`, `IPv4:port`, `[IPv6]` or `[IPv6]:port`."""
    hop = hop.strip()
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop
