"""A full table whose stacks are reset for each hand is dealt here, in a room or in a match."""

from collections.abc import Sequence

from merlion.poker.positions import clockwise_from, positions_for
from merlion.table.messages import Deal


def deal_with_fresh_stacks(stacks: Sequence[int], number: int, seed: bytes | None = None) -> Deal:
    """Return the order for hand `number`, which places the button. `stacks` run from its left."""
    seats = clockwise_from(number % len(stacks), range(1, len(stacks) + 1))
    big_blind = seats[0] if len(seats) == 2 else seats[1]
    return Deal(positions_for(big_blind, seats), tuple(seats), tuple(stacks), seed)
