from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from merlion import poker
from merlion.npc.strategies import DRAWS, HOLDEM_ONLY, STRATEGIES
from merlion.poker import ranking
from merlion.poker.cards import deck_of
from merlion.poker.variants import VARIANTS, draw, holdem, omaha, stud
from merlion.poker.variants.custom import Definition, custom_variant
from tests.support.notation import deal, deal_on
from tests.support.random_hands import hands, seeds


def new_variant(name, family, **rules):
    return type(name, (family,), {"name": name, **rules})()


NEW_VARIANTS = [
    new_variant("five_card_draw", draw.SingleDraw, ranking=ranking.HIGH),
    new_variant("ace_to_five_draw", draw.TripleDraw, ranking=ranking.ACE_TO_FIVE),
    new_variant(
        "hi_lo_draw", draw.TripleDraw, ranking=ranking.HIGH, low_ranking=ranking.EIGHT_OR_BETTER
    ),
    new_variant("big_o", omaha.PotLimitFiveCardOmaha, low_ranking=ranking.OMAHA_EIGHT),
    new_variant("short_omaha", omaha.PotLimitOmaha, deck=deck_of(ranks=9), max_seats=7),
    new_variant("holdem8", holdem.FixedLimitHoldem, low_ranking=ranking.EIGHT_OR_BETTER),
    new_variant("five_card_stud", stud.Stud, hole_cards=1, rounds=stud.Stud.rounds[:4]),
]


def play_out(hand, names, rng):
    """Seat the strategies in turn. The engine refuses any move or discard that is not legal."""
    while deal_on(hand) is not None and hand.result is None:
        name, view = names[hand.actor % len(names)], hand.view()
        if view.options.draw:
            hand.draw(DRAWS[name](view, rng))
        else:
            assert hand.act(STRATEGIES[name](view, rng)).move != "fold" or view.options.call


@pytest.mark.parametrize("variant", [*VARIANTS.values(), *NEW_VARIANTS], ids=lambda v: v.name)
@settings(max_examples=6)
@given(st.data(), seeds)
def test_every_strategy_plays_legally_and_never_folds_for_free(variant, data, rng):
    names = [name for name in STRATEGIES if variant.is_holdem or name not in HOLDEM_ONLY]
    play_out(data.draw(hands([variant], house_options=True)), rng.sample(names, len(names)), rng)


@settings(max_examples=80)
@given(hands([VARIANTS["nlhe"], VARIANTS["flhe"]], house_options=True), seeds)
def test_textbook_plays_legally_with_every_house_option(hand, rng):
    play_out(hand, ["random", "textbook"], rng)


@pytest.mark.parametrize("name", ["stud", "stud8", "razz"])
def test_equity_plays_on_when_stud_has_too_few_cards_to_go_round(name):
    hand, rng = deal("50/100", [10_000] * 8, variant=name), Random(1)
    while deal_on(hand) is not None and hand.result is None:
        if hand.actor == 1:
            hand.options.judge(STRATEGIES["equity"](hand.view(), rng))
        hand.act(poker.CALL)
    assert len(hand.board) == 1


@pytest.mark.parametrize("name", ["single_draw", "triple_draw", "badugi"])
def test_equity_plays_on_when_the_discards_have_been_reshuffled(name):
    hand, rng = deal("50/100", [10_000] * VARIANTS[name].max_seats, variant=name), Random(1)
    while deal_on(hand) is not None and hand.result is None:
        view = hand.view()
        if view.seat == len(view.players):
            hand.options.judge(STRATEGIES["equity"](view, rng))
            assert not view.options.draw or set(DRAWS["equity"](view, rng)) <= set(view.cards)
        hand.draw(view.cards) if view.options.draw else hand.act(poker.CALL)
    assert sum(drew.count for drew in hand.draws_seen_by(None)) > 52 - 5 * len(view.players)


@st.composite
def custom_hands(draw):
    """A hand of any game that an ACPC file can define, often with no card to spare."""
    players, hole, suits = (draw(st.integers(*span)) for span in [(2, 10), (1, 3), (3, 4)])
    board = draw(st.lists(st.integers(0, 3), min_size=1, max_size=4).filter(lambda b: sum(b) < 8))

    def each(count, least, most):
        return draw(st.tuples(*[st.integers(least, most)] * count))

    definition = Definition(
        ranks=draw(st.sampled_from([-(-(players * hole + sum(board)) // suits), 13])),
        suits=suits,
        hole_cards=hole,
        board_cards=tuple(board),
        blinds=each(players, 0, 3),
        openers=each(len(board), 0, players - 1),
        raises=each(len(board), 0, 3),
        bet_sizes=draw(st.sampled_from([None, each(len(board), 1, 9)])),
    )
    variant, stacks = custom_variant(definition), dict(enumerate(each(players, 3, 200), 1))
    deck = poker.shuffled_deck(draw(st.binary(max_size=2)), None, variant.deck)
    positions = poker.Positions(players, 1, 2)
    return poker.Hand(variant, definition.stakes, stacks, positions, deck, competition=True)


@settings(max_examples=30)
@given(custom_hands(), seeds)
def test_the_strategies_play_legally_in_any_custom_game(hand, rng):
    play_out(hand, ["caller", "equity", "random"], rng)
