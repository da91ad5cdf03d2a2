"""The prize pool is shared among the places here."""

from collections.abc import Sequence
from functools import lru_cache


def places_paid(field: int, percent: float) -> int:
    return max(1, int(field * percent / 100 + 0.5))


@lru_cache(maxsize=32)
def prizes(pool: int, places: int, entry: int) -> tuple[int, ...]:
    """Return the prizes from first place down. They add up to `pool`, and never rise.

    Each place gets its entry back. Of the rest, second gets half of what first does, third a
    third, and so on.
    """
    least = min(entry, pool // places)
    weights = [10**12 // place for place in range(1, places + 1)]
    return tuple(least + share for share in shares_by_chips(pool - least * places, weights))


def shares_by_chips(pool: int, stacks: Sequence[int]) -> list[int]:
    """Divide a pool in proportion to stacks, given largest first. Odd chips go to the first."""
    total = sum(stacks)
    shares = [pool * stack // total for stack in stacks]
    odd_chips = pool - sum(shares)
    return [share + (index < odd_chips) for index, share in enumerate(shares)]
