"""These tests cover --host, a public address, and bots on TLS and WebSocket, all on loopback."""

import json
import re
import socket
from datetime import UTC, datetime

import pytest
import trustme
from websockets.exceptions import InvalidStatus

from merlion.client import CALL, Bot, ClientError, play
from merlion.sandbox.servers import free_port
from tests.live.test_client_library import relay
from tests.support.live import (
    ANY_PORT,
    BIN,
    PROJECT,
    WebSocket,
    eventually,
    run,
    serving,
    write_config,
)
from tests.support.room import cash, match

PUBLIC = "https://poker.example"


class Caller(Bot):
    def act(self, view):
        return CALL


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    """A room whose web and TCP listeners have TLS, from a private CA. Its WebSocket has none."""
    folder, authority = tmp_path_factory.mktemp("room"), trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    trustme.CA().cert_pem.write_to_path(folder / "other-ca.pem")
    for name, expiry in ("valid", None), ("expired", datetime(2020, 1, 1, tzinfo=UTC)):
        certificate = authority.issue_cert("localhost", not_after=expiry)
        certificate.private_key_and_cert_chain_pem.write_to_path(folder / f"{name}.pem")
    valid = "ssl:0:interface=127.0.0.1:privateKey=valid.pem"
    listeners = {"web": valid, "tcp": valid, "telnet": valid.replace("valid", "expired")}
    config = write_config(folder, cash(npcs=1, pace=0), websocket=ANY_PORT, **listeners)
    launcher = BIN / "merlion", "serve", "--public-url", f"{PUBLIC}:443/"
    with serving(config, launcher, "websocket") as server:
        server.folder = folder
        yield server


@pytest.mark.parametrize(
    "url",
    [
        "tls://localhost:{tcp}",
        "wss://localhost:{web}/ws",
        " HTTPS://localhost:{web}/#/join/ABCDEF",
        "ws://127.0.0.1:{websocket}",
    ],
)
def test_a_bot_plays_at_each_kind_of_url(room, url):
    ca_file = None if url.startswith("ws:") else room.folder / "ca.pem"
    assert play(Caller(), "main", url=url.format(**room.ports), ca_file=ca_file, hands=3).hands == 3


def test_the_command_takes_a_url_and_a_ca_file(room):
    command = BIN / "merlion", "bot", PROJECT / "bots/caller.py", "--hands", "2"
    url = f"https://localhost:{room.ports['web']}"
    done = run(*command, "--url", url, "--ca-file", room.folder / "ca.pem")
    assert (done.stderr, "Hands played: 2" in done.stdout) == ("", True)
    assert "leave out --host and --port" in run(*command, "--url", url, "--port", "1").stderr


def test_a_bot_on_wss_reconnects_after_a_drop(room):
    class Cutter(Caller):
        def hand_ended(self, outcome):
            if len(connections) == 1:
                connections[0].shutdown(socket.SHUT_RDWR)
                eventually(lambda: len(connections) == 2)

    with relay(room.ports["web"]) as (port, connections):
        url, ca_file = f"wss://localhost:{port}", room.folder / "ca.pem"
        assert play(Cutter(), "main", url=url, ca_file=ca_file, hands=5).hands == 5
    assert len(connections) == 2


@pytest.mark.parametrize(
    ("url", "ca_file", "message"),
    [
        ("wss://localhost:{web}", None, "certificate was refused .* --ca-file"),
        ("tls://localhost:{tcp}", None, "certificate was refused .* --ca-file"),
        ("wss://localhost:{web}", "other-ca.pem", "certificate was refused"),
        ("wss://127.0.0.1:{web}", "ca.pem", "not valid for '127.0.0.1'"),
        ("tls://127.0.0.1:{tcp}", "ca.pem", "not valid for '127.0.0.1'"),
        ("tls://localhost:{telnet}", "ca.pem", "certificate has expired"),
        ("wss://localhost:{web}/elsewhere", "ca.pem", "answered HTTP 404"),
        ("ws://localhost:{web}", None, "No connection to ws://localhost"),
        ("wss://localhost:{web}", "missing.pem", "Cannot read the CA file .* No such file"),
        ("wss://localhost:{web}", "room.toml", "holds no certificate"),
        ("ws://localhost:{websocket}", "ca.pem", "A CA file is for TLS"),
        ("localhost:{web}", None, "is not a room's URL, such as https://"),
        ("wss://localhost:port", None, "is not a room's URL"),
        ("wss://ann:secret@localhost:{web}", None, "is not a room's URL"),
    ],
)
def test_a_bad_certificate_or_url_is_explained(room, url, ca_file, message):
    ca_file = ca_file and room.folder / ca_file
    with pytest.raises(ClientError, match=message):
        play(Caller(), "main", url=url.format(**room.ports), ca_file=ca_file, hands=1)


def test_a_page_at_the_public_address_connects_whatever_host_the_proxy_sends(room):
    port = room.ports["websocket"]
    with WebSocket(port, origin=PUBLIC) as page:
        assert page.next("welcome")[1]["public_url"] == f"{PUBLIC}:443"
    for origin in "http://poker.example", f"{PUBLIC}.other.example", f"{PUBLIC}:8443":
        with pytest.raises(InvalidStatus, match="403"), WebSocket(port, origin=origin):
            pass


@pytest.mark.parametrize("launcher", [("merlion", "serve"), ("twistd", "-n", "merlion")])
def test_host_and_port_move_the_listeners_but_not_an_acpc_seat(tmp_path, launcher):
    config, port = write_config(tmp_path, cash(npcs=1, pace=0), match(acpc=ANY_PORT)), free_port()
    command = BIN / launcher[0], *launcher[1:], "--host", "127.0.0.2", "--port", str(port)
    with serving(config, command, "acpc") as server:
        assert play(Caller(), "main", url=f"http://127.0.0.2:{port}/", hands=1).hands == 1
        tcp = int(re.search(r"Bots: +127.0.0.2:(\d+)", server.output)[1])
        assert play(Caller(), "main", host="127.0.0.2", port=tcp, hands=1).hands == 1
        for url, message in ("tls", "Check that this port has TLS"), ("ws", "not speak WebSocket"):
            with pytest.raises(ClientError, match=message):
                play(Caller(), "main", url=f"{url}://127.0.0.2:{tcp}")
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))


def test_the_dockerfile_s_command_opens_a_room(tmp_path):
    entry = re.search(r"^ENTRYPOINT (.*)", (PROJECT / "Dockerfile").read_text(), re.MULTILINE)[1]
    program, *arguments = json.loads(entry.replace("0.0.0.0", "127.0.0.1"))
    launcher = "env", f"MERLION_PUBLIC_URL={PUBLIC}", BIN / program, *arguments
    with serving(write_config(tmp_path), launcher) as server:
        assert f"Send friends this link: {PUBLIC}/" in server.output
