"""A record holds all that there is to know about a finished hand, hidden cards included.

These classes are the stored format: a later release must still read what this one writes. Add a
field only with a default, and rename none.
"""

from typing import NamedTuple

from msgspec import Struct

from merlion.poker import Drew, Move, PostKind, Street, Variant, variant_named
from merlion.poker.cards import Cards
from merlion.poker.variants.custom import Definition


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


class RecordedDraw(NamedTuple):
    """This is a draw, before the betting of `street`."""

    street: Street
    seat: int
    discards: Cards
    drawn: Cards


class RecordedPart(NamedTuple):
    """This is the part of a pot that went to the high or the low hand, on board 1 or 2."""

    amount: int
    winners: tuple[RecordedShare, ...]
    strength: int
    is_low: bool
    board: int


class RecordedPot(NamedTuple):
    """This is a pot and its winners, with their `strength` where hands were compared."""

    amount: int
    winners: tuple[RecordedShare, ...]
    strength: int | None
    parts: tuple[RecordedPart, ...] = ()


class RecordedSeat(Struct, frozen=True, kw_only=True):
    """This is a seat that was dealt in.

    `player` is None where the house owns the chips. `npc` is as the table showed it. `cards` are
    those that it held last.
    """

    seat: int
    name: str
    player: int | None
    npc: bool
    cards: Cards
    starting_stack: int
    finishing_stack: int


class HandRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """This is a finished hand.

    `seats` run from the button's left, and `shown` is in the order of showing.

    Without `bet_sizes`, they are one and two big blinds. Only a tournament's hand has a `level`.
    `last_street` is given where the board does not tell it.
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
    bring_in: int = 0
    bomb_pot: bool = False
    second_board: Cards = ()
    draws: tuple[RecordedDraw, ...] = ()
    last_street: Street | None = None
    definition: Definition | None = None
    own_chips: bool = False

    @property
    def rules(self) -> Variant:
        return variant_named(self.variant, definition=self.definition)

    @property
    def street(self) -> Street:
        """This is the last street that was dealt."""
        if self.last_street is None:
            return Street(max(0, len(self.board) - 2))
        return self.last_street

    @property
    def bring_in_action(self) -> RecordedAction | None:
        """This is the call that posted stud's bring-in, unless its player completed instead."""
        is_posted = self.bring_in and self.actions and self.actions[0].move == Move.CALL
        return self.actions[0] if is_posted else None

    @property
    def all_draws(self) -> list[Drew]:
        return [Drew(d.street, d.seat, len(d.drawn), d.discards, d.drawn) for d in self.draws]

    @property
    def positions(self) -> tuple[int, int, int]:
        return self.button, self.small_blind_seat, self.big_blind_seat
