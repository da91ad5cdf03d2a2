"""These helpers set up a home cash game, and read what its players are told."""

from tests.support.room import Room


def hosted(options="", friends=("Bob",), room=None):
    """Ann hosts, and she and her friends join. Each client has the `code`."""
    room = room or Room()
    ann = room.guest("Ann")
    code = ann.ask(f"host {options}")["game"]
    ann.seat = ann.ask(f"join {code}")["seat"]
    clients = [ann, *room.seat(*friends, game=code)]
    for client in clients:
        client.code = code
    return room, *clients


def mid_hand(options="", friends=("Bob",)):
    room, ann, *others = hosted(options, friends)
    ann.ask("start")
    room.to_act(ann, *others)
    return room, ann, *others


def restarted(room, *clients):
    room = room.after_a_crash()
    resumed = [room.resume(client) for client in clients]
    for old, new in zip(clients, resumed, strict=True):
        new.code = getattr(old, "code", None)
    return room, *resumed


def break_the_disk(room):
    room.worker.is_broken = True
    room.store.wait_for_writes()
    room.wait(0)


def listed(client):
    """The home game's row, as `info` gives it."""
    return client.ask(f"info {client.code}")["runs"][0]


def ledger(client, game=""):
    """Each name's buy-ins, cash-outs, stack and net."""
    rows = client.ask(f"ledger {game}")["rows"]
    return {r["name"]: (r["bought_in"], r["cashed_out"], r["stack"], r["net"]) for r in rows}


def notices(client, topic):
    return [notice["text"] for notice in client.all("notice") if notice["topic"] == topic]


def stack_off(room, *clients):
    """Two players go all in until one has no chips. Returns the winner and the loser."""
    while all(client.row()["stack"] for client in clients):
        room.play_hand(*clients, move="allin")
    return sorted(clients, key=lambda client: -client.row()["stack"])
