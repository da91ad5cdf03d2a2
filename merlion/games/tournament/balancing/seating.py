"""A policy is given a `Seating`, and returns a list of `SeatMove`.

A policy returns every move that the seating needs. `Tables` makes those whose players are not in
a hand. The others come back as `pending` at the next pass, so that a draw stands until it lands.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from attrs import Factory, field, frozen

from merlion.poker import Positions


class Reason(StrEnum):
    """This is why a player is moved, and is the topic of the notice that they get."""

    ENTRY = "entry"
    TABLE_BROKE = "table_broke"
    BALANCE = "balance"
    FINAL_TABLE = "final_table"


class SeatedPlayer(NamedTuple):
    """This is someone at a table. `waiting_since` is set if they have had no cards since a move."""

    name: str
    stack: int
    waiting_since: float | None = None


class WaitingPlayer(NamedTuple):
    """This is someone with no table. `reason` is why they have none."""

    name: str
    stack: int
    waiting_since: float = 0
    reason: Reason = Reason.ENTRY


class SeatMove(NamedTuple):
    """This moves a player to a seat, or with no `table` to the list. A new number opens a table."""

    name: str
    table: int | None
    seat: int | None
    reason: Reason


@frozen
class TableView:
    """This is one table, with the `positions` of its present or last hand, if it has had one."""

    number: int
    sitters: Mapping[int, SeatedPlayer]
    positions: Positions | None = None
    is_in_hand: bool = False
    largest_stack: int = field(
        init=False,
        default=Factory(
            lambda table: max((sitter.stack for sitter in table.sitters.values()), default=0),
            takes_self=True,
        ),
    )

    def empty_seats(self, size: int) -> list[int]:
        return [seat for seat in range(1, size + 1) if seat not in self.sitters]


@frozen(kw_only=True)
class Seating:
    """This is where everyone in a run sits or waits.

    `seats` is the most at a table. New tables are numbered from `next_table`.
    `now` is in seconds of play, so breaks do not count as waiting.

    `pending` gives the present table of each player whose move awaits the end of a hand.
    `awaiting` holds the tables that they were bound for, and `breaking` those due to close.
    """

    seats: int
    tables: tuple[TableView, ...]
    next_table: int
    average_stack: float
    now: float = 0
    waiting: tuple[WaitingPlayer, ...] = ()
    pending: Mapping[str, int] = Factory(dict)
    awaiting: frozenset[int] = frozenset()
    breaking: frozenset[int] = frozenset()

    @property
    def players(self) -> int:
        return sum([len(table.sitters) for table in self.tables]) + len(self.waiting)
