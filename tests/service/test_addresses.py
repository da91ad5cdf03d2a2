"""These tests cover --host, --port and the banner, on stand-ins for ports and interfaces."""

import errno
import os
import socket
from types import SimpleNamespace

import psutil
import pytest
from attrs import evolve
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.error import CannotListenError
from twisted.internet.testing import MemoryReactorClock, RaisingMemoryReactor

from merlion.config import Config, ConfigError, Listeners, load_config
from merlion.config.overrides import read_overrides
from merlion.config.source import FileSource
from merlion.net.client_address import TrustedProxies
from merlion.service import room as room_module
from merlion.service.banner import lan_url
from merlion.service.lan_address import lan_addresses
from merlion.service.listeners import Listener, listen
from merlion.service.room import RoomService
from tests.support.room import cash

LAN = ["192.168.1.20", "10.8.0.2"]


class StandInReactor(MemoryReactorClock):
    """Opens no port, but reports the address that it was asked for."""

    def callFromThread(self, function, *arguments):
        self.callLater(0, function, *arguments)

    def listenTCP(self, port, factory, backlog=50, interface=""):
        kind = IPv6Address if ":" in interface else IPv4Address
        return SimpleNamespace(getHost=lambda: kind("TCP", interface, port))


def overridden(host=None, port=None, public_url=None, **listen):
    return read_overrides(host, port, public_url).apply(Config(listen=Listeners(**listen)))


@pytest.mark.parametrize(
    ("web", "host", "port", "moved"),
    [
        ("tcp:1:interface=127.0.0.1", None, None, "tcp:1:interface=127.0.0.1"),
        ("tcp:1:interface=127.0.0.1", None, "8080", "tcp:8080:interface=127.0.0.1"),
        ("tcp:1:interface=127.0.0.1", " 0.0.0.0", None, "tcp:1:interface=0.0.0.0"),
        ("tcp:1:127.0.0.1:50", "127.0.0.2", "2", "tcp:2:127.0.0.2:50"),
        ("tcp:port=1", "[::1]", "2", r"tcp:port=2:interface=\:\:1"),
        (r"tcp6:1:interface=\:\:1", "localhost", None, "tcp6:1:interface=127.0.0.1"),
        (r"ssl:1:C\:key.pem", "127.0.0.2", "2", r"ssl:2:C\:key.pem:interface=127.0.0.2"),
        ("", None, "2", "tcp:2:interface=127.0.0.1"),
        ("", "0.0.0.0", None, ""),
        ("unix:web.sock", "0.0.0.0", None, "unix:web.sock"),
        ("haproxy:tcp:1:127.0.0.1", "0.0.0.0", None, "haproxy:tcp:1:127.0.0.1"),
    ],
)
def test_the_options_change_only_their_part_of_an_endpoint(web, host, port, moved):
    assert overridden(host, port, web=web).listen.web == moved


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"host": "192.168.1"}, "--host: '192.168.1' is not an address"),
        ({"host": "192.168.1.300"}, "is not an address"),
        ({"host": ""}, "is not an address"),
        ({"host": "0.0.0.0:8080"}, "goes in --port"),
        ({"host": "[::1]:8080"}, "goes in --port"),
        ({"host": "https://poker.example"}, "goes in --public-url"),
        ({"host": "nowhere.invalid"}, "the name 'nowhere.invalid' is unknown"),
        ({"host": "::", "web": "", "tcp": "", "telnet": "unix:t"}, "no tcp: or ssl: listener"),
        ({"port": "65536"}, "--port: '65536' is not a number from 0 to 65535"),
        ({"port": "http"}, "is not a number"),
        ({"port": "80", "web": "unix:web.sock"}, "change it in the config"),
        ({"public_url": "poker.example"}, "--public-url: .* such as https://poker.example"),
    ],
)
def test_a_bad_option_is_named(monkeypatch, options, message):
    def unknown(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "unknown")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    with pytest.raises(ConfigError, match=message):
        overridden(**options)


@pytest.mark.parametrize(
    ("number", "advice"),
    [
        (errno.EADDRINUSE, "Stop the program that has the port, or give --port another"),
        (errno.EADDRNOTAVAIL, "This machine has no such address"),
        (errno.EACCES, "needs privileges"),
    ],
)
def test_a_port_that_cannot_open_gets_advice(number, advice):
    error = CannotListenError("192.168.1.9", 80, OSError(number, os.strerror(number)))
    websocket, site = SimpleNamespace(proxies=TrustedProxies([])), SimpleNamespace()
    with pytest.raises(ConfigError, match=f"listen.web: .* port 80 of 192.168.1.9: .*{advice}"):
        listen(Config(), None, websocket, site, RaisingMemoryReactor(error))


@pytest.fixture
def interfaces(monkeypatch):
    def have(down=(), **addresses):
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address, ptp=None)]
            for name, address in addresses.items()
        }
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    monkeypatch.delenv("MERLION_IN_CONTAINER", raising=False)
    return have


def test_the_home_network_comes_before_virtual_and_public_addresses(interfaces, monkeypatch):
    interfaces(
        lo="127.0.0.1",
        virbr0="192.168.122.1",
        eth0="203.0.113.5",
        eth1="192.168.0.9",
        eth2="169.254.3.4",
        wlan0="10.0.0.7",
        down=["eth1"],
    )
    assert lan_addresses() == ["10.0.0.7", "203.0.113.5", "192.168.122.1"]
    monkeypatch.setenv("MERLION_IN_CONTAINER", "1")
    assert lan_addresses() == []


@pytest.mark.parametrize(
    ("endpoint", "host", "port", "link"),
    [
        ("tcp:", "127.0.0.2", 11111, ""),
        ("tcp:", "::1", 11111, ""),
        ("tcp:", "0.0.0.0", 11111, "http://192.168.1.20:11111"),
        ("tcp:", "::", 80, "http://192.168.1.20"),
        ("tcp:", "10.8.0.2", 8080, "http://10.8.0.2:8080"),
        ("tcp:", "fd00::5", 8080, "http://[fd00::5]:8080"),
        ("ssl:", "0.0.0.0", 443, ""),
        ("haproxy:tcp:", "0.0.0.0", 11111, ""),
    ],
)
def test_only_a_plain_listener_that_others_reach_gets_a_link(endpoint, host, port, link):
    web = Listener("listen.web", endpoint, StandInReactor().listenTCP(port, None, interface=host))
    assert lan_url(Config(), [web], LAN) == link
    proxied = evolve(Config(), listen=Listeners(trusted_proxies=("10.0.0.1",)))
    assert lan_url(proxied, [web], LAN) == ""


@pytest.fixture
def build(tmp_path, interfaces):
    """Builds a room on a reactor that opens no port, and returns it with its config file."""
    interfaces(wlan0=LAN[0], tun0=LAN[1])
    path, built = tmp_path / "room.toml", []
    path.write_text(cash())

    def build(host=None, port=None, public_url=None):
        overrides, config = read_overrides(host, port, public_url), load_config(path)
        built.append(RoomService(config, path, overrides, StandInReactor()))
        return built[-1], path

    yield build
    for service in built:
        service._storage.release()


def test_by_default_the_banner_says_how_to_let_friends_in(build):
    service, _ = build()
    assert service.banner[1:5] == [
        "Browser:    http://127.0.0.1:11111/",
        "Telnet:     telnet 127.0.0.1 10000",
        "Bots:       127.0.0.1:10001 (JSON lines over TCP)",
        "Only this machine can connect. For friends nearby, add --host 0.0.0.0",
    ]
    assert service._lobby.settings.public_url == ""


def test_on_a_network_the_banner_gives_the_link_and_what_is_unencrypted(build):
    service, _ = build("0.0.0.0", "8080")
    assert service.banner[1:7] == [
        "Browser:    http://192.168.1.20:8080/",
        "Telnet:     telnet 192.168.1.20 10000",
        "Bots:       192.168.1.20:10001 (JSON lines over TCP)",
        "Send friends this link: http://192.168.1.20:8080/",
        "If it fails, give --host another of this machine's addresses: 10.8.0.2",
        "Open to other machines, and NOT encrypted: "
        "the browser (port 8080), telnet (port 10000), bots (port 10001).",
    ]
    assert service._lobby.settings.public_url == "http://192.168.1.20:8080"


def test_with_no_network_address_the_banner_asks_for_a_link(build, interfaces):
    interfaces(lo="127.0.0.1")
    service, _ = build("0.0.0.0")
    assert (
        "Set public_url, or --public-url, to the link that friends should open." in service.banner
    )
    assert service._lobby.settings.public_url == ""


def test_a_reload_keeps_the_link_until_the_config_gives_one(build, monkeypatch):
    sources = []
    monkeypatch.setattr(
        room_module, "FileSource", lambda *parts: sources.append(FileSource(*parts)) or sources[0]
    )
    _, path = build("0.0.0.0")
    settings, notes = sources[0].reload()
    assert (settings.public_url, notes) == ("http://192.168.1.20:11111", [])
    path.write_text('public_url = "https://poker.example"\n')
    assert sources[0].reload()[0].public_url == "https://poker.example"
