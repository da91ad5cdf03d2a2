"""This module chooses an NPC's discards."""

from random import Random

from merlion.poker import SeatView
from merlion.poker.cards import Cards


def stand_pat(view: SeatView, rng: Random) -> Cards:
    return ()


def draw_at_random(view: SeatView, rng: Random) -> Cards:
    return tuple(rng.sample(view.cards, rng.randint(0, view.options.draw)))
