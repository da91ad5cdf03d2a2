"""This package reads the Poker Hand History format (PHH)."""

from collections.abc import Iterable, Iterator

from merlion.history.phh.fields import parse_hand
from merlion.history.phh.tables import read_hands
from merlion.history.replay import BadHand, Outcome, replay

__all__ = ["BadHand", "parse_hand", "read_hands", "replay_phh"]


def replay_phh(lines: Iterable[str]) -> Iterator[tuple[str, Outcome | BadHand]]:
    """Yield each hand's name, with how it ends or why it cannot be played."""
    for name, fields in read_hands(lines):
        try:
            yield name, fields if isinstance(fields, BadHand) else replay(parse_hand(fields))
        except BadHand as error:
            yield name, error
