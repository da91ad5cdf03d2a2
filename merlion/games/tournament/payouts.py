"""The prize pool is shared among the places here."""

from collections.abc import Sequence
from functools import lru_cache

from merlion.games.tournament.settings import TournamentSettings
from merlion.history.money import PurchaseKind, pool_of


def paid_places(settings: TournamentSettings, players: int) -> int:
    if settings.payouts:
        return max(1, min(players, len(settings.payouts)))
    return places_paid(players, settings.paid_percent)


def prizes_for(settings: TournamentSettings, players: int, paid_in: int) -> tuple[int, ...]:
    """Return a field's prizes. A table of payouts with more places than players is rescaled."""
    pool, places = max(paid_in, settings.guarantee), paid_places(settings, players)
    if settings.payouts:
        return _prizes_by_table(pool, settings.payouts[:places])
    return prizes(pool, places, pool_of_entries(settings, 1))


def pool_of_entries(settings: TournamentSettings, entries: int) -> int:
    return entries * pool_of(settings.purchases_for(PurchaseKind.ENTRY))


@lru_cache(maxsize=32)
def _prizes_by_table(pool: int, percentages: tuple[float, ...]) -> tuple[int, ...]:
    return tuple(shares_by_chips(pool, [round(percent * 10**9) or 1 for percent in percentages]))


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
