from random import Random

import pytest

from merlion.npc.nicknames import is_nickname, pick_nickname
from merlion.npc.rank_starting_hands import rank_by_equity
from merlion.npc.strategies import STRATEGIES
from tests.support.notation import deal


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
