"""Dealing at a full table whose stacks are reset each hand."""

from collections.abc import Sequence

from merlion.games.table import Table
from merlion.poker.positions import clockwise_from, positions_for


def deal_afresh(
    table: Table, stacks: Sequence[int], number: int, seed: bytes | None = None
) -> None:
    """The hand's `number` places the button. `stacks` go by position, from its left."""
    seats = clockwise_from(number % len(stacks), table.seats)
    for seat, stack in zip(seats, stacks, strict=True):
        table.seats[seat].stack = stack
    big_blind = seats[0] if len(seats) == 2 else seats[1]
    table.deal(positions_for(big_blind, seats), seats, seed)
