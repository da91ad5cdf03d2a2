"""This script writes starting_hands.txt.

Run `python -m merlion.npc.rank_starting_hands`, which takes a few minutes.
"""

from pathlib import Path
from random import Random

from merlion.npc.starting_hands import ORDERS_FILE, TABLE_SIZES, combinations_by_class
from merlion.poker.cards import DECK
from merlion.poker.ranking.high import best_five_strength

DEALS = 400_000
SEED = 1


def rank_by_equity(deals: int, rng: Random) -> dict[int, list[str]]:
    """Order the classes from best to worst for each table size, all in against random hands.

    Every class meets the same boards and opponents, which steadies the order of near neighbours.
    """
    classes = combinations_by_class()
    played = dict.fromkeys(classes, 0)
    won = {size: dict.fromkeys(classes, 0.0) for size in TABLE_SIZES}

    for _ in range(deals):
        dealt = tuple(rng.sample(DECK, 5 + 2 * (TABLE_SIZES[-1] - 1)))
        board, taken = dealt[:5], set(dealt)
        rivals = [best_five_strength(board + dealt[n : n + 2]) for n in range(5, len(dealt), 2)]
        for name, pairs in classes.items():
            hole = rng.choice(pairs)
            if not taken.isdisjoint(hole):
                continue
            played[name] += 1
            strength = best_five_strength(board + hole)
            sharing = 1
            for size, rival in zip(TABLE_SIZES, rivals, strict=True):
                if rival > strength:
                    break
                sharing += rival == strength
                won[size][name] += 1 / sharing

    def best_first(shares: dict[str, float]) -> list[str]:
        return sorted(classes, key=lambda name: -shares[name] / max(played[name], 1))

    return {size: best_first(shares) for size, shares in won.items()}


def main() -> None:
    lines = [f"# Table size: classes by equity. Written by {__spec__.name} from {DEALS:,} deals."]
    for size, order in rank_by_equity(DEALS, Random(SEED)).items():
        lines.append(f"{size}: {' '.join(order)}")
    Path(__file__).with_name(ORDERS_FILE).write_text("\n".join(lines) + "\n", "ascii")


if __name__ == "__main__":
    main()
