"""Up to five cards are rated here by their pairs and high cards, with no straights or flushes.

That ranks stud's up cards, the small games, and (upside down) ace-to-five lows.
"""

from collections.abc import Sequence
from typing import Final

from merlion.poker.cards import RANK_OF, Card
from merlion.poker.ranking.category import Category

# A rating is a number in base 16: the category, and then five ranks in the order compared.
_CATEGORY_SHIFT: Final = 20
LIMIT: Final = 8 << _CATEGORY_SHIFT

# These go by the number of pairs that can be picked out of the cards.
_CATEGORIES: Final = {
    0: Category.HIGH_CARD.value,
    1: Category.PAIR.value,
    2: Category.TWO_PAIR.value,
    3: Category.THREE_OF_A_KIND.value,
    4: Category.FULL_HOUSE.value,
    6: Category.FOUR_OF_A_KIND.value,
}


def rate_ranks(ranks: list[int]) -> int:
    counted = sorted([ranks.count(rank) << 4 | rank for rank in ranks], reverse=True)
    rating = _CATEGORIES[(sum([each >> 4 for each in counted]) - len(ranks)) // 2]
    for each in counted:
        rating = rating << 4 | each & 15
    return rating << 4 * (5 - len(ranks))


def ranks_in(rating: int) -> list[int]:
    """Return the ranks that were rated, in the order in which they are compared."""
    return [rank for shift in (16, 12, 8, 4, 0) if (rank := rating >> shift & 15)]


def category_in(rating: int) -> Category:
    return Category(rating >> _CATEGORY_SHIFT)


def pairs_strength(hole: Sequence[Card], board: Sequence[Card]) -> int:
    return rate_ranks([RANK_OF[card] for card in [*hole, *board]])


def label(strength: int) -> str:
    return category_in(strength).label
