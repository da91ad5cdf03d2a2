"""These tests cover batched writes, the cap on unread bytes, and a WebSocket's limits."""

import gc
import socket
import weakref

import pytest
from twisted.internet import tcp
from twisted.internet.error import ConnectionDone
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.testing import MemoryReactorClock, StringTransport
from twisted.protocols.policies import WrappingFactory
from twisted.python.failure import Failure

from merlion.net.client_address import TrustedProxies
from merlion.net.output_limit import CLOSING_SECONDS, MAX_BACKLOG_BYTES, PAUSE_BYTES, OutputLimit
from merlion.net.websocket import (
    MAX_CONTROL_FRAMES_PER_MINUTE,
    MAX_HANDSHAKE_BYTES,
    WebSocketFactory,
)
from merlion.net.write_batcher import DELAY_SECONDS, write_now

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: room\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
PING, PONG = b"\x89\x00", b"\x8a\x80\0\0\0\0"


@pytest.fixture
def link():
    """Connect a socket pair on which each write arrives separately, so that they can be counted."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    theirs.setblocking(False)
    with ours, theirs:
        clock = MemoryReactorClock()
        transport = tcp.Connection(ours, Protocol(), clock)
        transport.connected = True
        transport.getPeer = lambda: None
        transport.protocol.makeConnection(transport)
        yield OutputLimit(transport.protocol, clock), transport, theirs


def writes_to(peer):
    writes = []
    try:
        while True:
            writes.append(peer.recv(1 << 20))
    except BlockingIOError:
        return writes


def test_a_turns_writes_leave_as_one_without_waiting_to_be_asked(link):
    output, transport, peer = link
    output.send(b"a")
    output.send(b"b")
    assert writes_to(peer) == []
    transport.reactor.advance(0)
    assert (writes_to(peer), transport.reactor.getWriters()) == ([b"ab"], [])


def test_what_is_not_urgent_goes_with_the_next_write_or_soon_alone(link):
    output, transport, peer = link
    output.send(b"a", is_urgent=False)
    transport.reactor.advance(0)
    output.send(b"b")
    transport.reactor.advance(0)
    output.send(b"c", is_urgent=False)
    transport.reactor.advance(DELAY_SECONDS)
    assert writes_to(peer) == [b"ab", b"c"]


def test_nothing_overtakes_bytes_that_are_waiting_for_a_full_socket(link):
    output, transport, peer = link
    sent = []
    while not transport.reactor.getWriters():
        sent.append(b"%1000d" % len(sent))
        output.send(sent[-1])
        transport.reactor.advance(0)
    received = writes_to(peer)
    output.send(b"last")
    transport.reactor.advance(0)
    transport.doWrite()
    assert b"".join(received + writes_to(peer)) == b"".join(sent) + b"last"


def test_nothing_overtakes_a_librarys_own_write_and_direct_sending_then_resumes(link):
    output, transport, peer = link
    transport.protocol.transport.write(b"ping")
    output.send(b"a")
    transport.reactor.advance(0)
    assert writes_to(peer) == []
    transport.doWrite()
    output.send(b"b")
    transport.reactor.advance(0)
    assert (writes_to(peer), transport.reactor.getWriters()) == ([b"pinga", b"b"], [])


def test_a_plain_socket_is_behind_from_a_full_buffer_until_it_empties(link):
    output, transport, _ = link
    transport.protocol.transport.write(bytes(PAUSE_BYTES))
    assert not output.is_behind
    transport.protocol.transport.write(b"x")
    assert output.is_behind
    transport.doWrite()
    assert not output.is_behind


def test_a_plain_socket_that_is_not_read_is_dropped_at_the_cap(link):
    output, transport, _ = link
    transport.protocol.transport.write(bytes(PAUSE_BYTES + 1))
    output.send(bytes(MAX_BACKLOG_BYTES))
    assert output.is_open
    output.send(b"x")
    transport.reactor.advance(0)
    assert transport.disconnected


def test_a_close_by_a_library_completes(link):
    _, transport, peer = link
    transport.protocol.transport.write(b"goodbye")
    transport.protocol.transport.loseConnection()
    outcomes = []
    while transport.reactor.getWriters():
        outcomes.append(transport.doWrite())
    assert b"".join(writes_to(peer)) == b"goodbye"
    assert isinstance(outcomes[-1], ConnectionDone)


def test_write_now_sends_at_once_behind_any_earlier_bytes(link):
    _, transport, peer = link
    transport.write(b"a")
    write_now(transport, b"b")
    assert (writes_to(peer), transport.reactor.getWriters()) == ([b"ab"], [])


def test_closing_sends_what_was_joined(link):
    output, _, peer = link
    output.send(b"goodbye")
    output.begin_closing()
    assert writes_to(peer) == [b"goodbye"]


def websocket(room, handshake=HANDSHAKE):
    factory = WebSocketFactory(room.lobby, room.clock, (), TrustedProxies(()))
    factory.setProtocolOptions(openHandshakeTimeout=0)
    adapter = factory.buildProtocol(None)
    transport = room.plug_in(adapter)
    adapter.dataReceived(handshake)
    return adapter, transport


def test_a_closed_websocket_is_freed_without_the_garbage_collector(room):
    gc.disable()
    try:
        adapter, _ = websocket(room)
        adapter.onMessage(b"guest Ann", False)
        room.wait(0)
        gone = [weakref.ref(adapter), weakref.ref(adapter.session)]
        adapter.connectionLost(Failure(ConnectionDone()))
        del adapter
        assert [ref() for ref in gone] == [None, None]
    finally:
        gc.enable()


def test_a_websocket_is_dropped_only_when_it_stops_answering_pings(room):
    adapter, transport = websocket(room)
    for _ in range(3):
        room.wait(30)
        assert transport.value().endswith(PING)
        transport.clear()
        adapter.dataReceived(PONG)
    room.wait(59)
    assert not transport.disconnected
    room.wait(1)
    assert transport.disconnected


@pytest.mark.parametrize("is_a_sequence", [False, True])
def test_what_a_layer_such_as_tls_writes_for_itself_counts_toward_the_cap(room, is_a_sequence):
    layer = WrappingFactory(Factory.forProtocol(Protocol)).buildProtocol(None)
    layer.makeConnection(raw := StringTransport())
    OutputLimit(layer.wrappedProtocol, room.clock).pauseProducing()
    for _ in range(MAX_BACKLOG_BYTES // 1000 + 50):
        below = layer.transport
        below.writeSequence([bytes(500)] * 2) if is_a_sequence else below.write(bytes(1000))
    assert raw.disconnected
    assert len(raw.value()) <= MAX_BACKLOG_BYTES


def test_unread_pongs_count_toward_the_cap(room):
    adapter, transport = websocket(room)
    transport.clear()
    transport.producer.pauseProducing()
    for _ in range(30):
        adapter.dataReceived(PONG + (b"\x89\xfd" + bytes(4 + 125)) * 300)
        room.wait(20)
    assert transport.disconnected
    assert MAX_BACKLOG_BYTES - 200 < len(transport.value()) <= MAX_BACKLOG_BYTES


@pytest.mark.parametrize("frame", [b"\x89\x80\0\0\0\0", PONG])
def test_a_flood_of_pings_or_pongs_is_dropped(room, frame):
    adapter, transport = websocket(room)
    adapter.dataReceived(frame * MAX_CONTROL_FRAMES_PER_MINUTE)
    assert not transport.disconnected
    adapter.dataReceived(frame)
    assert transport.disconnected


def test_a_message_of_endless_empty_fragments_is_dropped(room):
    adapter, transport = websocket(room)
    adapter.dataReceived(b"\x01\x80\0\0\0\0" + b"\0\x80\0\0\0\0" * 10_000)
    assert transport.disconnected


def test_an_endless_handshake_is_dropped(room):
    _, transport = websocket(room, b"GET /ws HTTP/1.1\r\nCookie: " + b"x" * MAX_HANDSHAKE_BYTES)
    assert transport.disconnected


@pytest.mark.parametrize("said", [HANDSHAKE + b"\x88\x80\0\0\0\0", b"POST / HTTP/1.1\r\n\r\n"])
def test_a_close_by_autobahn_that_does_not_complete_is_aborted(room, said):
    _, transport = websocket(room, said)
    assert (transport.disconnecting, transport.disconnected) == (True, False)
    room.wait(CLOSING_SECONDS)
    assert transport.disconnected
