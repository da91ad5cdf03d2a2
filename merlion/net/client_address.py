"""Who is really at the other end of a connection."""

from collections.abc import Iterable
from ipaddress import ip_address, ip_network

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IAddress

from merlion.lobby.limits.addresses import address_key

_UNIX_SOCKET = "local"


def host_of(address: IAddress) -> str:
    is_ip = isinstance(address, IPv4Address | IPv6Address)
    return (is_ip and address_key(getattr(address, "host", ""))) or _UNIX_SOCKET


class TrustedProxies:
    """Anyone can send a forwarded header, so it counts only as far back as these have vouched."""

    def __init__(self, networks: Iterable[str]) -> None:
        self._networks = [ip_network(network, strict=False) for network in networks]

    def __bool__(self) -> bool:
        return bool(self._networks)

    def trusts(self, peer: IAddress) -> bool:
        """Only this machine can reach a Unix socket, so that counts as loopback."""
        return self._includes(getattr(peer, "host", "127.0.0.1"))

    def client_of(self, peer: IAddress, forwarded_for: str) -> str:
        client = host_of(peer)
        hops = forwarded_for.split(",") if self.trusts(peer) else []
        for hop in map(_without_port, reversed(hops)):
            client = address_key(hop) or client
            if not self._includes(hop):
                break
        return client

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
