"""This player estimates its equity against likely ranges, and takes the best expected value."""

from random import Random

from merlion.npc.equity.sampling import best_cards_to_keep, sample_showdowns
from merlion.npc.equity.values import best_action
from merlion.poker import Action, SeatView
from merlion.poker.cards import Cards


def equity(view: SeatView, rng: Random) -> Action:
    return best_action(view, sample_showdowns(view, rng))


def draw_by_equity(view: SeatView, rng: Random) -> Cards:
    kept = best_cards_to_keep(view, rng)
    return tuple(card for card in view.cards if card not in kept)
