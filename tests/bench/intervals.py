"""This checks whether a match's intervals are honest, and how much each method narrows them."""

from concurrent.futures import ProcessPoolExecutor

from merlion.poker import FixedLimitHoldem
from tests.support.matches import npc_match

SEEDS, SHORT_DEALS, HANDS = 400, 100, 10_000
PAIRINGS = (("textbook", "textbook"), ("textbook", "equity"), ("textbook", "random"))


def covers_zero(seed, is_duplicate):
    options = {"deals": SHORT_DEALS, "seed": seed, "is_duplicate": is_duplicate}
    scores = npc_match("random", "random", **options).scores
    return [abs(rate.mean) <= rate.margin for rate in (scores.rate(0), scores.adjusted_rate(0))]


def margins(pairing, variant=None):
    plain = npc_match(*pairing, variant=variant, deals=HANDS).scores
    duplicate = npc_match(*pairing, variant=variant, deals=HANDS // 2, is_duplicate=True).scores
    return [rate(0).margin for s in (plain, duplicate) for rate in (s.rate, s.adjusted_rate)]


def main():
    games = [(pairing, None) for pairing in PAIRINGS] + [(PAIRINGS[1], FixedLimitHoldem())]
    with ProcessPoolExecutor() as pool:
        print(f"Intervals that cover zero, of {SEEDS} even matches: plain, all-in adjusted")
        for is_duplicate in (False, True):
            covered = list(pool.map(covers_zero, range(SEEDS), [is_duplicate] * SEEDS))
            shares = [f"{sum(column) / SEEDS:.1%}" for column in zip(*covered, strict=True)]
            print("  duplicate" if is_duplicate else "  single   ", *shares)
        print(f"Margin over {HANDS:,} hands; as a share of it: adjusted, duplicate, both")
        found = pool.map(margins, *zip(*games, strict=True))
        for (pairing, variant), (plain, *others) in zip(games, found, strict=True):
            shares = [f"{margin / plain:.2f}" for margin in others]
            print(" ", *pairing, "limit" if variant else "no-limit", f"{plain:,.0f} mbb", *shares)


if __name__ == "__main__":
    main()
