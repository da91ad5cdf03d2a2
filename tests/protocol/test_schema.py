import json

import pytest
from jsonschema import Draft202012Validator

from merlion.protocol.catalogue import CATALOGUE
from merlion.protocol.schema import schema_text
from tests.support.room import Room, cash, league, match, tournament

SCHEMA = json.loads(schema_text())
VALIDATOR = Draft202012Validator(SCHEMA)


def test_what_a_room_really_sends_is_valid():
    Draft202012Validator.check_schema(SCHEMA)
    room = Room(
        cash(npcs=2),
        tournament(npcs=3, stack=60),
        league(npcs=6, duration_seconds=30),
        match(),
    )
    ann, shapes = room.guest("Ann"), {}
    for command in ("subscribe", "join main", "join cup", "join fast", "join duel"):
        ann.ask(command)

    def step():
        if turn := ann.turn:
            ann.send({"cmd": "call", "turn": turn["turn"], "id": 1})
        return len(ann.all("game_finished")) == 2

    room.run_until(step)
    words = ("list", "me", "stats", "history", "results", "help", "look @main", "say hi @main")
    words += ("sitout @main", "topup @main", "back @main", "leave main", "watch main", "unwatch")
    words += tuple(f"standings {game}" for game in ("main", "cup", "fast", "duel"))
    for command in (*words, "nonsense", "register Ann a-long-password", "quit"):
        ann.send(command)
    for channel, payload in ann.messages:
        shapes[channel, *((key, type(value)) for key, value in payload.items())] = channel, payload
    for message in shapes.values():
        VALIDATOR.validate({"merlion": list(message)})
    assert len({channel for channel, _ in shapes.values()}) > 30


@pytest.mark.parametrize(
    "wrong",
    [
        {"merlion": ["welcome", {"protocol": 1}]},
        {"merlion": ["closing", {"reason": "", "reconnect": "no"}]},
        {"cmd": "raise"},
        {"cmd": "join", "game": "main", "chips": 0},
    ],
)
def test_a_wrong_message_is_not(wrong):
    assert not VALIDATOR.is_valid(wrong)


def test_every_command_is_described():
    assert len(SCHEMA["$defs"]["Command"]["oneOf"]) == len(CATALOGUE)
    assert VALIDATOR.is_valid({"cmd": "raise", "amount": 300, "turn": 17, "id": "a"})
    assert "raise" in SCHEMA["$defs"]["YourTurn"]["required"]
