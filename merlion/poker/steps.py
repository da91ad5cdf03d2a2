"""These are the things that happen in a hand. Everyone at the table may know them.

Records made on every action are structs, which build ten times as fast as frozen attrs classes.
"""

from enum import StrEnum

from msgspec import Struct

from merlion.poker.actions import Move, Street
from merlion.poker.cards import Cards


class PostKind(StrEnum):
    ANTE = "ante"
    SMALL_BLIND = "small_blind"
    BIG_BLIND = "big_blind"


class Posted(Struct, frozen=True):
    """This is a blind or an ante that a seat has paid."""

    seat: int
    kind: PostKind
    amount: int


class Acted(Struct, frozen=True):
    """This is a betting action.

    `amount` is the seat's total for the street after the move, which put in `added`.
    """

    street: Street
    seat: int
    move: Move
    amount: int
    added: int


class Dealt(Struct, frozen=True):
    """This is a new street. `board` is the whole board."""

    board: Cards


class Shown(Struct, frozen=True):
    """This is a seat's hole cards, turned face up."""

    seat: int
    cards: Cards


class Mucked(Struct, frozen=True):
    """This is a seat giving up its cards unseen at the showdown."""

    seat: int


class Share(Struct, frozen=True):
    seat: int
    amount: int


class Pot(Struct, frozen=True):
    """This is a pot and its winners.

    `strength` is that of the winning hand, where hands were compared.
    """

    amount: int
    winners: tuple[Share, ...]
    strength: int | None


class Result(Struct, frozen=True):
    """This gives the uncalled bet, the pots from the main pot up, and each seat's final stack."""

    returned: Share | None
    pots: tuple[Pot, ...]
    stacks: dict[int, int]
