"""These are the things that happen in a hand. Everyone at the table may know them.

Records made on every action are structs, which build ten times as fast as frozen attrs classes.
"""

from enum import StrEnum

from msgspec import Struct

from merlion.poker.actions import Move, Street
from merlion.poker.cards import Cards


class PostKind(StrEnum):
    """This is a kind of forced bet. All but an ante count toward the first street's bets."""

    ANTE = "ante"
    SMALL_BLIND = "small_blind"
    BIG_BLIND = "big_blind"
    STRADDLE = "straddle"


class Posted(Struct, frozen=True, gc=False):
    """This is a blind, a straddle or an ante."""

    seat: int
    kind: PostKind
    amount: int


class Acted(Struct, frozen=True, gc=False):
    """This is a betting action.

    `amount` is the seat's total for the street after the move, which put in `added`.
    """

    street: Street
    seat: int
    move: Move
    amount: int
    added: int


class Drew(Struct, frozen=True):
    """This is a player's draw of `count` cards, before the betting of `street`.

    `discards` and `drawn` are empty for everyone but that player.
    """

    street: Street
    seat: int
    count: int
    discards: Cards = ()
    drawn: Cards = ()


class Dealt(Struct, frozen=True, gc=False):
    """This is a new street. `board` is the whole board, which is empty in stud and draw.

    When a hand is run twice, its last streets come again, each with the whole `second_board`.
    """

    board: Cards
    second_board: Cards = ()


class Shown(Struct, frozen=True, gc=False):
    """This is all of a seat's cards, turned face up."""

    seat: int
    cards: Cards


class Mucked(Struct, frozen=True, gc=False):
    """This is a seat giving up its cards unseen at the showdown."""

    seat: int


class Share(Struct, frozen=True, gc=False):
    """These are chips that go to one seat."""

    seat: int
    amount: int


class PotPart(Struct, frozen=True):
    """This is the part of a pot that went to the high or the low hand, on board 1 or 2."""

    amount: int
    winners: tuple[Share, ...]
    strength: int
    is_low: bool
    board: int


class Pot(Struct, frozen=True):
    """This is a pot and its winners.

    `strength` is that of the winning hand, where hands were compared. If the pot was halved for a
    low or a second board, it has `parts`, which `winners` adds up. `strength` is then the first's.
    """

    amount: int
    winners: tuple[Share, ...]
    strength: int | None
    parts: tuple[PotPart, ...] = ()


class Result(Struct, frozen=True):
    """This gives the uncalled bet, the pots from the main pot up, and each seat's final stack."""

    returned: Share | None
    pots: tuple[Pot, ...]
    stacks: dict[int, int]
