"""These are decisions of the `equity` NPC that no player would argue with."""

from random import Random

import pytest

from merlion.npc.equity import draw_by_equity, equity
from merlion.npc.equity.opponents import opponents_of
from merlion.poker import parse_cards
from merlion.poker.variants import VARIANTS
from tests.npc.test_every_variant import NEW_VARIANTS
from tests.support.notation import deal, deal_on, play

FIVE_CARD_DRAW = next(variant for variant in NEW_VARIANTS if variant.name == "five_card_draw")


def view_after(actions, variant, seats, cards, board=""):
    hand = play(deal("50/100", [10_000] * seats, cards, board, variant), actions)
    deal_on(hand)
    return hand.view()


def folds_in_ten(view):
    return sum(equity(view, Random(seed)).move == "fold" for seed in range(10))


@pytest.mark.parametrize(
    ("name", "strong", "weak"),
    [
        ("nlhe", "AcAd", "7c2d"),
        ("flhe", "AcAd", "7c2d"),
        ("short", "AcAd", "Jc6d"),
        ("plo", "AcAdKcKd", "2c2d2h7s"),
        ("plo5", "AcAdKcKdQh", "2c2d2h7s9c"),
        ("plo8", "AcAd2c3d", "9c9d9h4s"),
        ("flo8", "AcAd2c3d", "9c9d9h4s"),
        ("single_draw", "9c7d4h3s2c", "KcKdQhQsJc"),
        ("triple_draw", "8c7d4h3s2c", "KcKdQhQsJc"),
        ("badugi", "Ac2d3h9s", "KcQcJcTc"),
    ],
)
@pytest.mark.parametrize(("seat", "actions"), [(3, ""), (4, "3 raise 200")])
def test_early_at_a_full_table_it_plays_strong_hands_only(name, strong, weak, seat, actions):
    seats = VARIANTS[name].max_seats
    assert folds_in_ten(view_after(actions, name, seats, {seat: strong})) <= 1
    assert folds_in_ten(view_after(actions, name, seats, {seat: weak})) >= 9


@pytest.mark.parametrize(
    ("name", "bring_in", "strong", "weak"),
    [
        ("stud", "9c5h2c", "AcAdAh", "3c8dJs"),
        ("stud8", "9c5h2c", "AcAdAh", "3c9dJs"),
        ("razz", "9c5hKs", "Ac2d3h", "QcQdJs"),
    ],
)
def test_at_a_full_stud_table_it_calls_a_completion_with_strong_hands_only(
    name, bring_in, strong, weak
):
    def facing_it_with(cards):
        others = {2: "2h2s6h", 4: "4c4dTh", 5: "4h4sQh", 6: "5c5d7h", 7: "6c6dJh", 8: "7c7d9h"}
        return view_after("1 call, 2 raise 100", name, 8, {1: bring_in, 3: cards, **others})

    assert folds_in_ten(facing_it_with(strong)) == 0
    assert folds_in_ten(facing_it_with(weak)) >= 8


def test_one_imagined_hand_stands_for_the_players_yet_to_enter_the_pot():
    view = view_after("3 call, 4 fold", "short", 7, {})
    seats = [[player.seat for player in opponent.players] for opponent in opponents_of(view)]
    assert seats == [[3], [1, 2, 6, 7]]


@pytest.mark.parametrize(
    ("variant", "cards", "discards"),
    [
        ("single_draw", "8c6d4h3s2c", ""),
        ("single_draw", "Tc8d6h4s2c", ""),
        ("triple_draw", "Tc8d6h4s2c", "Tc"),
        ("single_draw", "Ac5d4h3s2c", "Ac"),
        ("single_draw", "6c5d4h3s2c", "6c"),
        ("triple_draw", "KcQd7h3s2c", "KcQd"),
        ("badugi", "8c7d5h2s", ""),
        ("badugi", "Ac2d3h4h", "4h"),
        ("badugi", "Ac2dKcKd", "KcKd"),
        (FIVE_CARD_DRAW, "KcKd9h5s2c", "9h5s2c"),
        (FIVE_CARD_DRAW, "9c8d7h6s5c", ""),
    ],
)
def test_it_draws_to_a_good_hand_by_the_variants_own_ranking(variant, cards, discards):
    view = view_after("2 call, 1 check", variant, 2, {1: cards})
    assert set(draw_by_equity(view, Random(1))) == set(parse_cards(discards))


def test_in_hi_lo_the_best_low_calls_a_bet_that_the_same_cards_fold_to_in_omaha():
    def folds_in(name):
        actions = "2 call, 1 check" + ", 1 check, 2 check" * 2 + ", 1 bet 200"
        return folds_in_ten(view_after(actions, name, 2, {2: "Ac2d9hTs"}, "4c 6d 3h Kc Ks"))

    assert (folds_in("plo8"), folds_in("plo")) == (0, 10)
