"""An IP address becomes the key that limits and bans apply to here."""

from ipaddress import IPv6Address, ip_address, ip_network

KEYBOARD = "keyboard"


def address_key(host: str) -> str | None:
    """Return the key, or None if it is no IP address. One IPv6 customer has a whole /64."""
    try:
        address = ip_address(host.strip().removesuffix("/64").partition("%")[0])
    except ValueError:
        return None
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)
