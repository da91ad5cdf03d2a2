"""This module names the kinds of betting action, and holds the one check on a player's choice."""

from enum import StrEnum
from typing import Final


class Move(StrEnum):
    """This is a kind of betting action."""

    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"


# Plain Python reads a global several times as fast as a member of an enum.
_FOLD: Final = Move.FOLD
_CHECK: Final = Move.CHECK
_CALL: Final = Move.CALL


def legal_move(
    move: object, amount: object, call: int, least: int, most: int, price: int, is_bring_in: bool
) -> Move | None:
    """Return the move that a choice amounts to, or None if it is not on offer.

    The choice is an `Action`'s fields, and the rest are those of `Options`. Where raising is
    closed, `least` and `most` are 0.
    """
    if move is _CALL or move == _CALL:
        return _CALL if call else _CHECK
    if move is _FOLD or move == _FOLD:
        return _CALL if is_bring_in else _FOLD
    if move == _CHECK:
        return None if call else _CHECK
    if most and isinstance(amount, int) and type(amount) is not bool and least <= amount <= most:
        return Move.RAISE if price else Move.BET
    return None
