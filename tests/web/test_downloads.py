"""These tests download hand histories over HTTP."""

import json
import tomllib

import pytest

from merlion.net.client_address import TrustedProxies
from merlion.net.websocket import WebSocketFactory
from merlion.web.site import RoomSite
from tests.support.room import Room, cash

pytestmark = pytest.mark.usefixtures("each_store")


@pytest.fixture
def played():
    room = Room(cash(npcs=3, blinds=[0, 1], buy_in=[5000, 5000]), cash("other"))
    (ann,) = room.seat("Ann")
    for _ in range(60):
        room.play_hand(ann, move="fold")
    return room, ann


def start(room, path, token=None):
    channel = RoomSite(
        room.lobby, WebSocketFactory(room.lobby, room.clock, [], TrustedProxies([])), room.clock
    ).buildProtocol(None)
    transport = room.plug_in(channel)
    header = f"Authorization: Bearer {token}\r\n" if token else ""
    channel.dataReceived(f"GET {path} HTTP/1.0\r\n{header}\r\n".encode())
    return transport


def finish(room, transport):
    room.wait(0)
    head, _, body = transport.value().decode().partition("\r\n\r\n")
    return int(head.split()[1]), body


def get(room, path, token=None):
    return finish(room, start(room, path, token))


def test_a_player_downloads_their_own_hands_oldest_first(played):
    room, ann = played
    status, text = get(room, "/api/hands", ann.token)
    assert status == 200
    assert list(tomllib.loads(text)) == [hand["hand"] for hand in ann.all("hand_finished")]
    assert "????" in text
    _, text = get(room, "/api/hands?format=PokerStars&game=MAIN:1", ann.token)
    assert text.count("Dealt to") == text.count("Dealt to Ann") == 60
    assert get(room, "/api/hands?game=other", ann.token) == (200, "")
    assert get(room, "/api/hands", room.guest("Bob").token) == (200, "")


def test_a_download_waits_for_a_slow_reader(played):
    room, ann = played
    transport = start(room, "/api/hands", ann.token)
    while not transport.value():
        room.clock.run_next()
    transport.producer.pauseProducing()
    assert len(tomllib.loads(finish(room, transport)[1])) == 25
    transport.producer.resumeProducing()
    assert len(tomllib.loads(finish(room, transport)[1])) == 60


def test_refusals(room):
    token = room.guest("Ann").token
    for path, sent, status, code in [
        ("/api/hands", None, 401, "not_signed_in"),
        (f"/api/hands?token={token}", None, 401, "not_signed_in"),
        ("/api/hands", "wrong", 401, "bad_credentials"),
        ("/api/hands?format=csv", token, 400, "bad_command"),
        ("/api/hands?run=-1", token, 400, "bad_command"),
    ]:
        answer, body = get(room, path, sent)
        assert (answer, json.loads(body)["code"]) == (status, code)


def test_the_schema_is_served(room):
    assert "YourTurn" in json.loads(get(room, "/api/schema")[1])["$defs"]
