"""This module places the button and the blinds, and moves them by the dead button rule."""

from bisect import bisect
from collections.abc import Collection, Iterable

from attrs import field, frozen

from merlion.poker.whole_numbers import whole_number


@frozen
class Positions:
    """These are the seat numbers of the button and the blinds.

    The button and the small blind may be on seats that are not dealt in.
    """

    button: int = field(converter=whole_number)
    small_blind: int = field(converter=whole_number)
    big_blind: int = field(converter=whole_number)


def clockwise_from(seat: int, seats: Iterable[int]) -> list[int]:
    """Return `seats` in order from the left of `seat`, which comes last if it is among them."""
    ordered = sorted(seats)
    first = bisect(ordered, seat)
    return ordered[first:] + ordered[:first]


def is_between(start: int, seat: int, end: int) -> bool:
    """True if going clockwise from `start` passes `seat` before it reaches `end`."""
    return start < seat < end if start < end else seat > start or seat < end


def positions_for(big_blind: int, seats: Collection[int]) -> Positions:
    """Return the layout around a given big blind, with nothing dead."""
    others = clockwise_from(big_blind, seats)[:-1]
    return Positions(others[-2] if len(others) > 1 else others[-1], others[-1], big_blind)


def next_positions(
    last: Positions, ready: Collection[int], awaiting_big_blind: Collection[int] = ()
) -> tuple[Positions, set[int]]:
    """Return the next hand's positions, and the seats dealt in. It needs two seats in all.

    A seat in `awaiting_big_blind` is dealt in only as the big blind, or when there would
    otherwise be no game.
    """
    everyone = {*ready, *awaiting_big_blind}
    button, small_blind = last.small_blind, last.big_blind
    big_blind = clockwise_from(last.big_blind, everyone)[0]
    dealt = {big_blind, *(s for s in ready if not is_between(button, s, small_blind))}
    if len(dealt) > 2:
        return Positions(button, small_blind, big_blind), dealt
    if len(dealt) < 2:
        dealt = everyone
    return positions_for(big_blind, dealt), dealt
