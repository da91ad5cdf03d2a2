"""This module has what every kind of imagined deal needs: the unseen cards, and who wins."""

from typing import NamedTuple

from merlion.poker import PlayerView, SeatView, Variant
from merlion.poker.cards import Card, Cards


class Sample(NamedTuple):
    """This is our `share` of one pot, and how good the best rival looked before the run-out."""

    share: float
    opposition: float


def rivals_of(view: SeatView) -> list[PlayerView]:
    return [player for player in view.players if not player.folded and player.seat != view.seat]


def unseen_cards(view: SeatView) -> list[Card]:
    """Return the deck without the board, anyone's up cards, or our own cards and discards."""
    seen = {*view.cards, *view.board}
    seen.update(*[player.up_cards for player in view.players], *[d.discards for d in view.draws])
    return [card for card in view.variant.deck_for(len(view.players)) if card not in seen]


def share_of_pot(variant: Variant, own: Cards, rivals: list[Cards], board: Cards) -> float:
    hands = [own, *rivals]
    high = _first_share([variant.strength(hand, board) for hand in hands])
    lows = [variant.low_strength(hand, board) for hand in hands] if variant.low_ranking else []
    return (high + _first_share(lows)) / 2 if any(lows) else high


def _first_share(strengths: list[int]) -> float:
    own = strengths[0]
    return 0 if max(strengths) > own else 1 / strengths.count(own)
