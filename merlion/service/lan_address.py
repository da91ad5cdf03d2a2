"""This module finds this machine's addresses on its networks, from its interfaces alone."""

import os
import socket
from ipaddress import ip_address, ip_network

import psutil

# These begin the names of the interfaces of containers, virtual machines and VPNs.
_VIRTUAL = (
    *("br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "vbox", "veth", "virbr"),
    *("virtualbox", "vmnet", "vmware", "tailscale", "tap", "tun", "utun", "wg", "zt"),
)
# Home routers hand these out, the most usual first.
_HOME_NETWORKS = [ip_network(text) for text in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def lan_addresses() -> list[str]:
    """Return the IPv4 addresses that other machines might reach, the likeliest first."""
    if os.environ.get("MERLION_IN_CONTAINER"):  # No other machine reaches a container's address.
        return []
    try:
        interfaces, states = psutil.net_if_addrs(), psutil.net_if_stats()
    except OSError:  # A sandbox may forbid the question.
        return []
    ranked = []
    for name, entries in interfaces.items():
        if name in states and not states[name].isup:
            continue
        for entry in (entry for entry in entries if entry.family == socket.AF_INET):
            address = ip_address(entry.address)
            if not address.is_loopback and not address.is_link_local:
                is_virtual = bool(entry.ptp) or name.lower().startswith(_VIRTUAL)
                rank = [is_virtual, *(address not in network for network in _HOME_NETWORKS)]
                ranked.append((rank, entry.address))
    return [address for _, address in sorted(ranked)]
