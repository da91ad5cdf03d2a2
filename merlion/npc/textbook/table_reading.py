"""This module reads facts about the table that matter on every street."""

from merlion.poker import CHECK, FOLD, Action, Move, SeatView
from merlion.poker.variants.variant import Betting

AGGRESSIVE_MOVES = (Move.BET, Move.RAISE)
RAISE_MULTIPLE = 3

_SHORT_STACK_BIG_BLINDS = 10


def is_short_stacked(view: SeatView) -> bool:
    """True if so little can be won or lost that the only bet worth making is all in."""
    if view.variant.betting is Betting.FIXED_LIMIT:
        return False
    limit = _SHORT_STACK_BIG_BLINDS * view.stakes.big_blind
    deep = [p.seat for p in view.players if p.starting_stack > limit and not p.folded]
    return view.seat not in deep or len(deep) == 1


def check_or_fold(view: SeatView) -> Action:
    return FOLD if view.options.call else CHECK
