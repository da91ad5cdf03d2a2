"""These tests find a client's address in a forwarded header."""

import pytest
from twisted.internet.address import IPv4Address

from merlion.net.client_address import TrustedProxies


@pytest.mark.parametrize(
    ("header", "client"),
    [
        ("203.0.113.7", "203.0.113.7"),
        ("203.0.113.7:51234", "203.0.113.7"),
        ("198.51.100.1, 203.0.113.7:51234, 10.0.0.2:443", "203.0.113.7"),
        ("2001:db8::7", "2001:db8::/64"),
        ("[2001:db8::7]", "2001:db8::/64"),
        ("[2001:db8::7]:51234, [fd00::2]:443", "2001:db8::/64"),
        ("[::ffff:203.0.113.7]:51234", "203.0.113.7"),
        ("203.0.113.7, unknown", "10.0.0.1"),
    ],
)
def test_a_forwarded_address_may_have_a_port(header, client):
    proxies = TrustedProxies(["10.0.0.0/8", "fd00::/8"])
    assert proxies.client_of(IPv4Address("TCP", "10.0.0.1", 50000), header) == client
