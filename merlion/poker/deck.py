"""This module shuffles a deck from a seed, and deals from it."""

from collections.abc import Sequence
from hashlib import shake_256
from typing import Final, SupportsIndex

from mypy_extensions import mypyc_attr

from merlion.poker.cards import DECK, Card, Cards

SEED_BYTES: Final = 32


def shuffled_deck(
    seed: bytes | bytearray | memoryview,
    count: SupportsIndex | None = None,
    cards: Sequence[Card] = DECK,
) -> Cards:
    """Return the top `count` of `cards`, or all of them, in the order that `seed` stands for.

    Live play takes 32 bytes from the operating system for each hand. Stretching them is some
    twenty times as fast as asking the system for each card.
    """
    left = list(cards)
    size = len(left)
    last_size = 0 if count is None else size - int(count)
    if not 0 <= last_size <= size:
        raise ValueError(f"a deck cannot give {count} cards")
    drawn: list[Card] = []
    while True:
        block = shake_256(seed).digest(SEED_BYTES + 96)
        for at in range(SEED_BYTES, len(block)):
            if size == last_size:
                return tuple(drawn)
            byte = block[at]
            # A byte past the last whole multiple would favour the low cards.
            if byte < 256 - 256 % size:
                drawn.append(left.pop(byte % size))
                size -= 1
        seed = block[:SEED_BYTES]


@mypyc_attr(serializable=True)
class Deck:
    """This deals one hand's `cards` from the top, and shuffles the discards when they run out.

    A deck that `is_recorded` lists every card in the order dealt, so it may hold one twice.
    """

    def __init__(self, cards: Cards, is_recorded: bool) -> None:
        self.cards = cards
        self.is_recorded = is_recorded
        self.dealt = 0
        self.discards: Cards = ()

    def take(self, count: int) -> Cards:
        taken = self.cards[self.dealt : self.dealt + count]
        if len(taken) < count:
            raise ValueError("the deck has run out")
        self.dealt += count
        return taken

    def exchange(self, discards: Cards, earlier_discards: Cards) -> Cards:
        """Return new cards for a player's discards. None is a card that they have thrown away."""
        self.discards += discards
        if self.is_recorded:
            return self.take(len(discards))
        own, left = earlier_discards + discards, self.cards[self.dealt :]
        if len([card for card in left if card not in own]) < len(discards):
            # The seed is the order of the whole deck, which no player knows.
            left += shuffled_deck("".join(self.cards).encode(), None, self.discards)
            self.discards = ()
        drawn = tuple([card for card in left if card not in own][: len(discards)])
        rest = tuple([card for card in left if card not in drawn])
        self.cards = self.cards[: self.dealt] + drawn + rest
        return self.take(len(discards))

    def copy(self) -> "Deck":
        twin = Deck(self.cards, self.is_recorded)
        twin.dealt, twin.discards = self.dealt, self.discards
        return twin
