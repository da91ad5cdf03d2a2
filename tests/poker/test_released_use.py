"""Compiled code is stricter than Python. Programs may do these things with either build."""

import copy
import inspect
import pickle
import re
import weakref
from collections import OrderedDict
from pathlib import Path

import numpy
import pytest
from attrs import frozen

from merlion import poker
from merlion.poker import CALL, FOLD, Action, Hand, Options, Positions, Stakes, raise_to
from merlion.poker.variants import VARIANTS

DECK = poker.shuffled_deck(b"a seed")
ARGUMENTS = {
    "variant": poker.NoLimitHoldem(),
    "stakes": Stakes(1, 2),
    "stacks": {1: 100, 2: 100, 3: 100},
    "positions": Positions(3, 1, 2),
    "deck": DECK,
}


def new_hand(kind=Hand, **changes):
    return kind(**ARGUMENTS | changes)


def finish(hand):
    """Make the least raise once on each street, and return all that happened."""
    steps = []
    while hand.result is None:
        if hand.actor is None:
            steps.append(hand.advance())
        elif hand.actions and hand.actions[-1].street == hand.street:
            steps.append(hand.act(CALL))
        else:
            steps.append(hand.act(hand.options.clipped_raise(0)))
    return steps


class CountingHand(Hand):
    def __init__(self, *args, **kwargs):
        self.calls = 0
        super().__init__(*args, **kwargs)

    def act(self, action):
        self.calls += 1
        return super().act(action)


def test_a_subclass_of_hand_overrides_a_method_and_keeps_its_own_state():
    hand = new_hand(CountingHand)
    assert finish(hand) == finish(new_hand())
    assert hand.calls == len(hand.actions) == 12


def test_a_subclass_may_change_the_options_that_the_player_sees():
    class NoRaising(Hand):
        @property
        def options(self):
            options = super().options
            return options and Options(options.call, None, options.price, options.all_in)

    hand = new_hand(NoRaising)
    assert hand.view().options.raise_range is None
    assert {step.move for step in finish(hand) if hasattr(step, "move")} == {"call", "check"}


@pytest.mark.parametrize("kind", [Hand, CountingHand])
@pytest.mark.parametrize("name", ["nlhe", "stud8", "triple_draw"])
@pytest.mark.parametrize(
    "duplicate", [Hand.copy, copy.deepcopy, lambda hand: pickle.loads(pickle.dumps(hand))]
)
def test_a_duplicate_plays_on_by_itself(kind, name, duplicate):
    hand = new_hand(kind, variant=VARIANTS[name])
    hand.act(CALL)
    hand.note = "mine"
    twin = duplicate(hand)
    assert (type(twin), twin.note) == (kind, "mine")
    steps = finish(twin)
    assert len(hand.actions) == 1
    assert finish(hand) == steps


def test_a_shallow_copy_shares_the_hand_in_play():
    hand = new_hand()
    twin = copy.copy(hand)
    hand.act(FOLD)
    assert (twin.actions, twin.actor) == (hand.actions, 1)


def test_a_hand_can_be_weakly_referred_to_and_inspected():
    hand = new_hand()
    assert weakref.ref(hand)() is hand
    assert list(inspect.signature(Hand).parameters)[:5] == list(ARGUMENTS)


@pytest.mark.parametrize(
    "changes",
    [
        {"deck": list(DECK)},
        {"deck": numpy.array(DECK)},
        {"stacks": OrderedDict(ARGUMENTS["stacks"])},
        {"stacks": dict(zip(numpy.arange(1, 4), numpy.full(3, 100), strict=True))},
        {"stakes": Stakes(*numpy.array([1, 2]))},
        {"stakes": Stakes(1, 2, big_blind_ante=0)},
        {"positions": Positions(*numpy.array([3, 1, 2]))},
        {"competition": 0},
        {"competition": None},
    ],
    ids=str,
)
def test_arguments_may_be_any_type_that_behaves_the_same(changes):
    assert finish(new_hand(**changes)) == finish(new_hand())


def test_seats_and_counts_may_be_numpy_integers():
    hand, seat = new_hand(), numpy.int64(1)
    assert (hand.stack(seat), hand.player(seat).bet, hand.is_facing_a_bet(seat)) == (99, 1, True)
    assert hand.cards_seen_by(seat) == {1: DECK[:2]}
    assert poker.shuffled_deck(bytearray(b"a seed"), numpy.int64(5)) == DECK[:5]


def test_an_action_may_name_its_move_with_a_plain_string():
    assert new_hand().act(Action("raise", 6)) == new_hand().act(raise_to(6))
    assert new_hand().act(Action("call")).move is poker.Move.CALL


@pytest.mark.parametrize("amount", [6.0, True, "6", None, numpy.int64(6), 10**30])
def test_an_amount_that_is_no_legal_integer_is_an_illegal_action(amount):
    with pytest.raises(poker.IllegalAction):
        new_hand().act(raise_to(amount))


def test_stacks_may_be_larger_than_a_machine_word():
    hand = new_hand(stacks=dict.fromkeys([1, 2, 3], 10**30))
    hand.act(hand.options.shove())
    finish(hand)
    assert sum(hand.result.stacks.values()) == 3 * 10**30


def test_strength_takes_lists():
    hole, board = ["As", "Ah", "Kd", "Kc"], ["Ad", "7c", "2h", "9s", "3d"]
    for variant, cards in (poker.NoLimitHoldem(), hole[:2]), (poker.PotLimitOmaha(), hole):
        assert variant.strength(cards, board) == variant.strength(tuple(cards), tuple(board))


def test_options_compare_hash_and_pickle_by_value():
    options = new_hand().options
    assert options == Options(2, (4, 100), 2, 100) == pickle.loads(pickle.dumps(options))
    assert {options: "seen"}[Options(call=2, raise_range=(4, 100), price=2, all_in=100)] == "seen"


def test_a_variant_of_a_programs_own_overrides_each_released_rule():
    @frozen
    class SpreadLowball(poker.Variant):
        name = "spread"

        def strength(self, hole, board):
            return numpy.int64(10_000) - super().strength(hole, board)

        def least_bet(self, stakes, street):
            return numpy.int64(3 + street)

        def raise_limit(self, least, pot_sized, all_in):
            return numpy.int64(least + 10)

        def is_full_raise(self, increase, least_raise):
            return numpy.int64(increase) > 0

        @property
        def caps(self):
            return [2, 1, 1, 1]

    hand = new_hand(variant=SpreadLowball())
    assert hand.options.raise_range == (5, 15)
    hand.act(raise_to(15))
    assert hand.options.raise_range is None
    finish(hand)
    hands = {1: DECK[:2], 2: DECK[2:4], 3: DECK[4:6]}
    lowest = min(hands, key=lambda seat: poker.NoLimitHoldem().strength(hands[seat], DECK[6:11]))
    assert hand.result.pots[0].winners == (poker.Share(lowest, 3 * (15 + 4 + 5 + 6)),)


def test_only_compiled_code_makes_a_serializable_class():
    """From plain Python, mypyc would leave the new object empty."""
    root = Path(__file__).parents[2]
    compiled = re.findall(r'^    "([\w/]+)",$', (root / "setup.py").read_text(), re.MULTILINE)
    compiled_files = {root / f"merlion/poker/{name}.py" for name in compiled}
    engine = "".join(path.read_text() for path in compiled_files)
    names = re.findall(r"@mypyc_attr\(serializable=True\)\nclass (\w+)", engine)
    assert "HandPlayer" in names
    for path in {*root.glob("merlion/**/*.py")} - compiled_files:
        text = path.read_text("utf-8")
        imported = [name for name in names if re.search(rf"import .*\b{name}\b", text)]
        assert not [name for name in imported if re.search(rf"\b{name}\(", text)], path
