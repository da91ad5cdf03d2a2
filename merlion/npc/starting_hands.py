"""The 169 kinds of hold'em starting hand, and how they rank."""

from functools import cache
from importlib.resources import files

from merlion.poker.cards import RANK_OF, Cards

TABLE_SIZES = range(2, 7)
ORDERS_FILE = "starting_hands.txt"

_COMBINATIONS = 1326
_COMBINATIONS_BY_SUFFIX = {"": 6, "s": 4, "o": 12}


def hand_class(cards: Cards) -> str:
    """Such as "AA", "AKs" (suited) or "AKo" (offsuit)."""
    high, low = cards
    if RANK_OF[high] < RANK_OF[low]:
        high, low = low, high
    if high[0] == low[0]:
        return high[0] + low[0]
    return high[0] + low[0] + ("s" if high[1] == low[1] else "o")


@cache
def percentiles(table_size: int) -> dict[str, float]:
    """For each class, the percentage of all combinations that rank above its middle one."""
    lines = files(__package__).joinpath(ORDERS_FILE).read_text("ascii").splitlines()
    orders = dict(line.split(":") for line in lines if not line.startswith("#"))
    above = 0
    result = {}
    for name in orders[str(table_size)].split():
        count = _COMBINATIONS_BY_SUFFIX[name[2:]]
        result[name] = 100 * (above + count / 2) / _COMBINATIONS
        above += count
    return result
