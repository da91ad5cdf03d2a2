"""This player estimates its equity against likely ranges, and takes the best expected value."""

from random import Random

from merlion.npc.equity.sampling import sample_showdowns
from merlion.npc.equity.values import best_action
from merlion.poker import Action, SeatView


def equity(view: SeatView, rng: Random) -> Action:
    return best_action(view, sample_showdowns(view, rng))
