"""A card is written as a rank and a suit, such as "As" or "Td"."""

from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)

# Stands for a card that a recorded hand does not give.
UNKNOWN: Card = "??"

RANK_OF = {card: RANKS.index(card[0]) + 2 for card in DECK}
TEN, ACE = 10, 14


def parse_cards(text: str) -> Cards:
    """Read "AsKd" or "as kd" as cards. Raises ValueError, naming the first that is no card."""
    packed = "".join(text.split()).replace("10", "T")
    cards = tuple(packed[at : at + 2].capitalize() for at in range(0, len(packed), 2))
    for card in cards:
        if card not in RANK_OF and card != UNKNOWN:
            raise ValueError(f"{card!r} is not a card")
    return cards
