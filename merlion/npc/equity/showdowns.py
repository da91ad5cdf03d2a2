"""This module has what every kind of imagined deal needs: the unseen cards, and who wins."""

from collections.abc import Callable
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
    def share_by(rate: Callable[[Cards, Cards], int], if_none_qualifies: float) -> float:
        strength, winners = rate(own, board), 1
        for hand in rivals:
            if (other := rate(hand, board)) > strength:
                return 0
            winners += other == strength
        return 1 / winners if strength else if_none_qualifies

    high = share_by(variant.strength, 0)
    return (high + share_by(variant.low_strength, high)) / 2 if variant.low_ranking else high
