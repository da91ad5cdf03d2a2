"""A record holds all that there is to know about a finished hand, hidden cards included.

These classes are the stored format: a later release must still read what this one writes. Add a
field only with a default, and rename none.
"""

from typing import NamedTuple

from msgspec import Struct

from merlion.poker import Move, PostKind, Street
from merlion.poker.cards import Cards


class RecordedPost(NamedTuple):
    """This is a blind or an ante that a seat paid."""

    seat: int
    kind: PostKind
    amount: int


class RecordedAction(NamedTuple):
    """This is a betting action. `amount` is the street's total after putting in `added`."""

    street: Street
    seat: int
    move: Move
    amount: int
    added: int


class RecordedShare(NamedTuple):
    """These are chips that go to one seat."""

    seat: int
    amount: int


class RecordedPot(NamedTuple):
    """This is a pot and its winners, with their `strength` where hands were compared."""

    amount: int
    winners: tuple[RecordedShare, ...]
    strength: int | None


class RecordedSeat(Struct, frozen=True, kw_only=True):
    """This is a seat that was dealt in.

    `player` is None where the house owns the chips. `npc` is as the table showed it.
    """

    seat: int
    name: str
    player: int | None
    npc: bool
    cards: Cards
    starting_stack: int
    finishing_stack: int


class HandRecord(Struct, frozen=True, kw_only=True):
    """This is a finished hand.

    `seats` run from the button's left, and `shown` is in the order of showing.

    Without `bet_sizes`, they are one and two big blinds. Only a tournament's hand has a `level`.
    """

    id: str
    game: str
    run: int
    table: str
    table_size: int
    started_at: float
    finished_at: float
    variant: str
    blinds: tuple[int, int]
    ante: int
    big_blind_ante: bool
    button: int
    small_blind_seat: int
    big_blind_seat: int
    seats: tuple[RecordedSeat, ...]
    posts: tuple[RecordedPost, ...]
    actions: tuple[RecordedAction, ...]
    board: Cards
    shown: tuple[int, ...]
    returned: RecordedShare | None
    pots: tuple[RecordedPot, ...]
    bet_sizes: tuple[int, int] | None = None
    level: int | None = None
    entry: int = 0
    competition: bool = False

    @property
    def positions(self) -> tuple[int, int, int]:
        return self.button, self.small_blind_seat, self.big_blind_seat
