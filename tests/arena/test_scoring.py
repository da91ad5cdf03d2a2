from itertools import combinations
from random import Random

import pytest

from merlion.arena.all_in_luck import expected_winnings
from merlion.arena.win_rate import per_hand, t_quantile
from merlion.poker import FixedLimitHoldem, NoLimitHoldem, PotLimitOmaha, Street
from merlion.poker.cards import DECK
from merlion.poker.ranking.high import best_five_strength
from tests.support.matches import hands_of, npc_match


def cards_by_position(hands):
    return [[row.cards for row in hand.seats] for hand in hands]


def test_one_seed_gives_the_same_deals_whoever_plays_them():
    deals = cards_by_position(hands_of("caller", "caller", deals=20, seed=7))
    assert cards_by_position(hands_of("random", "textbook", deals=20, seed=7, tables=6)) == deals
    assert cards_by_position(hands_of("caller", "caller", deals=20, seed=8)) != deals


def test_the_number_of_tables_does_not_change_the_result():
    one, many = (npc_match("random", "textbook", deals=40, tables=k).scores for k in (1, 7))
    assert (one.chips, one.adjusted) == (many.chips, many.adjusted)


def test_in_duplicate_each_player_holds_each_position_of_each_deal():
    hands = hands_of("caller", "random", "textbook", deals=4, is_duplicate=True)
    for deal in range(4):
        held = {(row.name, row.cards) for hand in hands[deal::4] for row in hand.seats}
        assert (len(held), len({cards for _, cards in held})) == (9, 3)


@pytest.mark.parametrize("variant", [NoLimitHoldem(), FixedLimitHoldem(), PotLimitOmaha()])
def test_copies_of_a_deterministic_player_score_nothing_in_duplicate(variant):
    scores = npc_match(*["caller"] * 3, variant=variant, deals=30, is_duplicate=True).scores
    assert (scores.hands, scores.totals(), scores.rate(0).margin) == (180, [0, 0, 0], 0)


@pytest.mark.parametrize("is_duplicate", [False, True])
def test_the_interval_covers_an_even_match_about_95_times_in_100(is_duplicate):
    options = {"variant": FixedLimitHoldem(), "deals": 20, "is_duplicate": is_duplicate}
    rates = [npc_match("random", "random", seed=n, **options).scores.rate(0) for n in range(200)]
    assert 182 <= sum(abs(rate.mean) <= rate.margin for rate in rates) <= 198


def test_the_interval_is_over_deals_and_allows_for_few_of_them():
    estimate = per_hand([100, 300, 200], [2, 2, 2], scale=10)
    assert (estimate.mean, estimate.margin) == (1000, pytest.approx(4.303 * 500 / 3**0.5))
    assert per_hand([100, 0], [1, 0], scale=10).margin is None
    assert [t_quantile(n) for n in (6, 10, 1000)] == pytest.approx([2.447, 2.228, 1.962], rel=1e-3)


def all_ins(street, *stacks):
    hands = hands_of(*["random"] * len(stacks), stacks=stacks, deals=300)
    return [hand for hand in hands if hand.shown and hand.actions[-1].street == street]


def test_an_all_in_on_the_flop_is_worth_its_share_of_all_the_boards():
    for hand in all_ins(Street.FLOP, 2000, 2000)[:5]:
        first, second = (row.cards + hand.board[:3] for row in hand.seats)
        runouts = list(combinations([card for card in DECK if card not in first + second], 2))
        margins = [best_five_strength(first + r) - best_five_strength(second + r) for r in runouts]
        exact = 2000 * sum((margin > 0) - (margin < 0) for margin in margins) / len(runouts)
        seeds = [Random(n).randbytes(4) for n in range(20)]
        found = [expected_winnings(hand, NoLimitHoldem(), s)[hand.seats[0].seat] for s in seeds]
        assert sum(found) / len(found) == pytest.approx(exact, abs=100)


def test_the_adjustment_keeps_every_chip_and_respects_side_pots():
    hands = [hand for street in Street for hand in all_ins(street, 300, 900, 2000)]
    assert sum(len(hand.pots) > 1 for hand in hands) > 10
    for hand in hands:
        expected = expected_winnings(hand, NoLimitHoldem(), b"seed")
        assert sum(expected.values()) == pytest.approx(0, abs=1e-6)
        assert -300 <= expected[hand.seats[0].seat] <= 600
        if hand.actions[-1].street == Street.RIVER:
            assert expected == {r.seat: r.finishing_stack - r.starting_stack for r in hand.seats}
