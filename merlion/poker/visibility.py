"""This module alone decides who sees hole cards.

Events, snapshots, NPC views and histories all use it.
"""

from collections.abc import Collection, Mapping

from merlion.poker.cards import Cards


def visible_cards(
    hole_cards: Mapping[int, Cards], shown: Collection[int], viewer: int | None
) -> dict[int, Cards]:
    """Return the hole cards, by seat, that the seat `viewer` may see. A spectator is None."""
    return {seat: cards for seat, cards in hole_cards.items() if seat == viewer or seat in shown}
