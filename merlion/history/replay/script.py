"""A script is a recorded hand, ready to be played: its set-up, its steps and its result."""

from collections.abc import Sequence
from typing import TypeAlias

from attrs import frozen

from merlion.history.replay.units import Amount, Units
from merlion.poker import Mucked, Positions, Posted, Shown, Stakes, Variant
from merlion.poker.cards import Cards


class BadHand(Exception):
    """This is raised when a recorded hand is malformed, or breaks the rules."""


@frozen
class DealHole:
    """This step deals a seat cards of its own, face down or face up."""

    seat: int
    cards: Cards


@frozen
class DealBoard:
    """This step deals new cards to the board."""

    cards: Cards


@frozen
class Discard:
    """This step is a seat's turn at a draw. With no cards, it stands pat."""

    seat: int
    cards: Cards


@frozen
class Fold:
    """This step folds."""

    seat: int


@frozen
class Call:
    """This step checks or calls. With `is_bring_in`, it can only post stud's bring-in."""

    seat: int
    is_bring_in: bool = False


@frozen
class Raise:
    """This step bets or raises to a total for the street, in the file's units."""

    seat: int
    amount: Amount


# A `Shown` with no cards shows what the seat was dealt.
Step: TypeAlias = DealHole | DealBoard | Discard | Fold | Call | Raise | Shown | Mucked


@frozen
class RecordedResult:
    """This is what a file says of a hand's end, in its own units, from p1 on.

    A stack is None where it is unknown. `winnings` are what each took from the pots, after rake.
    """

    starting_stacks: Sequence[Amount | None]
    finishing_stacks: Sequence[Amount | None] | None = None
    winnings: Sequence[Amount] | None = None


@frozen(kw_only=True)
class HandScript:
    """This is a hand as a file gives it. Player p1 is seat 1, and so on.

    `stakes`, `stacks` and `posts` are in the engine's chips. Each step comes with its text in the
    file. `second_board` is the whole of it, if the hand was run twice.
    """

    variant: Variant
    stakes: Stakes
    positions: Positions
    stacks: dict[int, int]
    posts: list[Posted]
    steps: list[tuple[str, Step]]
    second_board: Cards
    competition: bool
    units: Units
    recorded: RecordedResult
