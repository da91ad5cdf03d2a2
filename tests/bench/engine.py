"""Hands per second of the engine against PokerKit, on one workload in one run.

Six seats, 100 big blinds, a fresh deal each hand. A player folds 30% of the time when facing a
bet, makes the least raise 15% of the time, and otherwise checks or calls.
"""

import os
import random
import statistics
import sys
import time
import warnings

from pokerkit import Automation, NoLimitTexasHoldem

from merlion import poker

TARGET = 30
ROUNDS = 7
FOLDS, RAISES = 0.30, 0.15
SEATS, STACK, BLINDS = 6, 10_000, (50, 100)


def play_merlion(hands, rng):
    variant, stakes = poker.NoLimitHoldem(), poker.Stakes(*BLINDS)
    stacks = dict.fromkeys(range(1, SEATS + 1), STACK)
    positions = poker.Positions(button=SEATS, small_blind=1, big_blind=2)
    actions = 0
    for _ in range(hands):
        deck = poker.shuffled_deck(os.urandom(32), variant.cards_needed(SEATS))
        hand = poker.Hand(variant, stakes, stacks, positions, deck)
        while hand.result is None:
            options = hand.options
            if options is None:
                hand.advance()
                continue
            actions += 1
            roll = rng.random()
            if roll < FOLDS and options.call:
                hand.act(poker.FOLD)
            elif roll > 1 - RAISES and options.raise_range:
                hand.act(poker.raise_to(options.raise_range[0]))
            else:
                hand.act(poker.CALL)
    return actions


def play_pokerkit(hands, rng):
    game = NoLimitTexasHoldem(tuple(Automation), True, 0, BLINDS, BLINDS[1])
    actions = 0
    for _ in range(hands):
        state = game(STACK, SEATS)
        while state.status:
            actions += 1
            roll = rng.random()
            if roll < FOLDS and state.checking_or_calling_amount:
                state.fold()
            elif roll > 1 - RAISES and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            else:
                state.check_or_call()
    return actions


def measure(play, hands, seed):
    """Hands per second of CPU time, and actions per hand."""
    started = time.process_time()
    actions = play(hands, random.Random(seed))
    return hands / (time.process_time() - started), actions / hands


def main():
    warnings.simplefilter("ignore")
    # Rounds alternate, so that a busy machine slows both sides alike.
    rounds = [
        (measure(play_merlion, 5000, seed), measure(play_pokerkit, 150, seed))
        for seed in range(ROUNDS)
    ]
    for name, results in zip(("Merlion", "PokerKit"), zip(*rounds, strict=True), strict=True):
        rate, actions = map(statistics.median, zip(*results, strict=True))
        print(f"{name:<9}{rate:>8,.0f} hands/s  {actions:.1f} actions a hand")
    ratio = statistics.median(ours[0] / theirs[0] for ours, theirs in rounds)
    print(f"Ratio    {ratio:>8.1f} (target: {TARGET} or more)")
    return 0 if ratio >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
