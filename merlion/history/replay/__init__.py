"""This package plays recorded hands through the engine that the tables use, and checks results."""

from merlion.history.replay.outcome import Outcome, outcome_of
from merlion.history.replay.play import play
from merlion.history.replay.script import BadHand, HandScript

__all__ = ["BadHand", "Outcome", "replay"]


def replay(script: HandScript) -> Outcome:
    """Play a hand, and compare its end with its file's. Raises BadHand if it cannot be played."""
    return outcome_of(play(script), script.recorded, script.units)
