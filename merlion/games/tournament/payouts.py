"""How the pool is shared."""

from functools import lru_cache


def places_paid(field: int, percent: float) -> int:
    return max(1, int(field * percent / 100 + 0.5))


@lru_cache(maxsize=32)
def prizes(pool: int, places: int, entry: int) -> tuple[int, ...]:
    """From first place down. They add up to `pool`, and never rise with the place.

    Each place gets its entry back. Of the rest, second gets half of what first does, third a
    third, and so on.
    """
    least = min(entry, pool // places)
    rest = pool - least * places
    weights = [10**12 // place for place in range(1, places + 1)]
    total_weight = sum(weights)
    shares = [rest * weight // total_weight for weight in weights]
    odd_chips = rest - sum(shares)
    return tuple(least + share + (index < odd_chips) for index, share in enumerate(shares))
