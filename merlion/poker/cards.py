"""A card is written as a rank and a suit, such as "As" or "Td"."""

from typing import Final, TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS: Final = "23456789TJQKA"
SUITS: Final = "cdhs"

# Stands for a card that a recorded hand does not give.
UNKNOWN: Final = "??"


def deck_of(ranks: int = len(RANKS), suits: int = len(SUITS)) -> Cards:
    """Return a deck of the highest `ranks` and `suits`, from its lowest card up."""
    return tuple(rank + suit for rank in RANKS[-ranks:] for suit in SUITS[-suits:])


DECK: Final = deck_of()
RANK_OF: Final = {card: RANKS.index(card[0]) + 2 for card in DECK}
LOW_RANK_OF: Final = {card: 1 if card[0] == "A" else RANK_OF[card] for card in DECK}
TEN: Final = 10
ACE: Final = 14

# Some keyboards follow a suit's symbol with a variation selector.
_AS_TYPED: Final = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, ",\ufe0e\ufe0f")


def parse_cards(text: str) -> Cards:
    """Read "AsKd", "as, kd" or "A♠ 10♦". Raises ValueError, naming the first that is no card."""
    packed = "".join(text.translate(_AS_TYPED).split()).replace("10", "T")
    cards = tuple(packed[at : at + 2].capitalize() for at in range(0, len(packed), 2))
    for card in cards:
        if card not in RANK_OF and card != UNKNOWN:
            raise ValueError(f"{card!r} is not a card")
    return cards
