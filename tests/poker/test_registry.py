"""Variants and mixes, as they are found by name."""

import pytest

from merlion import poker
from merlion.poker.variants import VARIANTS, mix_named
from tests.support.notation import call_down, deal, stacks

SEATS = {"plo5": 9, "stud": 8, "stud8": 8, "razz": 8, "single_draw": 7, "triple_draw": 6}
SEATS |= {"badugi": 8, "leduc": 5, "horse": 8, "eight_game": 6}
HORSE = ["flhe", "flo8", "razz", "stud", "stud8"]


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_is_offered_by_class_and_deals_to_a_full_table(name):
    variant, seats = poker.variant_named(name), SEATS.get(name, 10)
    assert getattr(poker, type(variant).__name__)() == variant
    assert type(variant).__name__ in poker.__all__
    assert sum(stacks(call_down(deal("1/2", [50] * seats, board="", variant=name)))) == 50 * seats
    with pytest.raises(ValueError, match=f"2 to {seats} players"):
        poker.Hand(variant, poker.Stakes(1, 2), dict.fromkeys(range(seats + 1), 50), None, ())


@pytest.mark.parametrize("key", ["title", "short_title", "phh_code", "tracker_title"])
def test_no_two_variants_share_a_name(key):
    assert len({getattr(variant, key) for variant in VARIANTS.values()} - {""}) == len(VARIANTS)


@pytest.mark.parametrize("find", [poker.variant_named, mix_named])
def test_an_unknown_name_is_refused_with_the_list(find):
    with pytest.raises(ValueError, match=r"one of nlhe, flhe, .*badugi.*, not 'holdem'"):
        find("holdem")


@pytest.mark.parametrize(
    ("names", "played", "seats"),
    [
        ("horse", HORSE, 8),
        ("eight_game", ["triple_draw", *HORSE, "nlhe", "plo"], 6),
        (("plo5", "horse"), ["plo5", *HORSE], 8),
    ],
)
def test_a_mix_lists_its_variants_and_seats_as_few_as_any(names, played, seats):
    mix = mix_named(names)
    assert ([variant.name for variant in mix.variants], mix.max_seats) == (played, seats)


def test_a_bet_cap_leaves_the_small_games_their_own():
    caps = [variant.caps for variant in mix_named(("stud", "leduc", "nlhe"), 6).variants]
    assert caps == [(6,) * 5, (2, 2), None]


def test_a_card_from_outside_the_variants_deck_is_refused():
    with pytest.raises(ValueError, match="'2c' is not a card of this game"):
        deal("1/2", [50, 50], variant="short")
