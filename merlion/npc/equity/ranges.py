"""This module estimates what an opponent's play suggests about their cards."""

from attrs import frozen

from merlion.npc.textbook.table_reading import AGGRESSIVE_MOVES, is_short_stacked
from merlion.poker import Move, SeatView, Street
from merlion.poker.cards import RANK_OF, Cards

_MOST_TRIES = 5


@frozen
class Read:
    """This is an estimate of an opponent's range.

    They play the best `fraction` of starting hands. On the board, they hold the best of `tries`
    hands from that range, and a fractional try is the chance of one more.
    """

    fraction: float
    tries: float


def read_of(view: SeatView, seat: int) -> Read:
    is_short = is_short_stacked(view)
    looseness = 2.5 if len(view.players) == 2 or is_short else 1
    fraction, tries, raises, price = 1.0, 1.0, 0, view.stakes.big_blind
    for acted in view.actions:
        is_aggressive = acted.move in AGGRESSIVE_MOVES
        if acted.street == Street.PREFLOP:
            # A huge raise says as much as a re-raise.
            raises += is_aggressive * (2 if acted.amount > 8 * price and not is_short else 1)
            price = max(price, acted.amount)
            if acted.seat == seat and acted.move != Move.CHECK:
                width = looseness * (0.6 if is_aggressive else 0.75) * 0.35**raises
                fraction = min(fraction, max(0.04, width))
        elif acted.seat == seat:
            tries += {Move.RAISE: 2.5, Move.BET: 1.0, Move.CALL: 0.6}.get(acted.move, 0)
    return Read(fraction, min(tries, _MOST_TRIES))


def omaha_starting_score(cards: Cards) -> int:
    """Score an Omaha starting hand roughly, by its high cards, pairs and suits."""
    ranks = [RANK_OF[card] for card in cards]
    paired = sum(rank for rank in set(ranks) if ranks.count(rank) == 2)
    suits = [card[1] for card in cards]
    return sum(ranks) + paired + 4 * sum(suits.count(suit) == 2 for suit in set(suits))
