"""This module reads facts about the table that matter on every street."""

from typing import NamedTuple

from merlion.poker import CHECK, FOLD, Action, Move, SeatView, Street
from merlion.poker.positions import clockwise_from
from merlion.poker.variants.variant import Betting

AGGRESSIVE_MOVES = (Move.BET, Move.RAISE)
RAISE_MULTIPLE = 3

_SHORT_STACK_BIG_BLINDS = 10


class Blind(NamedTuple):
    """This is a blind or a straddle, at its full size."""

    seat: int
    amount: int


def last_blind(view: SeatView) -> Blind:
    """Return the straddle if there is one, or else the big blind."""
    big_blind = Blind(view.positions.big_blind, view.stakes.big_blind)
    bets = {player.seat: player.bet for player in view.players}
    seat = clockwise_from(big_blind.seat, bets)[0]
    # A view does not list the posts, but they are what a seat had in before it first acted.
    posted = bets[seat] if view.street == Street.PREFLOP else 0
    for acted in view.actions:
        if acted.seat == seat:
            posted = acted.amount - acted.added
            break
    return Blind(seat, posted) if posted > big_blind.amount else big_blind


def is_short_stacked(view: SeatView) -> bool:
    """True if so little can be won or lost that the only bet worth making is all in."""
    if view.variant.betting is Betting.FIXED_LIMIT:
        return False
    limit = _SHORT_STACK_BIG_BLINDS * view.stakes.big_blind
    deep = [p.seat for p in view.players if p.starting_stack > limit and not p.folded]
    return view.seat not in deep or len(deep) == 1


def check_or_fold(view: SeatView) -> Action:
    return FOLD if view.options.call else CHECK
