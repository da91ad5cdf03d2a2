"""This module grades what two hole cards have made of the board."""

from enum import IntEnum

from merlion.poker.cards import ACE, RANK_OF, TEN, Cards
from merlion.poker.ranking.category import Category
from merlion.poker.ranking.high import best_five_strength, category_of


class Holding(IntEnum):
    """This grades a hand after the flop.

    A pair counts only if a hole card makes it, and is graded by the board cards it equals.
    """

    NOTHING = 0
    ACE_HIGH = 1
    LOW_PAIR = 2
    THIRD_PAIR = 3
    MIDDLE_PAIR = 4
    TOP_PAIR = 5
    TOP_PAIR_GOOD_KICKER = 6
    TWO_PAIR_OR_BETTER = 7


def holding(hole: Cards, board: Cards) -> Holding:
    strength = best_five_strength(hole + board)
    category = category_of(strength)
    is_five_card_hand = category >= Category.STRAIGHT and category != Category.FOUR_OF_A_KIND
    if is_five_card_hand and len(board) == 5 and strength == best_five_strength(board):
        return Holding.THIRD_PAIR  # The board plays: worth a call for the split, but no raise.
    if is_five_card_hand:
        return Holding.TWO_PAIR_OR_BETTER

    low, high = sorted([RANK_OF[card] for card in hole])
    board_ranks = [RANK_OF[card] for card in board]
    matches = board_ranks.count(high) + board_ranks.count(low)
    if matches > 1:
        return Holding.TWO_PAIR_OR_BETTER
    if high == low:
        return _grade_pair(high, ACE, board_ranks)
    if matches:
        pair, kicker = (high, low) if high in board_ranks else (low, high)
        return _grade_pair(pair, kicker, board_ranks)
    return Holding.ACE_HIGH if high == ACE else Holding.NOTHING


def _grade_pair(pair: int, kicker: int, board_ranks: list[int]) -> Holding:
    ranks_above = len({rank for rank in board_ranks if rank > pair})
    if not ranks_above and kicker >= TEN:
        return Holding.TOP_PAIR_GOOD_KICKER
    return Holding(max(Holding.TOP_PAIR - ranks_above, Holding.LOW_PAIR))
