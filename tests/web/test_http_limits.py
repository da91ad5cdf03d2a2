"""These tests use HTTP clients that do not read, never finish asking, or ask too often."""

import json
import re
from importlib.resources import files

import pytest
from twisted.internet.address import IPv4Address
from twisted.internet.error import ConnectionDone
from twisted.internet.task import deferLater
from twisted.internet.testing import StringTransport
from twisted.python.failure import Failure

from merlion.net.client_address import TrustedProxies
from merlion.net.output_limit import MAX_BACKLOG_BYTES
from merlion.net.websocket import WebSocketFactory
from merlion.web.connection_limits import TIMEOUT_SECONDS
from merlion.web.download import TIME_SHARE
from merlion.web.request_limit import QUICK_REFUSALS_PER_MINUTE, SLOW_REFUSAL_SECONDS
from merlion.web.site import RoomSite
from tests.net.test_output_limit import HANDSHAKE
from tests.support.room import Room

STATIC = files("merlion.web") / "static"
PROXY = "10.0.0.254"
BUFFER_BYTES = 64 * 1024


class Socket(StringTransport):
    """Pauses its producer while much is unread, as a real transport does."""

    def write(self, data):
        super().write(data)
        if self.producer and self.io.tell() > BUFFER_BYTES:
            self.producer.pauseProducing()

    def pauseProducing(self):
        self.producerState = "paused"

    def resumeProducing(self):
        self.producerState = "producing"

    def read(self):
        data = self.value()
        self.clear()
        if self.producer:
            self.producer.resumeProducing()
        return data


class Web:
    """Sends raw HTTP to a room's site, on a fake clock."""

    def __init__(self, **limits):
        keys = "".join(f"{key} = {value}\n" for key, value in limits.items())
        self.room = room = Room(limits=f"[limits]\n{keys}")
        factory = WebSocketFactory(room.lobby, room.clock, [], TrustedProxies([PROXY]))
        factory.setProtocolOptions(openHandshakeTimeout=0)
        self._site = RoomSite(room.lobby, factory, room.clock)

    def send(self, data, host="10.0.0.1"):
        socket = Socket(peerAddress=IPv4Address("TCP", host, 50000))
        socket.protocol = self._site.buildProtocol(None)
        socket.protocol.makeConnection(socket)
        socket.protocol.dataReceived(data)
        self.room.wait(0)
        return socket

    def status(self, path, host="10.0.0.1", header=""):
        socket = self.send(get(path, header), host)
        hang_up(socket)
        return statuses(socket.value())[0]

    def download(self, token):
        return self.send(get("/api/hands", f"Authorization: Bearer {token}"))

    def make_downloads_endless(self, seconds_a_piece=0):
        async def pieces():
            while True:
                await deferLater(self.room.clock, seconds_a_piece)
                yield "#" * (100 if seconds_a_piece else BUFFER_BYTES)

        async def open_file(*_):
            return pieces()

        self.room.lobby.hand_downloads.open = open_file


def get(path, header=""):
    return "\r\n".join([*filter(None, [f"GET {path} HTTP/1.1", header]), "", ""]).encode()


def statuses(data):
    return [int(status) for status in re.findall(rb"HTTP/1.1 (\d+) ", data)]


def hang_up(socket):
    socket.protocol.connectionLost(Failure(ConnectionDone()))


@pytest.mark.parametrize("path", ["/api/schema", "/api/games", "/js/main.js", "/metrics", "/none"])
def test_pipelined_requests_are_answered_no_faster_than_they_are_read(path):
    web = Web()
    socket = web.send(get(path) * 400)
    answered = len(statuses(socket.value()))
    assert 0 < answered < 400
    assert len(socket.value()) < MAX_BACKLOG_BYTES / 4
    assert socket.producerState == "paused"
    answered = 0
    while data := socket.read():
        answered += len(statuses(data))
        web.room.wait(0)
    assert (answered, socket.producerState) == (400, "producing")


@pytest.mark.parametrize("header", ["", "Connection: close"])
def test_a_client_that_never_reads_is_dropped(header):
    web = Web()
    socket = web.send(get("/api/schema", header) * 50)
    web.room.wait(TIMEOUT_SECONDS - 1)
    assert not socket.disconnected
    web.room.wait(1)
    assert socket.disconnected


@pytest.mark.parametrize(
    "start",
    [
        b"GET /",
        b"GET / HTTP/1.1\r\nCookie: ",
        b"POST / HTTP/1.1\r\nContent-Length: 999\r\n\r\n",
        b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nfff\r\n",
        get("/healthz") + b"GET /",
    ],
)
def test_a_request_that_drips_is_closed(start):
    web = Web()
    socket = web.send(start)
    for _ in range(TIMEOUT_SECONDS):
        assert not socket.disconnecting
        socket.protocol.dataReceived(b"x")
        web.room.wait(1)
    assert socket.disconnecting


def test_a_connection_that_keeps_polling_stays_open():
    web = Web()
    socket = web.send(b"")
    for _ in range(5):
        web.room.wait(TIMEOUT_SECONDS - 1)
        socket.protocol.dataReceived(get("/healthz"))
    web.room.wait(0)
    assert (statuses(socket.value()), socket.disconnecting) == ([200] * 5, False)


def test_an_address_past_its_rate_is_told_when_to_come_back():
    web = Web(http_requests_per_address_minute=3)
    paths = ("/", "/metrics", "/none", "/api/games")
    assert [web.status(path) for path in paths] == [200, 200, 404, 429]
    head, _, body = web.send(get("/")).value().partition(b"\r\n\r\n")
    assert b"\r\nRetry-After: 20\r\n" in head
    assert json.loads(body)["code"] == "rate_limited"
    assert web.status("/", "10.0.0.2") == web.status("/healthz") == 200
    assert statuses(web.send(HANDSHAKE).value()) == [101]
    web.room.wait(20)
    assert web.status("/") == 200


@pytest.mark.parametrize(("host", "second"), [(PROXY, 200), ("10.0.0.1", 429)])
def test_the_rate_goes_by_the_address_that_a_trusted_proxy_gives(host, second):
    web = Web(http_requests_per_address_minute=1)
    clients = ("192.0.2.1", "192.0.2.2", "192.0.2.1:4000")
    answers = [web.status("/", host, f"X-Forwarded-For: {client}") for client in clients]
    assert answers == [200, second, 429]


def test_a_client_that_ignores_refusals_is_answered_late():
    web = Web(http_requests_per_address_minute=1)
    socket = web.send(get("/api/games") * 100)
    assert statuses(socket.read()) == [200] + [429] * QUICK_REFUSALS_PER_MINUTE
    web.room.wait(SLOW_REFUSAL_SECONDS)
    assert 0 < len(statuses(socket.read())) <= SLOW_REFUSAL_SECONDS + 1
    hang_up(socket)
    web.room.wait(SLOW_REFUSAL_SECONDS)


def test_a_club_behind_one_address_loads_the_page_at_once():
    web = Web()
    assets = [path for path in STATIC.rglob("*") if path.is_file()]
    page = b"".join(get(f"/{path.relative_to(STATIC).as_posix()}") for path in assets)
    members, answers = web.room.lobby.connections.limits.connections_per_address, []
    for _ in range(members):
        socket = web.send(page)
        while data := socket.read():
            answers += statuses(data)
            web.room.wait(0)
    assert answers == [200] * members * len(assets)


def test_a_room_that_lifts_its_limit_on_an_addresss_connections_lifts_the_rate_too():
    limits = Web(connections_per_address=0).room.lobby.connections.limits
    assert limits.http_requests_per_address_minute == 0


def test_downloads_are_limited_by_account_and_in_all():
    web = Web(downloads=3, downloads_per_account=2)
    web.make_downloads_endless()
    ann, bob = (web.room.guest(name).token for name in ("Ann", "Bob"))
    sockets = [web.download(token) for token in (ann, ann, ann, bob, bob)]
    assert [statuses(socket.value())[0] for socket in sockets] == [200, 200, 429, 200, 429]
    assert b"\r\nRetry-After: 5\r\n" in sockets[2].value()
    hang_up(sockets[0])
    assert statuses(web.download(ann).value()) == [200]


def test_downloads_one_after_another_are_not_limited():
    web = Web(downloads=1, downloads_per_account=1)
    token = web.room.guest("Ann").token
    assert [statuses(web.download(token).value()) for _ in range(10)] == [[200]] * 10


def test_a_download_that_is_not_read_takes_no_more_input_and_is_dropped():
    web = Web()
    web.make_downloads_endless()
    socket = web.download(web.room.guest("Ann").token)
    assert socket.producerState == "paused"
    web.room.wait(TIMEOUT_SECONDS)
    assert socket.disconnected


def test_all_downloads_together_take_a_share_of_the_time():
    web = Web()
    web.make_downloads_endless(seconds_a_piece=0.1)
    sockets = [web.download(web.room.guest(f"P{n}").token) for n in range(4)]
    web.room.wait(20)
    pieces = [socket.value().count(b"#") / 100 for socket in sockets]
    assert pieces == [20 * TIME_SHARE / 0.1 / 4] * 4
