"""This module chooses the opponents that a decision's showdowns are dealt against.

Most players who have yet to enter the pot will fold. Dealing them all in, without counting the
chips that they would add, makes even the best starting hand look like a fold at a full table.
"""

from typing import NamedTuple

from merlion.npc.equity.ranges import Read, has_chosen_to_play, read_of, read_of_best
from merlion.npc.equity.showdowns import rivals_of
from merlion.npc.textbook.table_reading import AGGRESSIVE_MOVES
from merlion.poker import PlayerView, SeatView, Street

_EQUITY_KEPT_PER_PLAYER = 0.975


class Opponent(NamedTuple):
    """This is one imagined hand at a showdown. Any one of `players` may hold it."""

    players: list[PlayerView]
    read: Read


def opponents_of(view: SeatView) -> list[Opponent]:
    """Return the players in the pot, and one more who stands for all those yet to enter it."""
    waiting = yet_to_enter(view)
    opponents = [Opponent([p], read_of(view, p.seat)) for p in rivals_of(view) if p not in waiting]
    if waiting:
        opponents.append(Opponent(waiting, read_of_best(view, len(waiting))))
    return opponents


def equity_kept(view: SeatView) -> float:
    """Return the part of a sampled equity that counts, since those not dealt in may yet play.

    A raise drives them out.
    """
    if any(acted.move in AGGRESSIVE_MOVES for acted in view.actions):
        return 1.0
    left_out = max(0, len(yet_to_enter(view)) - 1)
    return _EQUITY_KEPT_PER_PLAYER**left_out


def yet_to_enter(view: SeatView) -> list[PlayerView]:
    """Return the rivals with only forced bets in, when we face a bet in the first round."""
    if view.street != Street.PREFLOP or not view.options.call:
        return []
    return [p for p in rivals_of(view) if p.stack and not has_chosen_to_play(view, p.seat)]
