"""This module ranks the 169 kinds of hold'em starting hand."""

from functools import cache
from importlib.resources import files
from itertools import combinations

from merlion.poker.cards import DECK, RANK_OF, Cards

TABLE_SIZES = range(2, 7)
ORDERS_FILE = "starting_hands.txt"


def hand_class(cards: Cards) -> str:
    """Return the hand's class, such as "AA", "AKs" (suited) or "AKo" (offsuit)."""
    high, low = cards
    if RANK_OF[high] < RANK_OF[low]:
        high, low = low, high
    if high[0] == low[0]:
        return high[0] + low[0]
    return high[0] + low[0] + ("s" if high[1] == low[1] else "o")


def combinations_by_class() -> dict[str, list[Cards]]:
    classes: dict[str, list[Cards]] = {}
    for pair in combinations(DECK, 2):
        classes.setdefault(hand_class(pair), []).append(pair)
    return classes


@cache
def best_first(table_size: int) -> list[Cards]:
    """Return all 1,326 combinations, from best to worst."""
    lines = files(__package__).joinpath(ORDERS_FILE).read_text("ascii").splitlines()
    orders = dict(line.split(":") for line in lines if not line.startswith("#"))
    classes = combinations_by_class()
    return [pair for name in orders[str(table_size)].split() for pair in classes[name]]


@cache
def percentiles(table_size: int) -> dict[Cards, float]:
    """Map two cards, in either order, to the least "top x%" that holds them.

    A range can end part of the way through a class, which makes its size exact.
    """
    ranked = best_first(table_size)
    return {
        cards: 100 * place / len(ranked)
        for place, pair in enumerate(ranked, start=1)
        for cards in (pair, pair[::-1])
    }
