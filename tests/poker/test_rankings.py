"""How each variant orders and names hands."""

from itertools import combinations, pairwise
from random import Random

import pytest

from merlion import poker
from merlion.poker.variants import VARIANTS
from tests.support.notation import call_down, deal, stacks

# From the best down. Cards after a bar are on the board.
ORDERS = {
    "short": {
        "Ts9s|8s7s6s": "straight flush",
        "As9s|8s7s6s": "straight flush",
        "6c6d|6h6s7c": "four of a kind",
        "Js9s|8s7s6s": "flush",
        "AcAd|AhKsKc": "full house",
        "6c6d|6h7s7c": "full house",
        "Tc9s|8s7s6s": "straight",
        "Ac9s|8s7s6s": "straight",
        "AcAd|AhKsQc": "three of a kind",
    },
    "razz": {
        "5s4s3s2sAs KcKd": "5-4-3-2-A low",
        "6c4d3h2sAc AdAh": "6-4-3-2-A low",
        "8c7d6h5s4c 9d9h": "8-7-6-5-4 low",
        "KcQdJhTs9c 9d9h": "K-Q-J-T-9 low",
        "AcAd2h3s4c 4d4h": "pair",
        "KcKdQhQsJc JdKh": "two pair",
        "AcAdAhAs2c 2d2h": "full house",
    },
    "triple_draw": {
        "7c5d4h3s2c": "7-5-4-3-2 low",
        "7c6d4h3s2c": "7-6-4-3-2 low",
        "8c5d4h3s2c": "8-5-4-3-2 low",
        "KcQdJhTs8c": "K-Q-J-T-8 low",
        "Ac5d4h3s2c": "A-5-4-3-2 low",
        "Ac6d4h3s2c": "A-6-4-3-2 low",
        "2d5d4h3s2c": "pair",
        "6c5d4h3s2c": "straight",
        "7c5c4c3c2c": "flush",
        "Ac5c4c3c2c": "flush",
        "6c5c4c3c2c": "straight flush",
    },
    "badugi": {
        "4c3d2hAs": "4-3-2-A badugi",
        "KcQdJhTs": "K-Q-J-T badugi",
        "Ac2d3h3s": "3-2-A three-card hand",
        "Ac2c3d4h": "4-3-A three-card hand",
        "Ac2cAd2d": "2-A two-card hand",
        "Ac2c3c4c": "A one-card hand",
        "KcKdKhKs": "K one-card hand",
    },
    "leduc": {"Qs|Qh": "pair", "As|Qh": "high card", "Ks|Qh": "high card"},
}


def cards_of(text):
    hole, _, board = text.partition("|")
    return poker.parse_cards(hole), poker.parse_cards(board)


@pytest.mark.parametrize("name", ORDERS)
def test_hands_are_ordered_and_named(name):
    variant, order = VARIANTS[name], ORDERS[name]
    assert {text: variant.holding(*cards_of(text))[0] for text in order} == order
    for better, worse in pairwise(order):
        assert variant.strength(*cards_of(better)) > variant.strength(*cards_of(worse)), better


def test_the_lowest_short_deck_straight_beats_three_kings():
    hand = deal("1/2", [100, 100], {1: "As9c", 2: "KhQc"}, "6c7d8hKsKd", "short")
    assert stacks(call_down(hand)) == [102, 98]


@pytest.mark.parametrize("name", ["plo", "plo5", "plo8", "flo8"])
def test_an_omaha_hand_is_the_best_of_any_two_hole_cards_with_any_three_of_the_board(name):
    variant, plain, rng = VARIANTS[name], poker.SevenCardStudHiLo(), Random(1)
    for _ in range(100):
        cards = rng.sample(variant.deck, variant.hole_cards + rng.choice([3, 4, 5, 5, 5]))
        hole, board = tuple(cards[: variant.hole_cards]), tuple(cards[variant.hole_cards :])
        fives = [(two, three) for two in combinations(hole, 2) for three in combinations(board, 3)]
        assert variant.strength(hole, board) == max(plain.strength(*five) for five in fives)
        low = max(plain.low_strength(*five) for five in fives) if variant.low_ranking else 0
        assert variant.low_strength(hole, board) == low


@pytest.mark.parametrize("name", ["short", "razz"])
def test_seven_cards_are_as_good_as_their_best_five(name):
    variant, rng = VARIANTS[name], Random(1)
    for _ in range(300):
        cards = tuple(rng.sample([c for c in variant.deck if c[0] in "A6789T"], 7))
        best = max(variant.strength(five, ()) for five in combinations(cards, 5))
        assert variant.strength(cards, ()) == best, cards
