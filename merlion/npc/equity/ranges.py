"""This module estimates what an opponent's play suggests about their cards."""

from attrs import frozen

from merlion.npc.textbook.table_reading import AGGRESSIVE_MOVES, is_short_stacked, last_blind
from merlion.poker import Move, SeatView, Street, Variant
from merlion.poker.cards import LOW_RANK_OF, RANK_OF, Cards
from merlion.poker.steps import Acted

_MOST_TRIES = 5
_MOST_WAITING_TRIES = 4
_TRIES_ADDED = {Move.RAISE: 2.5, Move.BET: 1.0, Move.CALL: 0.6}


@frozen
class Read:
    """This is an estimate of an opponent's range.

    They play the best `fraction` of starting hands. As things stand, they hold the best of `tries`
    hands from that range, and a fractional try is the chance of one more.
    """

    fraction: float
    tries: float

    @property
    def starting_tries(self) -> int:
        """The best of this many random hands is about as good as one from the range."""
        return min(3, round(0.5 / self.fraction) or 1)


def read_of(view: SeatView, seat: int) -> Read:
    if not view.variant.board_cards:
        return Read(1.0, _tries(view, seat, Street.PREFLOP))
    return Read(_fraction_played(view, seat), _tries(view, seat, Street.FLOP))


def read_of_best(view: SeatView, players: int) -> Read:
    """Return the range of the best starting hand among players who have yet to act."""
    if not view.variant.board_cards:
        return Read(1.0, min(players, _MOST_WAITING_TRIES))
    return Read(2 / (players + 1), 1.0)


def has_chosen_to_play(view: SeatView, seat: int) -> bool:
    return any(a.seat == seat and _move_shown(view, a) != Move.CHECK for a in view.actions)


def starting_score(variant: Variant, cards: Cards) -> int:
    """Score hole cards roughly, by their high cards, pairs and suits, and in hi-lo their lows."""
    ranks = [RANK_OF[card] for card in cards]
    paired = sum(rank for rank in set(ranks) if ranks.count(rank) == 2)
    suits = [card[1] for card in cards]
    score = sum(ranks) + paired + 4 * sum(suits.count(suit) == 2 for suit in set(suits))
    if variant.low_ranking:
        score += 3 * max(0, 12 - sum(sorted({LOW_RANK_OF[card] for card in cards})[:2]))
    return score


def _fraction_played(view: SeatView, seat: int) -> float:
    is_short = is_short_stacked(view)
    looseness = 2.5 if len(view.players) == 2 or is_short else 1
    fraction, raises, (_, price) = 1.0, 0, last_blind(view)
    for acted in view.actions:
        if acted.street == Street.PREFLOP:
            is_aggressive = acted.move in AGGRESSIVE_MOVES
            # A huge raise says as much as a re-raise.
            raises += is_aggressive * (2 if acted.amount > 8 * price and not is_short else 1)
            price = max(price, acted.amount)
            if acted.seat == seat and acted.move != Move.CHECK:
                width = looseness * (0.6 if is_aggressive else 0.75) * 0.35**raises
                fraction = min(fraction, max(0.04, width))
    return fraction


def _tries(view: SeatView, seat: int, since: Street) -> float:
    """Count the tries for a seat's actions from a street on. A draw starts the count again."""
    since = max([since, *[drew.street for drew in view.draws if drew.seat == seat and drew.count]])
    tries = 1.0
    for acted in view.actions:
        if acted.seat == seat and acted.street >= since:
            tries += _TRIES_ADDED.get(_move_shown(view, acted), 0)
    return min(tries, _MOST_TRIES)


def _move_shown(view: SeatView, acted: Acted) -> Move:
    """Return the move that says as much as this one. A bring-in or heads-up opening says less."""
    if acted.street != Street.PREFLOP:
        return acted.move
    if acted.amount <= view.stakes.bring_in and acted is view.actions[0]:
        return Move.CHECK
    opening = next((each for each in view.actions if each.move in AGGRESSIVE_MOVES), None)
    is_small_opening = acted is opening and acted.amount <= 4 * view.stakes.big_blind
    return Move.BET if is_small_opening and len(view.players) == 2 else acted.move
