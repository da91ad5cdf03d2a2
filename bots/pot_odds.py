"""This bot deals the hand out to estimate its chance of winning, and sets that against the price.

merlion match --duplicate bots/pot_odds.py npc:textbook
merlion bot bots/pot_odds.py main sng
"""

from random import Random

from merlion.client import CALL, FOLD, Action, Bot, View
from merlion.poker import shuffled_deck

TRIALS = 60


def chance_of_winning(view: View) -> float:
    """Estimate the chance of beating random cards.

    The seed is what the seat sees, so like hands are played alike.
    """
    rng = Random("".join(view.cards + view.board))
    unseen = [card for card in shuffled_deck(b"") if card not in view.cards + view.board]
    rivals = sum(not player.folded for player in view.players) - 1
    size, strength = len(view.cards), view.variant.strength
    wins = 0.0
    for _ in range(TRIALS):
        cards = tuple(rng.sample(unseen, rivals * size + 5 - len(view.board)))
        board = view.board + cards[rivals * size :]
        best = max(strength(cards[n * size : (n + 1) * size], board) for n in range(rivals))
        own = strength(view.cards, board)
        wins += 1 if own > best else 0.5 if own == best else 0
    return wins / TRIALS


class PotOdds(Bot):
    """This bot raises strong hands, and calls when the pot odds are good enough."""

    def act(self, view: View) -> Action:
        options, chance = view.options, chance_of_winning(view)
        if chance > (0.85 if options.call else 0.65):
            return options.clipped_raise(options.price + view.pot * 2 // 3)
        return CALL if chance >= options.call / (view.pot + options.call) else FOLD
