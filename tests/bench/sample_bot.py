"""Plays as the ACPC sample player does: fold 6, call 47 and raise 47, where each is legal."""

from random import random

from merlion.client import CALL, FOLD, Bot, raise_to


class Sample(Bot):
    """Picks each action at random, with the ACPC sample player's weights."""

    def act(self, view):
        options = view.options
        folds, raises = 6 if options.call else 0, 47 if options.raise_range else 0
        roll = random() * (folds + 47 + raises)
        if roll < raises:
            return raise_to(options.raise_range[0])
        return FOLD if roll < raises + folds else CALL
