"""These tests play the example bots in every variant."""

import pytest

from bots.pot_odds import PotOdds, chance_of_winning
from bots.web_bot import decide
from merlion.poker import CALL
from merlion.poker.variants import VARIANTS
from tests.support.notation import deal, deal_on


def turns(name, seats):
    """Yield the first seat's views in a hand that everyone calls down."""
    hand = deal("50/100", [10_000] * seats, board="", variant=name)
    while deal_on(hand) is not None and hand.result is None:
        view = hand.view()
        if view.seat == 1:
            yield view
        hand.act(CALL)


@pytest.mark.parametrize("name", VARIANTS)
def test_pot_odds_has_a_legal_move_on_every_street_heads_up_and_at_a_full_table(name):
    variant = VARIANTS[name]
    for seats in (2, variant.max_seats):
        views = list(turns(name, seats))
        assert {view.street for view in views} == set(range(len(variant.rounds)))
        for view in views:
            view.options.judge(PotOdds().act(view))


@pytest.mark.parametrize(
    ("name", "cards", "chance"),
    [("nlhe", "AcAd", 0.85), ("kuhn", "As", 1), ("kuhn", "Qs", 0), ("leduc", "As", 0.7)],
)
def test_pot_odds_deals_from_the_variants_own_deck(name, cards, chance, monkeypatch):
    monkeypatch.setattr("bots.pot_odds.TRIALS", 2000)
    hand = deal("50/100", [10_000] * 2, {1: cards}, "", name)
    while deal_on(hand) is not None and hand.actor != 1:
        hand.act(CALL)
    assert chance_of_winning(hand.view()) == pytest.approx(chance, abs=0.03)


@pytest.mark.parametrize(
    ("cards", "move"), [(["As"], "call"), (["As", "Kd"], "call"), (["As", "Ad"], "raise")]
)
def test_the_web_bot_raises_only_a_pocket_pair(cards, move):
    turn = {"cards": cards, "board": [], "raise": [2, 2], "call": 0, "pot": 2}
    assert decide(turn)["cmd"] == move
