from random import Random
from statistics import fmean

import pytest

from merlion.npc.equity import equity
from merlion.npc.equity.ranges import read_of
from merlion.npc.equity.sampling import BUDGET, sample_showdowns
from merlion.poker import NoLimitHoldem
from tests.support.notation import OMAHA, deal, deal_on, play

DEEP = [10_000] * 2
TO_THE_RIVER = "2 call, 1 check" + ", 1 check, 2 check" * 2


def view_after(actions, *args, **keys):
    hand = play(deal("50/100", *args, **keys), actions)
    deal_on(hand)
    return hand.view()


def estimate(view):
    rng = Random(1)
    return fmean(showdown.share for _ in range(12) for showdown in sample_showdowns(view, rng))


@pytest.mark.parametrize(("cards", "known"), [("AsAd", 0.852), ("7h2d", 0.346), ("JhTh", 0.575)])
def test_against_an_unknown_hand_it_finds_the_known_equity(cards, known):
    assert estimate(view_after("", DEEP, {2: cards}, board="3c 4d 5h 6s 8c")) == pytest.approx(
        known, abs=0.03
    )


def test_each_raise_narrows_a_range_and_lowers_its_equity():
    lines = ["", "2 call, 1 raise 400", "2 raise 300, 1 raise 900"]
    views = [view_after(line, DEEP, {2: "KhJd"}) for line in lines]
    fractions = [read_of(view, 1).fraction for view in views]
    equities = list(map(estimate, views))
    assert fractions == sorted(set(fractions), reverse=True)
    assert equities == sorted(equities, reverse=True)


def test_it_cannot_see_the_other_hand():
    moves = {
        equity(view_after("", DEEP, {2: "KhJd", 1: other}), Random(1)) for other in ("AsAd", "4s5d")
    }
    assert len(moves) == 1


@pytest.mark.parametrize(
    ("cards", "bet", "move"),
    [("JhJd", 200, "raise"), ("4h5d", 2000, "fold"), ("9s8d", 100, "call")],
)
def test_on_the_river_it_raises_the_nuts_folds_air_and_calls_at_a_good_price(cards, bet, move):
    assert (
        equity(view_after(f"{TO_THE_RIVER}, 1 bet {bet}", DEEP, {2: cards}), Random(1)).move == move
    )


def test_in_omaha_it_knows_that_one_card_makes_no_flush():
    def with_(cards):
        actions = f"{TO_THE_RIVER}, 1 bet 200"
        return view_after(actions, DEEP, {2: cards}, board="2h 7h 9h Jh 3s", variant=OMAHA)

    assert equity(with_("AhKc5d4s"), Random(1)).move == "fold"
    assert equity(with_("AhKh5d4s"), Random(1)).move == "raise"


@pytest.mark.parametrize("seats", [2, 10])
def test_a_decision_keeps_to_its_budget_at_any_table(seats, monkeypatch):
    evaluations, strength = [], NoLimitHoldem.strength
    monkeypatch.setattr(
        NoLimitHoldem, "strength", lambda *args: evaluations.append(1) or strength(*args)
    )
    limps = (
        ", ".join(f"{seat} call" for seat in [*range(3, seats + 1), 1, 2])
        if seats > 2
        else "2 call, 1 call"
    )
    equity(view_after(f"{limps}, 1 bet 200", [10_000] * seats), Random(1))
    assert BUDGET < len(evaluations) <= 3 * BUDGET
