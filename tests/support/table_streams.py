"""Streams of table events from a seeded room, each event with the server's own snapshot.

A stream starts with a `table` event, and has what one connection was sent of that table until
its next one. The trackers in Python and in the browser are both tested on them.
"""

import json
from functools import cache
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from msgspec.json import encode

from merlion.lobby.session import Session
from merlion.protocol.events import TableEvent
from merlion.table.messages import VoidHand
from merlion.table.table import Table
from tests.support.room import Room, cash, league, tournament

MIX = {"npc_mix": "{ random = 1, caller = 3 }"}
SHORT = {"buy_in": [40, 100], "action_seconds": 5, "time_bank_seconds": 1} | MIX
GAMES = {
    "nlhe": cash("game", npcs=3, ante=1, **SHORT),
    "flhe": cash("game", npcs=2, variant="flhe", **SHORT),
    "plo": cash("game", npcs=3, variant="plo", ante=2, big_blind_ante=True, **SHORT),
    "house options": cash(
        "game", npcs=2, variant="plo8", straddle=True, run_twice=True, bomb_pot_every=4, **SHORT
    ),
    "mix": cash("game", npcs=2, variant=["stud8", "triple_draw", "leduc", "razz"], **SHORT),
    "tournament": tournament(
        "game", npcs=12, seats=4, stack=300, level_seconds=60, levels=[[1, 2], [5, 10, 1]], **MIX
    ),
    "league": league("game", npcs=8, duration_seconds=10**4, **MIX),
}
MOVES = 250


class Step(NamedTuple):
    """This is one event in its JSON form, and the `table` event that `look` would then give."""

    channel: str
    event: dict
    expected: dict


@cache
def streams_of(game):
    """Return the streams of three erratic players and a spectator at one of the GAMES."""
    tables, streams, latest, recorded = {}, [], {}, {}
    make_table, send = Table.__init__, Session.send

    def remember(table, address, *args):
        tables[address["table"]] = table
        make_table(table, address, *args)

    # Not at the socket: a session holds events back as the table moves on, and sends them again.
    def record(session, event):
        if isinstance(event, TableEvent) and (session, id(event)) not in recorded:
            recorded[session, id(event)] = event
            if event.channel == "table":
                streams.append([])
                latest[session, event.table] = streams[-1]
            if (stream := latest.get((session, event.table))) is not None:
                snapshot = tables[event.table].snapshot_for(session.player.id)
                stream.append(_step(event, snapshot, stream[-1].expected if stream else None))
        send(session, event)

    with patch.object(Table, "__init__", remember), patch.object(Session, "send", record):
        room = Room(GAMES[game], "[accounts]\nstarting_chips = 1000000\n")
        # A league's spectators are shown hands that are over, of which there is no snapshot.
        _play(room, tables, Random(game), is_watched=game != "league")
    return streams


def _play(room, tables, rng, *, is_watched):
    players = [room.guest(name) for name in ("Ann", "Bob", "Cat")]
    spectator = room.guest("Sam")
    for player in players:
        player.send("join game")
    for move in range(MOVES):
        room.wait(rng.uniform(0, 3))
        for player in players:
            if (turn := player.turn) and turn["draw"]:
                player.send({"cmd": "draw", "cards": rng.sample(turn["cards"], rng.randrange(4))})
            elif turn:
                raise_ = f"raise {turn['raise'][0]}" if turn["raise"] else "call"
                player.send(rng.choices(["call", "fold", raise_, "allin"], [30, 4, 5, 1])[0])
        index = rng.randrange(len(players))
        players[index] = _interrupt(room, players[index], rng)
        if is_watched and move % 25 == 5:
            spectator.send("watch game")
        if move % 60 == 30:
            for table in list(tables.values()):
                table.receive(VoidHand("The test has voided it."))


def _interrupt(room, player, rng):
    """Now and then, do something besides betting. The room may refuse it."""
    roll = rng.random()
    if roll < 0.05:
        player.drop()
        room.wait(rng.uniform(0, 8))
        return room.resume(player)
    if roll < 0.6:
        commands = [
            "sitout",
            "leave game",
            "back",
            "join game",
            "topup",
            "show",
            "straddle",
            "twice",
        ]
        player.send(rng.choices(commands, [2, 1, 10, 10, 6, 6, 2, 2])[0])
    return player


def _step(message, snapshot, before):
    event, expected = json.loads(encode(message)), json.loads(encode(snapshot))
    # These are sent while the server is halfway through a change.
    if message.channel == "hand_started":
        expected["cards"] = []
    elif message.channel in ("board", "drew") and before:
        expected["cards"] = before["cards"]  # The reader's new cards come next.
        if message.channel == "drew":
            expected["draws"][-1] |= {"discards": [], "drawn": []}
    elif message.channel == "seat" and (message.seat, message.state) == (snapshot.seat, "left"):
        expected["seat"] = None
    return Step(message.channel, event, expected)
