"""This bot deals the hand out to estimate its chance of winning, and sets that against the price.

merlion match --duplicate bots/pot_odds.py npc:textbook
merlion bot bots/pot_odds.py main sng
"""

from random import Random

from merlion.client import CALL, FOLD, Action, Bot, View
from merlion.poker import shuffled_deck

TRIALS = 60


def chance_of_winning(view: View) -> float:
    """Estimate the chance of beating random cards, with no draws and no low half of the pot.

    The seed is what the seat sees, so like hands are played alike.
    """
    rng = Random("".join(view.cards + view.board))
    variant, live = view.variant, sum(not player.folded for player in view.players)
    deck = shuffled_deck(b"", cards=variant.deck_for(len(view.players)))
    unseen = [card for card in deck if card not in view.cards + view.board]
    size = len(view.cards) + sum(each.down + each.up for each in variant.rounds[view.street + 1 :])
    size = min(size, len(deck) // live)  # A full stud table has too few cards to go round.
    to_deal = live * size - len(view.cards) + max(0, variant.board_cards - len(view.board))
    wins = 0.0
    for _ in range(TRIALS):
        cards = view.cards + tuple(rng.sample(unseen, to_deal))
        board = view.board + cards[live * size :]
        own, *rest = (variant.strength(cards[n * size :][:size], board) for n in range(live))
        wins += 1 if own > max(rest) else 0.5 if own == max(rest) else 0
    return wins / TRIALS


class PotOdds(Bot):
    """This bot raises strong hands, and calls when the pot odds are good enough."""

    def act(self, view: View) -> Action:
        options, chance = view.options, chance_of_winning(view)
        if chance > (0.85 if options.call else 0.65):
            return options.clipped_raise(options.price + view.pot * 2 // 3)
        return CALL if chance >= options.call / (view.pot + options.call) else FOLD
