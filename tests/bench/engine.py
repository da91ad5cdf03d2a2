"""Hands per second of the engine against its peers, on one workload in one run.

Six seats, 100 big blinds, a fresh deal each hand. A player folds 30% of the time when facing a
bet, makes the least raise 15% of the time, and otherwise checks or calls. RLCard is left out
unless it is installed.
"""

import os
import random
import statistics
import sys
import time
import warnings
from importlib.util import find_spec

from pokerkit import Automation, NoLimitTexasHoldem

from merlion import poker
from merlion.poker.build import IS_COMPILED

# The peer that each build is held to, and how many times its speed is the target.
PEER, TARGET = ("OpenSpiel", 1) if IS_COMPILED else ("PokerKit", 30)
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


def play_rlcard(hands, rng):
    """Play RLCard's game without encoding observations. Its least raise is half the pot."""
    from rlcard.games.nolimitholdem.game import Action, NolimitholdemGame

    game = NolimitholdemGame()
    game.configure({"game_num_players": SEATS, "chips_for_each": 200, "dealer_id": 0})
    actions = 0
    for _ in range(hands):
        state, _ = game.init_game()
        while not game.is_over():
            actions += 1
            roll = rng.random()
            if roll < FOLDS and state["my_chips"] < max(state["all_chips"]):
                state, _ = game.step(Action.FOLD)
            elif roll > 1 - RAISES and Action.RAISE_HALF_POT in state["legal_actions"]:
                state, _ = game.step(Action.RAISE_HALF_POT)
            else:
                state, _ = game.step(Action.CHECK_CALL)
        game.get_payoffs()
    return actions


def play_openspiel(hands, rng):
    """Play OpenSpiel with half-pot raises, as listing every raise would take most of its time."""
    import pyspiel

    fold, call, half_pot = 0, 1, 4
    game = pyspiel.load_game(
        "universal_poker(betting=nolimit,bettingAbstraction=fchpa,numPlayers=6,numRounds=4,"
        f"blind=50 100 0 0 0 0,firstPlayer=3 1 1 1,stack={' '.join([str(STACK)] * SEATS)},"
        "numSuits=4,numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1)"
    )
    actions = 0
    for _ in range(hands):
        state, deck = game.new_initial_state(), rng.sample(range(52), 2 * SEATS + 5)
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(deck.pop())
                continue
            actions += 1
            roll, legal = rng.random(), state.legal_actions()
            if roll < FOLDS and fold in legal:
                state.apply_action(fold)
            else:
                state.apply_action(half_pot if roll > 1 - RAISES and half_pot in legal else call)
        state.returns()
    return actions


# Each has its module, its way to play, and the hands in a round.
ENGINES = {
    "Merlion": ("merlion", play_merlion, 5000),
    "PokerKit": ("pokerkit", play_pokerkit, 150),
    "RLCard": ("rlcard", play_rlcard, 1000),
    "OpenSpiel": ("pyspiel", play_openspiel, 5000),
}


def measure(play, hands, seed):
    """Return hands per second of CPU time, and actions per hand."""
    started = time.process_time()
    actions = play(hands, random.Random(seed))
    return hands / (time.process_time() - started), actions / hands


def main():
    warnings.simplefilter("ignore")
    engines = {name: row[1:] for name, row in ENGINES.items() if find_spec(row[0])}
    for play, _ in engines.values():
        play(1, random.Random(0))  # So that no import is timed.
    # Rounds alternate, so that a busy machine slows all alike.
    rounds = [{name: measure(*engines[name], seed) for name in engines} for seed in range(ROUNDS)]
    for name in engines:
        rate, actions = map(statistics.median, zip(*(row[name] for row in rounds), strict=True))
        print(f"{name:<10}{rate:>7,.0f} hands/s  {actions:.1f} actions a hand")
    ratio = statistics.median(row["Merlion"][0] / row[PEER][0] for row in rounds)
    build = "Compiled" if IS_COMPILED else "As plain Python"
    print(f"{build}, Merlion plays {ratio:.2f} times as fast as {PEER}. The target is {TARGET}.")
    return 0 if ratio >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
