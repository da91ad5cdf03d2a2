from random import Random

import pytest
from hypothesis import assume, given, settings

from merlion.npc.nicknames import is_nickname, pick_nickname
from merlion.npc.rank_starting_hands import rank_by_equity
from merlion.npc.strategies import HOLDEM_ONLY, STRATEGIES
from tests.support.notation import OMAHA, deal, deal_on
from tests.support.random_hands import hands, seeds


@pytest.mark.parametrize("name", STRATEGIES)
@settings(max_examples=80)
@given(hands(), seeds)
def test_a_strategy_plays_legally_and_never_folds_for_free(name, hand, rng):
    assume(hand.variant != OMAHA or name not in HOLDEM_ONLY)
    while deal_on(hand) is not None and hand.result is None:
        price = hand.options.call
        strategy = STRATEGIES[name if hand.actor % 2 else "random"]
        assert hand.act(strategy(hand.view(), rng)).move != "fold" or price


@pytest.mark.parametrize(
    ("name", "moves"), [("caller", {"call"}), ("random", {"fold", "call", "raise"})]
)
def test_the_baselines_do_what_their_names_say(name, moves):
    view, rng = deal("1/2", [200] * 3).view(), Random(1)
    assert {STRATEGIES[name](view, rng).move for _ in range(50)} == moves


def test_nicknames_do_not_run_out():
    taken, rng = set(), Random(1)
    for _ in range(12_000):
        taken.add(pick_nickname(rng, taken))
    assert len(taken) == 12_000
    assert all(map(is_nickname, taken))


def test_the_ranking_script_puts_big_pairs_on_top_and_rags_below():
    order = rank_by_equity(500, Random(1))[2]
    assert {"AA", "KK"} <= set(order[:5])
    assert "32o" in order[-20:]
