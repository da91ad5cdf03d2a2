"""This compares CPU time per hand among 10,000 NPCs and among 1,000, under each policy."""

import sys
import time

from merlion.games.tournament.settings import TournamentSettings
from merlion.games.tournament.simulation import simulate
from merlion.runtime import raise_gc_threshold

TARGET = 1.5
SMALL, LARGE = 1_000, 10_000


def measure(balancing, players, seed):
    """Return the seconds of CPU time, and the hands played, to the winner."""
    started = time.process_time()
    report = simulate(TournamentSettings(id="bench", balancing=balancing), players, seed)
    return time.process_time() - started, report.hands


def main():
    raise_gc_threshold()
    ratios = []
    for balancing in ("seats", "stacks"):
        # The small field runs before and after, so that a change in the machine's speed cancels.
        before, large, after = (
            measure(balancing, players, seed) for seed, players in enumerate((SMALL, LARGE, SMALL))
        )
        small = (before[0] + after[0], before[1] + after[1])
        small_cost, large_cost = (1000 * seconds / hands for seconds, hands in (small, large))
        ratios.append(large_cost / small_cost)
        print(
            f"{balancing:<7}{SMALL:,} players {small_cost:.2f} ms a hand; "
            f"{LARGE:,} players {large_cost:.2f} ms a hand over {large[1]:,} hands; "
            f"ratio {ratios[-1]:.2f} (target: {TARGET} or less)",
            flush=True,
        )
    return 0 if max(ratios) <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
