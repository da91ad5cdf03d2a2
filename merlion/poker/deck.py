"""This module shuffles a deck from a seed."""

from hashlib import shake_256

from merlion.poker.cards import DECK, Card, Cards

SEED_BYTES = 32


def shuffled_deck(seed: bytes, count: int = len(DECK)) -> Cards:
    """Return the top `count` cards of the deck that `seed` stands for.

    Live play takes 32 bytes from the operating system for each hand. Stretching them is some
    twenty times as fast as asking the system for each card.
    """
    if not 0 <= count <= len(DECK):
        raise ValueError(f"a deck cannot give {count} cards")
    left = list(DECK)
    drawn: list[Card] = []
    while True:
        block = shake_256(seed).digest(SEED_BYTES + 96)
        seed = block[:SEED_BYTES]
        for byte in block[SEED_BYTES:]:
            if len(drawn) == count:
                return tuple(drawn)
            size = len(left)
            # A byte past the last whole multiple would favour the low cards.
            if byte < 256 - 256 % size:
                drawn.append(left.pop(byte % size))
