"""This module alone decides who sees hole cards and draws.

Events, snapshots, NPC views and histories all use it. Stud's up cards are `Variant.up_cards`.
"""

from collections.abc import Collection, Iterable, Mapping

from merlion.poker.cards import Cards
from merlion.poker.steps import Drew


def visible_cards(
    hole_cards: Mapping[int, Cards], shown: Collection[int], viewer: int | None
) -> dict[int, Cards]:
    """Return the whole hands, by seat, that the seat `viewer` may see. A spectator is None."""
    return {seat: cards for seat, cards in hole_cards.items() if seat == viewer or seat in shown}


def visible_draws(draws: Iterable[Drew], viewer: int | None) -> tuple[Drew, ...]:
    """Return the draws with no cards but the viewer's own. Showing a hand shows no discard."""
    return tuple(d if d.seat == viewer else Drew(d.street, d.seat, d.count) for d in draws)
