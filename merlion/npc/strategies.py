"""This module lists the strategies, by the names that a config uses."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from merlion.npc.equity import equity
from merlion.npc.textbook import textbook
from merlion.poker import CALL, FOLD, Action, SeatView, raise_to

Strategy: TypeAlias = Callable[[SeatView, Random], Action]


def caller(view: SeatView, rng: Random) -> Action:
    return CALL


def random_player(view: SeatView, rng: Random) -> Action:
    """Choose any legal move and size, except a fold when a check is free."""
    options = view.options
    choices = [CALL, FOLD] if options.call else [CALL]
    if options.raise_range:
        choices.append(raise_to(rng.randint(*options.raise_range)))
    return rng.choice(choices)


STRATEGIES: dict[str, Strategy] = {
    "textbook": textbook,
    "equity": equity,
    "caller": caller,
    "random": random_player,
}
HOLDEM_ONLY = frozenset({"textbook"})
FOLD_EARLY = frozenset({"textbook", "equity"})
