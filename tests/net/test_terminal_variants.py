"""The variants and house options, as a person at a terminal sees them."""

import re

import pytest

from merlion.poker.variants import VARIANTS
from tests.support.room import Room, cash
from tests.support.terminal import Terminal

CARD = "[2-9TJQKA][cdhs]"


class Table:
    """Ann sits at a plain terminal, with NPCs who only call."""

    def __init__(self, variant, npcs=2, **keys):
        keys |= {"blinds": [5, 10], "npc_mix": "{ caller = 1 }"}
        self.room = Room(cash(variant=variant, npcs=npcs, **keys))
        self.ann = Terminal(self.room)
        self.ann.type("display plain\nguest Ann")
        self.greeting = self.ann.type("join main")

    def wait_for_turn(self):
        while not self.ann.is_asked:
            self.room.clock.run_next()

    def call_until(self, words):
        """Call up to the first turn after these words appear, and return the table as drawn."""
        self.wait_for_turn()
        for _ in range(60):
            if words in self.ann.text:
                return self.ann.text[self.ann.text.rindex("main: ") :]
            self.ann.type("call")
            self.wait_for_turn()
        pytest.fail(f"{words!r} never came")


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_full_table_is_drawn_in_line_and_as_look_draws_it(variant):
    table = Table(variant.name, seats=variant.max_seats, npcs=variant.max_seats - 1)
    for _ in range(8):
        drawn = table.call_until("Your turn")
        assert table.ann.type("look") == drawn
        felt = [line for line in drawn.splitlines() if "|" in line and "]" not in line]
        assert [(line.index("|"), line.rindex("|")) for line in felt] == [(22, 54)] * 4
        assert drawn.count("NPC") == variant.max_seats - 1
        table.ann.type("call")


def test_stud_names_who_must_bring_it_in_and_not_the_button():
    table = Table("stud")
    table.call_until("Hand 2.")
    opener = re.search(r"(\w+) must open, with the bring-in of 3 or more", table.ann.text)[1]
    assert "the button" not in table.ann.text
    assert f"Third street: {opener} brings it in for 3, " in table.ann.type("history")
    assert "] > call 3 (the bring-in) | raise to 10" in table.call_until("Ann must open")


def test_your_own_stud_cards_that_are_face_down_are_in_brackets():
    drawn = Table("razz").call_until("Seventh street")
    assert re.search(rf"\({CARD} {CARD}\)( {CARD}){{4}} \({CARD}\)", drawn)


def test_a_seventh_card_for_the_whole_table_is_called_shared():
    table = Table("stud", seats=8, npcs=7)
    table.call_until("Seventh street")
    assert re.search(rf"Seventh street: {CARD}, shared by all\. Pot", table.ann.text)


def test_the_prompt_at_a_draw_suggests_no_cards_and_takes_them_as_people_type_them():
    table = Table("triple_draw")
    drawn = table.call_until("First draw")
    assert drawn.endswith("] > draw CARDS (those to give up) | pat (keep them all)\n")
    first, second, *_ = re.search(r"Your turn to draw, with (.*)\.", drawn)[1].split()
    symbol = dict(zip("shdc", "♠♥♦♣", strict=True))[second[1]]
    typed = f"draw {first.lower().replace('t', '10')}, {second[0]}{symbol}"
    assert "Ann draws 2." in table.ann.type(typed)


def test_a_seat_shows_only_what_it_drew_in_this_round():
    table = Table("badugi")
    drawn = table.call_until("Second draw").split("Your turn")[0]
    assert "> Ann (D)" in drawn
    assert drawn.count(" pat") == 2
    watcher = Terminal(table.room)
    assert watcher.type("guest Bob\nwatch main").count(" pat") == 2  # Ann has yet to draw.


def test_a_mix_and_the_stakes_of_its_stud_are_spelt_out():
    table = Table(["nlhe", "razz"])
    games = "The games, in turn: No-limit hold'em, Razz."
    info = " ".join(table.ann.type("info main").split())
    assert games in table.greeting
    assert games in info
    assert "stud has bets of 10 and 20, an ante of 2 and a bring-in of 3." in info
    table.call_until("Hand 5.")
    assert re.findall(r"(?m)^  (Razz|No-limit hold'em)\.$", table.ann.type("history 2")) == [
        "No-limit hold'em",
        "Razz",
    ]


def test_house_options_are_explained_on_sitting_down_and_by_info():
    table = Table("plo", straddle=True, run_twice=True, bomb_pot_every=3)
    bombs = "One hand in 3 is a bomb pot: all ante 2 big blinds, and see the flop."
    assert "Straddling is off for you. 'straddle on' changes that." in table.greeting
    assert "Running it twice is off for you. 'twice on' changes that." in table.greeting
    assert bombs in table.greeting
    assert table.ann.type("info main").splitlines()[-3:] == [
        "Players may straddle, with 'straddle on'.",
        "Players may agree to run it twice, with 'twice on'.",
        bombs,
    ]
    table.ann.type("straddle on")
    table.call_until("Hand 7.")
    history = table.ann.type("history")
    assert "Pot-limit Omaha, a bomb pot." in history
    assert "Ann straddles." in history
