"""A club in a room on a fake clock."""

from datetime import datetime
from functools import lru_cache

from twisted.internet.error import ConnectionDone
from twisted.python.failure import Failure

from merlion.net.client_address import TrustedProxies
from merlion.net.websocket import WebSocketFactory
from merlion.web.site import RoomSite
from tests.support.room import Room
from tests.web.test_downloads import finish


def registered(room, name):
    client = room.connect()
    client.name, client.token = name, client.ask(f"register {name} secret")["token"]
    return client


def founded(room=None, members=("Bob",)):
    """Return a room, Ann, who owns the club Riverside in it, and its other members."""
    room = room or Room()
    ann = registered(room, "Ann")
    club = ann.ask("found Riverside")
    room.club, room.invitation = club["club"], club["invitation"]
    others = [registered(room, name) for name in members]
    for each in others:
        each.ask(f"enrol {room.invitation}")
    return room, ann, *others


def open_games(client):
    return client.ask("club")["games"]


def roles(client):
    return {row["name"]: row["role"] for row in client.ask("club")["members"]}


def notices(client, topic):
    return [notice["text"] for notice in client.all("notice") if notice["topic"] == topic]


def commit_unheard(room):
    """Commit what a held store has queued. The room hears of it when its clock next moves."""
    room.worker.is_held = False
    room.worker._commit()
    room.worker.is_held = True


@lru_cache(maxsize=1)
def _site(room):
    sockets = WebSocketFactory(room.lobby, room.clock, [], TrustedProxies([]))
    return RoomSite(room.lobby, sockets, room.clock)


def get(room, path, token=None):
    """Return a route's status and body, from a site that is built once, since that is slow."""
    transport = room.plug_in(channel := _site(room).buildProtocol(None))
    header = f"Authorization: Bearer {token}\r\n" if token else ""
    channel.dataReceived(f"GET {path} HTTP/1.0\r\n{header}\r\n".encode())
    answer = finish(room, transport)
    channel.connectionLost(Failure(ConnectionDone()))
    return answer


def wait_until(room, iso_time):
    room.wait(datetime.fromisoformat(iso_time).timestamp() - room.clock.wall_time())
