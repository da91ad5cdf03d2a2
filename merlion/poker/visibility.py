"""The one gate for hidden cards. Events, snapshots, NPC views and histories all pass it."""

from collections.abc import Collection, Mapping

from merlion.poker.cards import Cards


def visible_cards(
    hole_cards: Mapping[int, Cards], shown: Collection[int], viewer: int | None
) -> dict[int, Cards]:
    """The hole cards, by seat, that the seat `viewer` may see. A watcher is None."""
    return {seat: cards for seat, cards in hole_cards.items() if seat == viewer or seat in shown}
