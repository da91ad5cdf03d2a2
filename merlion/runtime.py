"""Settings of the Python process that runs many tables."""

import gc

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


def calm_the_collector() -> None:
    """Hands free their objects without it. At the default of 700, it spends an eighth of a large
    tournament's time looking through the hands in play."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
