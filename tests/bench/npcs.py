"""This measures how the NPCs play: their frequencies, who beats whom, and a decision's cost.

It ends with `equity` in each variant. `--variants` runs only that part, for all or those named.
"""

import sys
import time
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import fmean, median, quantiles, stdev

from merlion import poker
from merlion.npc.strategies import DRAWS, STRATEGIES
from merlion.npc.textbook import textbook
from merlion.npc.textbook.holdings import Holding, holding
from merlion.poker.variants import VARIANTS

BIG_BLIND = 100
ENTRY_TARGETS = {"UTG": 14, "MP": 16, "CO": 18, "BTN": 31}
EXPLOIT_LIMIT = 44
COST_LIMIT = 2


def shover(view, rng):
    return view.options.clipped_raise(view.options.all_in)


def exploiter(view, rng):
    """Call before the flop, and then shove top pair or better."""
    if not view.board:
        return poker.CALL
    if holding(view.cards, view.board) >= Holding.TOP_PAIR:
        return shover(view, rng)
    return poker.FOLD if view.options.call else poker.CHECK


def npc(name):
    return lambda view, rng: (DRAWS if view.options.draw else STRATEGIES)[name](view, rng)


PLAYERS = {name: npc(name) for name in STRATEGIES} | {"shover": shover, "exploiter": exploiter}
GAMES = {
    "no-limit": (poker.NoLimitHoldem(), 100),
    "10 big blinds": (poker.NoLimitHoldem(), 10),
    "fixed limit": (poker.FixedLimitHoldem(), 100),
    "Omaha": (poker.PotLimitOmaha(), 100),
} | {name: (variant, 100) for name, variant in VARIANTS.items()}
# The player, its opponents, the seats, the game and the deals. The player must win.
MATCHES = [
    ("textbook", "caller", 2, "no-limit", 10_000),
    ("textbook", "random", 2, "no-limit", 30_000),
    ("textbook", "shover", 2, "no-limit", 30_000),
    ("equity", "textbook", 2, "no-limit", 6_000),
    ("textbook", "caller", 9, "no-limit", 1_500),
    ("textbook", "random", 6, "10 big blinds", 3_000),
    ("textbook", "caller", 6, "fixed limit", 2_000),
    ("equity", "caller", 9, "no-limit", 150),
    ("equity", "random", 6, "10 big blinds", 1_000),
    ("equity", "caller", 6, "fixed limit", 300),
    ("equity", "caller", 6, "Omaha", 300),
]
EXPLOITS = [("exploiter", "textbook", seats, "no-limit", 60_000 // seats) for seats in (2, 6)]
# The heads-up deals that show a win in a variant, by its betting. Larger pots vary more.
VARIANT_DEALS = {"fixed_limit": 300, "pot_limit": 800, "no_limit": 1000}


def play(strategies, game, seed, rng):
    variant, big_blinds = GAMES[game]
    count = len(strategies)
    positions = poker.Positions(2, 2, 1) if count == 2 else poker.Positions(count, 1, 2)
    stacks = dict.fromkeys(range(1, count + 1), big_blinds * BIG_BLIND)
    deck = poker.shuffled_deck(seed, None, variant.deck_for(count))
    hand = poker.Hand(variant, poker.Stakes(50, BIG_BLIND), stacks, positions, deck)
    while hand.result is None:
        if hand.actor is None:
            hand.advance()
        else:
            choice = strategies[hand.actor - 1](hand.view(), rng)
            hand.draw(choice) if hand.options.draw else hand.act(choice)
    return hand


def match(terms):
    """Return big blinds per 100, and half the 95% interval. Each deal is played from every seat."""
    player, opponent, seats, game, deals = terms
    rng, results = Random(1), []
    for _ in range(deals):
        seed, won = rng.randbytes(8), 0
        for seat in range(1, seats + 1):
            strategies = [PLAYERS[player if n == seat else opponent] for n in range(1, seats + 1)]
            hand = play(strategies, game, seed, rng)
            won += hand.result.stacks[seat] - hand.starting_stacks[seat]
        results.append(100 * won / BIG_BLIND / seats)
    return fmean(results), 1.96 * stdev(results) / deals**0.5


def frequencies(hands):
    """Return the percentage of each kind of chance that six `textbook` players take."""
    chances, taken, rng = Counter(), Counter(), Random(1)

    def observed(view, rng):
        action, spot = textbook(view, rng), None
        if not view.board:
            if view.seat > 2 and all(acted.move == "fold" for acted in view.actions):
                spot = list(ENTRY_TARGETS)[view.seat - 3]
        elif not view.options.call and view.street < poker.Street.RIVER:
            last_street = [a for a in view.actions if a.street == view.street - 1]
            bettors = [a.seat for a in last_street if a.move in ("bet", "raise")]
            spot = "bluff" if bettors[-1:] != [view.seat] else None
        chances[spot] += 1
        taken[spot] += action.move in ("call", "raise")
        return action

    for _ in range(hands):
        play([observed] * 6, "no-limit", rng.randbytes(8), rng)
    return {spot: 100 * taken[spot] / chances[spot] for spot in (*ENTRY_TARGETS, "bluff")}


def costs():
    """Return microseconds for an engine action, a `textbook` decision and an `equity` one."""
    rng, views = Random(1), []

    def recorded(view, rng):
        views.append(view)
        return textbook(view, rng)

    seeds = [rng.randbytes(8) for _ in range(3000)]
    hands = [play([recorded] * 6, "no-limit", seed, rng) for seed in seeds]

    def engine():
        spent = 0
        for seed, old in zip(seeds, hands, strict=True):
            deck = poker.shuffled_deck(seed)
            hand = poker.Hand(old.variant, old.stakes, old.starting_stacks, old.positions, deck)
            for action in [poker.Action(acted.move, acted.amount) for acted in old.actions]:
                while hand.actor is None:
                    hand.advance()
                started = time.perf_counter()
                hand.act(action)
                spent += time.perf_counter() - started
        return spent / len(views)

    def decisions(strategy, views):
        started = time.perf_counter()
        for view in views:
            strategy(view, rng)
        return (time.perf_counter() - started) / len(views)

    rounds = [
        (engine(), decisions(textbook, views), decisions(PLAYERS["equity"], views[:100]))
        for _ in range(5)
    ]
    return [1e6 * median(figures) for figures in zip(*rounds, strict=True)]


def decision_seconds(game, seats, count=150):
    """Return the CPU time of `equity` decisions at a table where it alternates with `caller`."""
    rng, seconds = Random(1), []

    def timed(view, rng):
        started = time.process_time()
        choice = PLAYERS["equity"](view, rng)
        seconds.append(time.process_time() - started)
        return choice

    while len(seconds) < count:
        play([(timed, PLAYERS["caller"])[n % 2] for n in range(seats)], game, rng.randbytes(8), rng)
    return seconds


def variant_cost(name):
    """Return the mean and 99th percentile of a decision's CPU time, at 2 and the most seats."""
    seconds = decision_seconds(name, 2) + decision_seconds(name, VARIANTS[name].max_seats)
    return fmean(seconds), quantiles(seconds, n=100)[-1]


def measure_variants(names, report):
    variant_cost("nlhe")  # The first decisions load tables.
    for name in names:
        (usual, _), (mean, slow) = variant_cost("nlhe"), variant_cost(name)
        line = f"{name}: {1000 * mean:.1f} ms, 99% within {1000 * slow:.0f} ms"
        line += f"; {mean / usual:.1f} times nlhe (target: {COST_LIMIT} at most)"
        report(line, mean <= COST_LIMIT * usual)
        deals = VARIANT_DEALS[VARIANTS[name].betting]
        for opponent in ("caller", "random"):
            rate, margin = match(("equity", opponent, 2, name, deals))
            line = f"  equity v {opponent}, {2 * deals:,} hands"
            report(f"{line}: {rate:+.0f} +/- {margin:.0f} big blinds per 100", rate > margin)


def measure_strategies(report):
    action, decision, sampled = costs()
    report(
        f"Engine action {action:.1f} us; textbook {decision:.1f} us (target: 5 actions at most)",
        decision <= 5 * action,
    )
    print(f"An equity decision takes {sampled / 1000:.1f} ms")
    with ProcessPoolExecutor(2) as pool:
        counting = pool.submit(frequencies, 100_000)
        for terms, (rate, margin) in zip(
            MATCHES + EXPLOITS, pool.map(match, MATCHES + EXPLOITS), strict=True
        ):
            player, opponent, seats, game, deals = terms
            line = f"{player} v {opponent}, {seats} seats, {game}, {deals * seats:,} hands"
            is_met = rate + margin < EXPLOIT_LIMIT if terms in EXPLOITS else rate > margin
            report(f"{line}: {rate:+.0f} +/- {margin:.0f} big blinds per 100", is_met)
        for spot, rate in counting.result().items():
            target = ENTRY_TARGETS.get(spot, 10)
            report(f"{spot} {rate:.1f}% (target: {target}%)", abs(rate - target) <= 1)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--variants", nargs="*", choices=VARIANTS)
    names, verdicts = parser.parse_args().variants, []

    def report(line, is_met):
        verdicts.append(is_met)
        print(line if is_met else f"{line}  MISSED", flush=True)

    if names is None:
        measure_strategies(report)
    measure_variants(names or VARIANTS, report)
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
