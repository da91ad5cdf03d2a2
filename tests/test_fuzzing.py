"""Whatever comes in, only the documented refusal comes out. `EXAMPLES=20000` runs more."""

import os
import re
import tomllib
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from twisted.conch.telnet import DO, ECHO, IAC, NAWS, SB, SE, WILL

from merlion.acpc.gamedef import BadGameFile, parse_gamedef
from merlion.config import Config, default_room
from merlion.config.structuring import BadSettings, structure
from merlion.history.export import FORMATS
from merlion.history.export.view import RecordView
from merlion.history.phh import BadHand, parse_hand
from merlion.history.replay import replay
from merlion.lobby.limits.addresses import KEYBOARD
from merlion.net.telnet import TelnetAdapter
from merlion.protocol.catalogue import BY_WORD
from tests.acpc.test_game_files import game_file
from tests.support.matches import hands_of
from tests.support.room import AcpcSocket, Room, cash, league, match, tournament

fuzz = settings(max_examples=int(os.environ.get("EXAMPLES", 100)))

NUMBERS = st.sampled_from([-1, 0, 1, 2, 11, 2**63, 10**30]) | st.integers(0, 300)
WORDS = "main cup cup:1 cup:1/1 fast duel Ann Bob @main 5/10 1,200 seats npcs tournament all [ = ²"
TEXT = st.sampled_from(WORDS.split()) | NUMBERS.map(str) | st.text(max_size=8)
VALUES = st.recursive(
    NUMBERS | TEXT | st.floats() | st.booleans(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=6,
)
FIELDS = (
    "game run table player name chips amount turn hand limit offset text search before kind blinds "
    "seats stack entry token password new minutes settings id"
)
COMMANDS = st.sampled_from(sorted(BY_WORD))
LINES = st.builds(lambda word, rest: " ".join([word, *rest]), COMMANDS, st.lists(TEXT, max_size=4))
OBJECTS = st.builds(
    lambda word, fields: {"cmd": word, **fields},
    COMMANDS,
    st.dictionaries(st.sampled_from(FIELDS.split()), VALUES, max_size=3),
)


def busy_room():
    room = Room(cash(npcs=1), tournament(npcs=3, pace=0.1), league(npcs=3, pace=0.1), match())
    return room, room.seat("Bob", game="cup")


@st.composite
def mutated(draw, document):
    """Draw a copy of the value with a few parts, at any depth, dropped or replaced."""
    document = tomllib.loads(document)
    for _ in range(draw(st.integers(1, 3))):
        parent = document
        while parent:
            key = draw(
                st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
            )
            if isinstance(parent[key], dict | list) and draw(st.integers(0, 4)):
                parent = parent[key]
                continue
            if draw(st.integers(0, 5)):
                parent[key] = draw(
                    VALUES | st.sampled_from(["p1 cbr 9", "p9 f", "d db ??", "p1 sm"])
                )
            else:
                del parent[key]
            break
    return document


@fuzz
@given(st.lists(LINES | OBJECTS | st.binary(max_size=20), max_size=12))
def test_commands_from_a_player_who_is_the_operator_too(commands):
    room, _ = busy_room()
    client = room.keyboard()
    client.ask("guest Ann")
    client.ask("join main")
    for command in commands:
        client.send(command)
        room.wait(1)
    assert "unavailable" not in [error["code"] for error in client.all("error")]


@fuzz
@given(
    st.lists(
        st.sampled_from([IAC, SB, SE, WILL, DO, ECHO, NAWS, b"\r", b"\0", b"\x7f"])
        | LINES.map(lambda line: f"{line}\r\n".encode())
        | st.binary(max_size=6),
        max_size=20,
    )
)
def test_telnet(chunks):
    room, _ = busy_room()
    telnet = TelnetAdapter(room.lobby, room.clock)
    transport = room.plug_in(telnet, KEYBOARD)
    for chunk in (b"guest Ann\r\njoin main\r\n", *chunks):
        telnet.dataReceived(chunk)
        room.wait(1)
    assert b"ran into a fault" not in transport.value()


@fuzz
@given(st.lists(st.tuples(st.booleans(), st.from_regex(r"[:rcf]?-?\d{0,40}") | TEXT), max_size=10))
def test_acpc_lines(answers):
    room = Room(match(pace=0, seats=3, npcs=2))
    bot = AcpcSocket(room)
    room.guest("Ann").ask("watch duel")
    for echoes_the_state, text in answers:
        bot.act(text) if echoes_the_state else bot.send(text)
    assert all(re.match("MATCHSTATE:|# ", line) for line in bot.lines)


@fuzz
@given(st.sampled_from(["limit", "nolimit"]), st.data())
def test_game_files(betting, data):
    keys = st.sampled_from(
        ["numPlayers", "stack", "blind", "raiseSize", "firstPlayer", "maxRaises"]
    )
    changes = data.draw(st.dictionaries(keys, st.lists(TEXT, max_size=4).map(" ".join), max_size=2))
    with suppress(BadGameFile):
        assert len(parse_gamedef(game_file(betting, **changes)).stacks) >= 2


PHH = FORMATS["phh"].text(RecordView.with_all_cards(hands_of(*["caller"] * 3, deals=1)[0]))


@fuzz
@given(mutated(PHH.partition("\n")[2]))
def test_phh(fields):
    with suppress(BadHand):
        outcome = replay(parse_hand(fields))
        assert sum(outcome.net) + outcome.rake == 0


HOOK = '[[webhook]]\nurl = "http://a.test"\nsecret = "s"\n'


@fuzz
@given(mutated(default_room() + match("challenge", seats=2, stack=500) + HOOK))
def test_config(document):
    try:
        structure(document, Config)
    except BadSettings as error:
        problems = error.problems
    else:
        problems = ["none"]
    assert all(problems)
