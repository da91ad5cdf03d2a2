import re

import pytest
from rich.cells import cell_len

from tests.support.room import Room, cash, league, match, tournament
from tests.support.terminal import COLOUR, Terminal

WIDE_NAME = "李" * 24


def busy_room(seats):
    big = {"blinds": [500_000, 1_000_000], "ante": 1000, "npc_mix": "{ random = 1, caller = 3 }"}
    return Room(
        cash(seats=seats, npcs=seats - 1, variant="plo", **big),
        cash("x" * 32),
        tournament(npcs=9, levels="deep"),
        league(),
        match(),
        "[accounts]\nstarting_chips = 1000000000\n",
    )


@pytest.mark.parametrize("seats", range(2, 11))
def test_the_table_drawn_at_each_turn_is_the_one_that_look_draws(seats):
    room = busy_room(seats)
    ann = Terminal(room)
    ann.type(f"guest {WIDE_NAME}\njoin main")
    for _ in range(8):
        while not ann.is_asked:
            room.clock.run_next()
            if "'topup'" in ann.text[-400:]:
                ann.type("topup")
        drawn = ann.text[ann.text.rindex("\x1b[1mmain") :]
        assert ann.type("look") == drawn
        assert all(cell_len(line) < 80 for line in COLOUR.sub("", drawn).splitlines())
        assert drawn.count("NPC") == seats - 1
        ann.type("call")


@pytest.mark.parametrize("style", ["colour", "plain"])
def test_every_line_fits_80_columns_and_plain_is_ascii_alone(style):
    room = busy_room(9)
    ann = Terminal(room)
    ann.type(f"display {style}\nguest {WIDE_NAME}\njoin main\njoin cup")
    room.wait(200)
    words = "help, help all, help host, list, info cup, standings cup, history, stats, graph, host"
    for command in (*words.split(", "), f"say {'é' * 400} \x1b[2J\x03\u202e @main", "y" * 300):
        assert ann.type(command)
    assert max(map(cell_len, COLOUR.sub("", ann.text).splitlines())) < 80
    assert "\x1b" not in COLOUR.sub("", ann.text)
    is_plain = ann.text.isascii() and "\x1b" not in ann.text
    assert is_plain == (style == "plain")
    assert bool(re.search("[♠♥♦♣]", ann.text)) != is_plain


@pytest.mark.parametrize(
    ("variant", "prompt"),
    [
        ("nlhe", "fold | call 1 | raise to 4-200 | allin"),
        ("plo", "fold | call 1 | raise to 4-6"),
        ("flhe", "fold | call 1 | raise to 4"),
    ],
)
def test_the_prompt_lists_exactly_the_legal_moves(variant, prompt):
    room = Room(cash(pace=0, variant=variant), seed=2)
    room.seat("Bob")
    assert Terminal(room).type("display ascii\nguest Ann\nj main").endswith(f"] > {prompt}\n")
