"""These tests cover TLS, proxies, monitoring, backups and admins, on real sockets."""

import json
import socket
import ssl
from contextlib import closing
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from twisted.web.http import H2_ENABLED
from websockets.sync.client import connect

from merlion.net.output_limit import MAX_BACKLOG_BYTES
from tests.support.live import (
    ANY_PORT,
    BIN,
    LineSocket,
    WebSocket,
    eventually,
    run,
    serving,
    write_config,
)
from tests.support.room import cash

PROXY_V1 = b"PROXY TCP4 203.0.113.7 127.0.0.1 5000 443\r\n"
PROXY_V2 = b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c" + bytes([203, 0, 113, 8, 127, 0, 0, 1, 0, 9, 0, 9])


@pytest.fixture
def tls_endpoint(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
    pem, formats = serialization.Encoding.PEM, serialization.PrivateFormat
    (tmp_path / "server.pem").write_bytes(
        key.private_bytes(pem, formats.PKCS8, serialization.NoEncryption())
        + certificate.sign(key, hashes.SHA256()).public_bytes(pem)
    )
    return "ssl:0:interface=127.0.0.1:privateKey=server.pem"


def secured(port, header=b"", protocols=("http/1.1",)):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.set_alpn_protocols(protocols)
    plain = socket.create_connection(("127.0.0.1", port), 10)
    plain.sendall(header)
    return context.wrap_socket(plain)


def an_admin(config, client):
    client.ask("register Adm secret")
    assert run(BIN / "merlion", "admin", "adm", "--config", config).returncode == 0
    return lambda: {row["name"]: row["address"] for row in client.ask("who")["visitors"]}


def request(server, method, path, body=None):
    with closing(HTTPConnection("127.0.0.1", server.ports["web"], timeout=10)) as connection:
        connection.request(method, path, body)
        response = connection.getresponse()
        return response.status, response.read().decode()


@pytest.mark.parametrize("header", [b"", PROXY_V1, PROXY_V2], ids=["direct", "v1", "v2"])
def test_tls_on_every_listener_with_or_without_the_proxy_protocol(tmp_path, tls_endpoint, header):
    endpoint = "haproxy:" * bool(header) + tls_endpoint
    config = write_config(tmp_path, cash(), web=endpoint, telnet=endpoint, websocket=endpoint)
    with (
        serving(config, last_listener="websocket") as server,
        LineSocket(server.ports["tcp"]) as tcp,
    ):
        addresses, ports = an_admin(config, tcp), server.ports
        with (
            secured(ports["telnet"], header, protocols=()) as telnet,
            connect("ws://localhost/ws", sock=secured(ports["web"], header)) as web,
            connect("ws://localhost/ws", sock=secured(ports["websocket"], header)) as alone,
        ):
            assert b"Welcome" in telnet.recv(999)
            telnet.sendall(b"guest Tel\r\n")
            web.send("guest Web")
            alone.send("guest Alone")
            eventually(lambda: None not in addresses())
            real = {b"": "127.0.0.1", PROXY_V1: "203.0.113.7", PROXY_V2: "203.0.113.8"}[header]
            assert addresses() == {"Adm": "127.0.0.1", "Tel": real, "Web": real, "Alone": real}


def test_https_offers_only_http_1_and_paces_a_pipelining_client(tmp_path, tls_endpoint):
    assert H2_ENABLED, "the dev extra installs h2 and priority"
    with (
        serving(write_config(tmp_path, web=tls_endpoint)) as server,
        secured(server.ports["web"], protocols=["h2", "http/1.1"]) as web,
    ):
        assert web.selected_alpn_protocol() != "h2"
        request = b"GET /api/schema HTTP/1.1\r\n"
        web.sendall((request + b"\r\n") * 99 + request + b"Connection: close\r\n\r\n")
        received = b"".join(iter(lambda: web.recv(1 << 16), b""))
        assert received.count(b"HTTP/1.1 200 OK") == 100
        assert len(received) > 2 * MAX_BACKLOG_BYTES


def test_a_connection_with_no_proxy_header_is_dropped(tmp_path):
    config = write_config(tmp_path, telnet=f"haproxy:{ANY_PORT}")
    with serving(config) as server, LineSocket(server.ports["telnet"]) as client:
        client.send("guest Somebody")
        with pytest.raises(ConnectionResetError):
            client.receive()


@pytest.mark.parametrize(("trusted", "seen"), [([], "127.0.0.1"), (["127.0.0.0/8"], "203.0.113.7")])
def test_a_forwarded_header_counts_only_from_a_trusted_proxy(tmp_path, trusted, seen):
    config = write_config(tmp_path, f"trusted_proxies = {json.dumps(trusted)}\n")
    headers = {"X-Forwarded-For": "198.51.100.1, 203.0.113.7, 127.0.0.2"}
    with (
        serving(config) as server,
        WebSocket(server.ports["web"], additional_headers=headers) as web,
    ):
        assert an_admin(config, web)() == {"Adm": seen}


def test_monitoring_a_body_limit_and_a_backup_while_running(tmp_path):
    config = write_config(tmp_path, cash(npcs=1, pace=0))
    with serving(config) as server, LineSocket(server.ports["tcp"]) as ann:
        token = ann.ask("register Ann my-password")["token"]
        code = ann.ask("host")["game"]
        ann.ask("join main")
        ann.call_down()
        assert request(server, "GET", "/healthz") == (200, '{"status":"ok"}')
        assert request(server, "POST", "/api/games", b"x" * 20_000)[0] == 413
        eventually(lambda: "lag_seconds_count 0.0" not in request(server, "GET", "/metrics")[1])
        _, metrics = request(server, "GET", "/metrics")
        assert "merlion_players 1.0" in metrics
        assert "merlion_hands_total 0.0" not in metrics
        assert code not in metrics

        (tmp_path / "copy" / "merlion-data").mkdir(parents=True)
        backup = (
            BIN / "merlion",
            "backup",
            tmp_path / "copy/merlion-data/merlion.db",
            "-c",
            config,
        )
        assert [run(*backup).returncode for _ in range(2)] == [0, 1]
    assert token not in server.output
    assert "my-password" not in server.output

    with (
        serving(write_config(tmp_path / "copy", cash())) as server,
        LineSocket(server.ports["tcp"]) as ann,
    ):
        assert ann.ask(f"resume {token}")["hosting"] == [code]
        assert ann.ask("history")["hands"]
