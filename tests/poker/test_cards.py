from collections import Counter

import pytest

from merlion import poker
from merlion.poker.cards import DECK
from merlion.poker.ranking.category import Category
from merlion.poker.ranking.high import best_five_strength, category_of


def test_cards_are_read_as_people_write_them():
    assert poker.parse_cards("as 10H kD??") == ("As", "Th", "Kd", "??")
    with pytest.raises(ValueError, match="'1x' is not a card"):
        poker.parse_cards("As1x")


def test_a_seed_always_gives_the_same_whole_deck():
    deck = poker.shuffled_deck(b"seed")
    assert sorted(deck) == sorted(DECK)
    assert poker.shuffled_deck(b"seed", 9) == deck[:9] != poker.shuffled_deck(b"other", 9)


@pytest.mark.parametrize("place", [0, 1, 24])
def test_every_card_is_as_likely_as_any_other(place):
    deals = 26_000
    seen = Counter(poker.shuffled_deck(n.to_bytes(4), place + 1)[place] for n in range(deals))
    chi_squared = sum((seen[card] - deals / 52) ** 2 / (deals / 52) for card in DECK)
    assert chi_squared < 88  # A fair deck passes 999 times in 1,000.


@pytest.mark.parametrize(
    ("worst", "best", "category"),
    [
        ("7s5d4c3c2c", "AsKdQcJc9c", Category.HIGH_CARD),
        ("2s2d3c4c5h", "AsAdKcQcJc", Category.PAIR),
        ("2s2d3c3h4c", "AsAdKcKhQc", Category.TWO_PAIR),
        ("2s2d2c3h4c", "AsAdAcKhQc", Category.THREE_OF_A_KIND),
        ("As2d3c4h5c", "AsKdQcJhTc", Category.STRAIGHT),
        ("7c5c4c3c2c", "AcKcQcJc9c", Category.FLUSH),
        ("2s2d2c3h3c", "AsAdAcKhKc", Category.FULL_HOUSE),
        ("2s2d2c2h3c", "AsAdAcAhKc", Category.FOUR_OF_A_KIND),
        ("Ac2c3c4c5c", "AcKcQcJcTc", Category.STRAIGHT_FLUSH),
    ],
)
def test_each_category_runs_from_its_worst_hand_to_its_best(worst, best, category):
    low, high = (best_five_strength(poker.parse_cards(cards)) for cards in (worst, best))
    assert low < high
    assert category_of(low) == category_of(high) == category
