from itertools import combinations, permutations
from random import Random

import pytest
from msgspec.structs import replace

from merlion.npc.starting_hands import percentiles
from merlion.npc.textbook import textbook
from merlion.npc.textbook.holdings import Holding, holding
from merlion.npc.textbook.preflop import is_unplayable
from merlion.poker import CALL, CHECK, FOLD, Positions, parse_cards, raise_to
from merlion.poker.cards import DECK
from tests.support.notation import FIXED_LIMIT, deal, deal_on, play

SB, BB, UTG, MP, CO, BTN = range(1, 7)
SIX_DEEP = [10_000] * 6
FOLDED_TO = {
    UTG: "",
    MP: "3 fold",
    CO: "3 fold, 4 fold",
    BTN: "3 fold, 4 fold, 5 fold",
    SB: "3 fold, 4 fold, 5 fold, 6 fold",
}


class Dice(Random):
    def __init__(self, roll):
        self.random = lambda: roll


HONEST, BLUFFING = Dice(0.1), Dice(0.099)


def decide(hand, rng=HONEST):
    deal_on(hand)
    return textbook(hand.view(), rng)


def percentages(actions, stacks=SIX_DEEP):
    """Of all 1,326 hands, the percentage that make each move after `actions`."""
    view = play(deal("50/100", stacks), actions).view()
    moves = [textbook(replace(view, cards=cards), HONEST).move for cards in combinations(DECK, 2)]
    return tuple(100 * moves.count(move) / len(moves) for move in ("raise", "call"))


@pytest.mark.parametrize(
    ("actions", "raises", "calls"),
    [
        (FOLDED_TO[UTG], 14, 0),
        (FOLDED_TO[MP], 16, 0),
        (FOLDED_TO[CO], 18, 0),
        (FOLDED_TO[BTN], 30.5, 0),
        (FOLDED_TO[SB], 22, 70 - 22),
        (FOLDED_TO[SB] + ", 1 call", 19, 0),
        # Facing an open: the best quarter re-raises.
        ("3 raise 250", 4, 16 - 4),
        (FOLDED_TO[BTN] + ", 6 raise 250", 5.5, 22 - 5.5),
        (FOLDED_TO[SB] + ", 1 raise 250", 4.75, 50 - 4.75),
        # Facing a 3-bet, a 4-bet, and an open of more than 15 big blinds.
        ("3 raise 250, 4 raise 750, 5 fold, 6 fold, 1 fold, 2 fold", 0, 10.5),
        ("3 raise 250, 4 raise 750, 5 raise 2000, 6 fold, 1 fold, 2 fold", 0, 3.5),
        ("3 raise 1500", 4, 16 - 4),
        ("3 raise 1501", 0, 4),
    ],
)
def test_ranges_before_the_flop(actions, raises, calls):
    assert percentages(actions) == pytest.approx((raises, calls), abs=0.1)


def test_other_table_sizes_go_by_the_players_still_to_act():
    assert percentages("", [10_000] * 3) == percentages(FOLDED_TO[BTN])
    assert percentages("", [10_000] * 9) == pytest.approx((10, 0), abs=0.1)
    assert percentages("3 fold, 4 fold, 5 fold", [10_000] * 9) == percentages(FOLDED_TO[UTG])
    assert percentages("", [10_000] * 2) == pytest.approx((60, 25), abs=0.1)


@pytest.mark.parametrize(
    ("actions", "seat", "size"),
    [("", UTG, 250), ("3 call, 4 call", CO, 450), ("3 raise 300", MP, 900)],
)
def test_sizes_before_the_flop(actions, seat, size):
    assert decide(play(deal("50/100", SIX_DEEP, {seat: "AsAd"}), actions)) == raise_to(size)


@pytest.mark.parametrize(
    ("seat", "plays"), [(UTG, 14), (MP, 16), (CO, 18), (BTN, 30.5), (SB, 70), (BB, 100)]
)
def test_hands_outside_the_range_are_folded_on_the_deal(seat, plays):
    rags = [
        is_unplayable(cards, seat, range(1, 7), Positions(BTN, SB, BB))
        for cards in combinations(DECK, 2)
    ]
    assert 100 * rags.count(False) / len(rags) == pytest.approx(plays, abs=0.1)


def test_the_big_blind_checks_a_bad_hand_in_an_unraised_pot():
    assert decide(play(deal("50/100", SIX_DEEP, {BB: "7h2d"}), FOLDED_TO[SB] + ", 1 call")) == CHECK


@pytest.mark.parametrize(
    ("stack", "cards", "action"),
    [(1000, "AsKs", raise_to(1000)), (1000, "7h2d", FOLD), (1001, "AsKs", raise_to(250))],
)
def test_ten_big_blinds_shove_or_fold(stack, cards, action):
    assert decide(deal("50/100", [10_000, 10_000, stack], {3: cards})) == action


def test_sizes_are_clipped_to_what_is_legal():
    assert decide(deal("50/100", [900] * 3, {3: "AsAd"}, variant=FIXED_LIMIT)) == raise_to(200)


BOARD = "Kh 9d 6c 3s 2h"
HANDS = {
    Holding.NOTHING: "QsJd",
    Holding.ACE_HIGH: "AsJd",
    Holding.LOW_PAIR: "4s4d",
    Holding.THIRD_PAIR: "6sJd",
    Holding.MIDDLE_PAIR: "9sJd",
    Holding.TOP_PAIR: "Ks8d",
    Holding.TOP_PAIR_GOOD_KICKER: "KsQd",
    Holding.TWO_PAIR_OR_BETTER: "Ks9s",
}
FLOP, TURN, RIVER = range(3)


def spot(street, held, aggressor, actions="", stack=100_000):
    """Heads-up, with seat 2 to decide and `aggressor` the last to bet on the street before."""
    hand = deal("50/100", [100_000, stack], {2: HANDS[held], 1: "7c7h"}, board=BOARD)
    play(hand, "2 raise 300, 1 call" if aggressor == 2 else "2 call, 1 raise 300, 2 call")
    for _ in range(street):
        play(hand, "1 check, 2 bet 150, 1 call" if aggressor == 2 else "1 bet 150, 2 call")
    return play(hand, actions)


def hands_that(move, *where, rng=HONEST, **keys):
    street, *rest = where
    return [held for held in HANDS if decide(spot(street, held, *rest, **keys), rng).move == move]


def from_(least, below=None):
    return [held for held in HANDS if held >= least and (below is None or held < below)]


@pytest.mark.parametrize(
    ("street", "least"),
    [(FLOP, Holding.ACE_HIGH), (TURN, Holding.LOW_PAIR), (RIVER, Holding.TOP_PAIR)],
)
def test_the_aggressor_bets_on(street, least):
    assert hands_that("raise", street, 2, "1 check") == from_(least)


@pytest.mark.parametrize(
    ("street", "leads"), [(FLOP, []), (TURN, []), (RIVER, [Holding.TWO_PAIR_OR_BETTER])]
)
def test_anyone_else_bets_only_a_bluff_or_a_big_river_hand(street, leads):
    assert hands_that("raise", street, 1, "1 check") == leads
    assert hands_that("raise", street, 1, "1 check", rng=BLUFFING) == list(HANDS)


@pytest.mark.parametrize(
    ("street", "calls", "raises"),
    [
        (FLOP, Holding.ACE_HIGH, Holding.MIDDLE_PAIR),
        (TURN, Holding.LOW_PAIR, Holding.TOP_PAIR),
        (RIVER, Holding.THIRD_PAIR, Holding.TOP_PAIR),
    ],
)
def test_facing_a_bet(street, calls, raises):
    assert hands_that("raise", street, 1, "1 bet 400") == from_(raises)
    assert hands_that("call", street, 1, "1 bet 400") == from_(calls, below=raises)
    assert hands_that("raise", street, 1, "1 bet 400", rng=BLUFFING) == list(HANDS)


@pytest.mark.parametrize(
    ("street", "least"),
    [(FLOP, Holding.LOW_PAIR), (TURN, Holding.TOP_PAIR), (RIVER, Holding.TOP_PAIR)],
)
def test_facing_a_raise(street, least):
    raised = "1 check, 2 bet 400, 1 raise 1200"
    assert hands_that("call", street, 2, raised, rng=BLUFFING) == from_(least)
    assert hands_that("raise", street, 2, raised, rng=BLUFFING) == []


@pytest.mark.parametrize(
    ("bet", "least"),
    [
        (600, Holding.NOTHING),
        (601, Holding.TOP_PAIR_GOOD_KICKER),
        (1200, Holding.TOP_PAIR_GOOD_KICKER),
        (1201, Holding.TWO_PAIR_OR_BETTER),
    ],
)
def test_a_bet_larger_than_the_pot_of_600_needs_a_stronger_hand(bet, least):
    folds = hands_that("fold", FLOP, 1, f"1 bet {bet}", rng=BLUFFING)
    assert folds == from_(Holding.NOTHING, below=least)


def test_sizes_after_the_flop():
    assert decide(spot(FLOP, Holding.TOP_PAIR, 2, "1 check")) == raise_to(400)
    assert decide(spot(FLOP, Holding.TOP_PAIR, 1, "1 bet 250")) == raise_to(750)


def test_a_short_stack_shoves_rather_than_calls_after_the_flop():
    assert decide(spot(FLOP, Holding.ACE_HIGH, 1, "1 bet 100", stack=1000)) == raise_to(700)


def test_it_never_bluff_raises_all_in():
    assert decide(spot(FLOP, Holding.NOTHING, 1, "1 bet 400", stack=1500), BLUFFING) == FOLD
    assert decide(spot(FLOP, Holding.ACE_HIGH, 1, "1 bet 400", stack=1500), BLUFFING) == CALL


@pytest.mark.parametrize(
    ("hole", "board", "held"),
    [
        ("QsJd", "Kh Kd 6c", Holding.NOTHING),
        ("AsJd", "6h 6d 6c", Holding.ACE_HIGH),
        ("6sJd", "Kh Kd 6c", Holding.MIDDLE_PAIR),
        ("TsTd", "Kh 9d 6c", Holding.MIDDLE_PAIR),
        ("AsAd", "Kh 9d 6c", Holding.TOP_PAIR_GOOD_KICKER),
        ("6s6d", "Kh 9d 6c", Holding.TWO_PAIR_OR_BETTER),
        ("Ks2d", "Kh Kd 6c", Holding.TWO_PAIR_OR_BETTER),
        ("8s7d", "Th 9d 6c", Holding.TWO_PAIR_OR_BETTER),
        ("2s2d", "Th 9d 8c 7c 6h", Holding.THIRD_PAIR),
    ],
)
def test_a_pair_counts_only_if_a_hole_card_makes_it(hole, board, held):
    assert holding(parse_cards(hole), parse_cards(board)) == held


@pytest.mark.parametrize("table_size", range(2, 7))
def test_each_shipped_order_ranks_every_starting_hand(table_size):
    ranks = percentiles(table_size)
    assert set(ranks) == set(permutations(DECK, 2))
    hands = ["AsAd", "KsKd", "AsKs", "AsKd", "7s2s", "7s2d"]
    assert sorted(hands, key=lambda cards: ranks[parse_cards(cards)]) == hands


def test_it_plays_a_straddle_as_the_big_blind():
    def opening(cards):
        return decide(deal("50/100", SIX_DEEP, {MP: cards}, house={"straddle": True}))

    assert opening("AsAd") == raise_to(500)
    assert opening("7h2d") == FOLD
