"""This module says how good a hand is, and what it is called."""

from bisect import bisect_left
from enum import IntEnum

from phevaluator import evaluate_cards, evaluate_omaha_cards

from merlion.poker.cards import DECK, Cards

_CARD_ID = {card: number for number, card in enumerate(DECK)}
_DISTINCT_HANDS = 7462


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

    @property
    def phrase(self) -> str:
        """This is the label as it reads after "you have"."""
        takes_article = self.name in ("PAIR", "STRAIGHT", "FLUSH", "FULL_HOUSE", "STRAIGHT_FLUSH")
        return f"a {self.label}" if takes_article else self.label


# The greatest strength within each category.
_CEILINGS = (1277, 4137, 4995, 5853, 5863, 7140, 7296, 7452, 7462)
_CATEGORIES = tuple(Category)


def best_five_strength(cards: Cards) -> int:
    """Rate the best five of five to seven cards, from 1 (seven high) to 7,462 (a royal flush)."""
    rank: int = evaluate_cards(*[_CARD_ID[card] for card in cards])
    return _DISTINCT_HANDS + 1 - rank


def omaha_strength(hole: Cards, board: Cards) -> int:
    """Rate the best of exactly two hole cards and three of a whole board, from 1 to 7,462."""
    rank: int = evaluate_omaha_cards(*[_CARD_ID[card] for card in board + hole])
    return _DISTINCT_HANDS + 1 - rank


def category_of(strength: int) -> Category:
    return _CATEGORIES[bisect_left(_CEILINGS, strength)]
