"""High hands are rated by phevaluator, from 1 (seven high) to 7,462 (a royal flush)."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import combinations
from typing import Final

from phevaluator import evaluate_5cards, evaluate_6cards, evaluate_7cards, evaluate_omaha_cards

from merlion.poker.cards import DECK, Card
from merlion.poker.ranking.category import Category

DISTINCT_HANDS: Final = 7462

_CARD_ID: Final = {card: number for number, card in enumerate(DECK)}
_BY_SIZE: Final = {5: evaluate_5cards, 6: evaluate_6cards, 7: evaluate_7cards}

# The greatest strength within each category.
_CEILINGS: Final = [1277, 4137, 4995, 5853, 5863, 7140, 7296, 7452, 7462]
_CATEGORIES: Final = list(Category)
_FLUSHES: Final = 1277
_FULL_HOUSES: Final = 156


def best_five_strength(cards: Sequence[Card]) -> int:
    """Rate the best five of five or more cards."""
    if len(cards) > 7:
        return max([best_five_strength(seven) for seven in combinations(cards, 7)])
    if len(cards) < 5:
        raise ValueError(f"a hand needs five cards, not {len(cards)}")
    rank: int = _BY_SIZE[len(cards)](*[_CARD_ID[card] for card in cards])
    return DISTINCT_HANDS + 1 - rank


def high_strength(hole: Sequence[Card], board: Sequence[Card]) -> int:
    return best_five_strength([*hole, *board])


def omaha_strength(hole: Sequence[Card], board: Sequence[Card]) -> int:
    """Rate the best of exactly two hole cards and three of the board."""
    if len(board) == 5 and len(hole) == 4:
        rank: int = evaluate_omaha_cards(*[_CARD_ID[card] for card in [*board, *hole]])
        return DISTINCT_HANDS + 1 - rank
    if len(board) == 5 and len(hole) == 5:
        # phevaluator's wheels lack its five-card tables. Any three of the fours hold every pair.
        return max([omaha_strength([*hole[:n], *hole[n + 1 :]], board) for n in range(3)])
    threes = list(combinations(board, 3))
    return max([high_strength(two, three) for two in combinations(hole, 2) for three in threes])


def short_deck_strength(hole: Sequence[Card], board: Sequence[Card]) -> int:
    """Rate a hand in which a flush beats a full house, and A-6-7-8-9 is the lowest straight."""
    cards = [*hole, *board]
    strength = best_five_strength(cards)
    ranks = {card[0] for card in cards}
    if ranks.issuperset("A6789"):
        # The deck has no fives, so an ace can stand for one.
        with_low_aces = best_five_strength([card.replace("A", "5") for card in cards])
        if category_of(with_low_aces) in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
            strength = max(strength, with_low_aces)
    # No seven cards hold both, so the two categories can simply change places.
    category = category_of(strength)
    if category is Category.FLUSH:
        return strength + _FULL_HOUSES
    return strength - _FLUSHES if category is Category.FULL_HOUSE else strength


def category_of(strength: int) -> Category:
    return _CATEGORIES[bisect_left(_CEILINGS, strength)]


def label(strength: int) -> str:
    return category_of(strength).label


def short_deck_label(strength: int) -> str:
    above_straights = strength - _CEILINGS[Category.STRAIGHT]
    if 0 < above_straights <= _FLUSHES + _FULL_HOUSES:
        return (Category.FLUSH if above_straights > _FULL_HOUSES else Category.FULL_HOUSE).label
    return label(strength)
