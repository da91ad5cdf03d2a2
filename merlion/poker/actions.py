"""This module defines what a player may do, and what they choose."""

from enum import IntEnum

from msgspec import Struct

from merlion.poker.moves import Move as Move
from merlion.poker.moves import legal_move


class Street(IntEnum):
    """This is a round of betting, counted from 0 in any variant.

    Only stud has a fifth, `SEVENTH_STREET`. It is no member, since programs count the members.
    """

    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    @classmethod
    def _missing_(cls, value: object) -> "Street | None":
        return SEVENTH_STREET if value == SEVENTH_STREET else None

    def __reduce_ex__(self, protocol: object) -> tuple[object, ...]:
        return Street, (self.value,)


SEVENTH_STREET: Street = int.__new__(Street, len(Street))
SEVENTH_STREET._name_, SEVENTH_STREET._value_ = "SEVENTH_STREET", len(Street)
STREETS: tuple[Street, ...] = (*Street, SEVENTH_STREET)


class Action(Struct, frozen=True, gc=False):
    """This is a player's choice. For a bet or raise, `amount` is their total for the street."""

    move: Move
    amount: int = 0


FOLD = Action(Move.FOLD)
CHECK = Action(Move.CHECK)
CALL = Action(Move.CALL)
_RAISE = Move.RAISE


def raise_to(amount: int) -> Action:
    """Bet or raise, to a total of `amount` on this street."""
    return Action(_RAISE, amount)


class IllegalAction(Exception):
    """This is raised for an action that the rules forbid. The hand is as it was."""


class Options(Struct, frozen=True, gc=False):
    """These are the choices of the player to act.

    `call` is the chips that calling adds, and 0 where a check is free. `raise_range` holds the
    least and the most total for a bet or raise. `price` is the total that others have set for this
    street, and `all_in` the total that would take the player's last chip.

    A fold is always accepted, but if the player `is_bring_in`, it posts that as a call does. At a
    draw, `draw` is the most cards that they may swap, and any action stands pat.
    """

    call: int
    raise_range: tuple[int, int] | None
    price: int
    all_in: int
    is_bring_in: bool = False
    draw: int = 0

    def judge(self, action: Action) -> Move:
        """Return the move that `action` amounts to. Raises IllegalAction if it is not on offer."""
        if self.draw:
            return Move.CHECK
        call, least, most, price = map(int, (self.call, *(self.raise_range or (0, 0)), self.price))
        move = legal_move(action.move, action.amount, call, least, most, price, self.is_bring_in)
        if move is None:
            raise self.refusal(action)
        return move

    def refusal(self, action: Action) -> IllegalAction:
        """Return the error for an action that is not on offer, which says what is."""
        if action.move == Move.CHECK:
            attempt = "check"
        elif self.raise_range is None:
            attempt = "raise" if self.price else "bet"
        elif isinstance(action.amount, int | float):
            attempt = f"{self._raise_words} {action.amount:,}"
        else:
            attempt = f"{self._raise_words} {action.amount!r}"
        return IllegalAction(f"You cannot {attempt}. You may {self.describe()}.")

    def shove(self) -> Action:
        """Return what "all in" means here: every chip, or a call where raising is closed."""
        return raise_to(self.all_in) if self.raise_range else CALL

    def clipped_raise(self, amount: float) -> Action:
        """Return the legal bet or raise nearest to `amount`, or a call where raising is closed."""
        if self.raise_range is None:
            return CALL
        least, most = self.raise_range
        return raise_to(round(max(least, min(amount, most))))

    def describe(self) -> str:
        if self.draw:
            return f"draw up to {self.draw} cards, or stand pat"
        if self.is_bring_in:
            complete = f", or raise to {self.raise_range[0]:,}" if self.raise_range else ""
            return f"call {self.call:,} to bring it in{complete}"
        passive = f"call {self.call:,}" if self.call else "check"
        if self.raise_range is None:
            return f"fold or {passive}"
        least, most = self.raise_range
        span = f"{least:,}" if least == most else f"between {least:,} and {most:,}"
        return f"fold, {passive}, or {self._raise_words} {span}"

    @property
    def _raise_words(self) -> str:
        return "raise to" if self.price else "bet"
