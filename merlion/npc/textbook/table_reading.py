"""This module reads facts about the table that matter on every street."""

from merlion.poker import CHECK, FOLD, Action, Move, SeatView, Street
from merlion.poker.variants.variant import Betting

AGGRESSIVE_MOVES = (Move.BET, Move.RAISE)
RAISE_MULTIPLE = 3

_SHORT_STACK_BIG_BLINDS = 10


def last_blind(view: SeatView) -> tuple[int, int]:
    """Return the seat and full amount of the straddle if there is one, or else the big blind."""
    big_blind = view.positions.big_blind, view.stakes.big_blind
    # A view does not list the posts, but they are what a seat had in before it first acted.
    posts = {p.seat: p.bet for p in view.players if p.bet} if view.street == Street.PREFLOP else {}
    for acted in reversed(view.actions):
        posts[acted.seat] = acted.amount - acted.added
    for seat, posted in posts.items():
        if posted > big_blind[1]:
            return seat, posted
    return big_blind


def is_short_stacked(view: SeatView) -> bool:
    """True if so little can be won or lost that the only bet worth making is all in."""
    if view.variant.betting is Betting.FIXED_LIMIT:
        return False
    limit = _SHORT_STACK_BIG_BLINDS * view.stakes.big_blind
    deep = [p.seat for p in view.players if p.starting_stack > limit and not p.folded]
    return view.seat not in deep or len(deep) == 1


def check_or_fold(view: SeatView) -> Action:
    return FOLD if view.options.call else CHECK
