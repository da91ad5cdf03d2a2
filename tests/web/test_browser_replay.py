"""The replayer must show a hand of any variant just as its player saw it live."""

from functools import cache
from random import Random

import pytest

from merlion.poker.variants import VARIANTS
from tests.support.node import run_script
from tests.support.room import Room, cash

NPCS = {"npcs": 3, "npc_mix": "{ random = 1, caller = 2 }", "buy_in": [10, 40]}
GAMES = {name: cash(variant=name, **NPCS) for name in VARIANTS} | {
    "house options": cash(variant="plo8", straddle=True, run_twice=True, bomb_pot_every=3, **NPCS),
    "run twice": cash(variant="plo8", run_twice=True, **NPCS | {"buy_in": [4, 8]}),
    "full stud": cash(variant="stud8", seats=8, npcs=7, npc_mix="{ caller = 1 }"),
}
FIELDS = ("cards", "board", "second_board", "pot", "cards_each", "drawing", "moves", "next")
SEAT_FIELDS = ("seat", "stack", "bet", "in_hand", "shown", "up")
MOVES = {"call": 8, "fold": 1, "allin": 1}


@cache
def live_and_replayed(game, hands=6):
    room, rng = Room(GAMES[game]), Random(game)
    (ann,) = room.seat("Ann")
    ann.send("straddle")
    ann.send("twice")

    def play():
        while turn := ann.turn:
            if turn["draw"]:
                ann.send({"cmd": "draw", "cards": rng.sample(turn["cards"], rng.randrange(4))})
            else:
                ann.send(rng.choices(list(MOVES), list(MOVES.values()))[0])
        ann.send("topup")
        return len(ann.all("hand_finished")) >= hands

    room.run_until(play)
    start = [channel for channel, _ in ann.messages].index("table")
    seen = {"snapshot": ann.messages[start][1], "events": ann.messages[start + 1 :]}
    return run_script("browser_replay.js", seen | {"hands": ann.ask("history")["hands"]})


def visible(frames):
    """A record does not say when each hand was mucked, so a showdown counts as its last step."""
    dealt_in = {row["seat"] for row in frames[0]["table"]["seats"] if row["in_hand"]}
    steps = []
    for frame, after in zip(frames, [*frames[1:], None], strict=True):
        if is_showdown(frame) and after and is_showdown(after):
            continue
        rows = [row for row in frame["table"]["seats"] if row["seat"] in dealt_in]
        seats = sorted([row[name] for name in SEAT_FIELDS] for row in rows)
        lines = [] if is_showdown(frame) else frame["lines"]
        steps.append(({name: frame["table"][name] for name in FIELDS}, seats, lines))
    return steps


def is_showdown(frame):
    return frame["lines"][0]["text"].startswith(("shows", "mucks"))


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_has_the_steps_and_the_commentary_of_the_live_hand(game):
    hands = live_and_replayed(game)
    assert len(hands) >= 5
    for live, replayed in hands:
        assert visible(replayed) == visible(live)


@pytest.mark.parametrize(
    ("game", "phrases"),
    [
        ("razz", ["Everyone posts an ante of 1", "brings in for 1", "face up", "Fourth street"]),
        ("stud8", ["completes to 2", " for high (", " for low ("]),
        ("full stud", ["Seventh street: "]),
        ("triple_draw", ["First draw", "draws 2", "stands pat", "You swap "]),
        ("house options", ["Bomb pot!", "posts a straddle of 4"]),
        ("run twice", ["Second board: ", "on board 2"]),
    ],
)
def test_the_commentary_uses_each_variants_words(game, phrases):
    frames = [frame for _, replayed in live_and_replayed(game) for frame in replayed]
    text = "\n".join(line["text"] for frame in frames for line in frame["lines"])
    assert [phrase for phrase in phrases if phrase not in text] == []
