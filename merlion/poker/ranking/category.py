"""This module names the kinds of five-card hand."""

from enum import IntEnum

_TAKE_AN_ARTICLE = ("pair", "straight", "flush", "full house", "straight flush")


class Category(IntEnum):
    """This is a kind of five-card hand, from the weakest up."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


def phrase(label: str) -> str:
    """Return any ranking's label as it reads after "you have"."""
    return f"a {label}" if label in _TAKE_AN_ARTICLE else label
