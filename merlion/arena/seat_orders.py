"""This module chooses the seat orders in which a duplicate match plays each deal."""

from functools import cache


@cache
def seat_orders(players: int) -> tuple[tuple[int, ...], ...]:
    """Return orders that give each player each seat, beside each neighbour, equally often.

    An order lists the players by seat. The first is that of the command line, and up to four
    players every possible order is there.

    A Williams design balances neighbours along a row, but a table is round, and the two ends of a
    row would meet too often. So the design seats all but player 0, who closes the circle, and each
    circle is then turned through the seats.
    """
    circles = [(0, *(player + 1 for player in row)) for row in _williams_design(players - 1)]
    return tuple(circle[-turn:] + circle[:-turn] for circle in circles for turn in range(players))


def _williams_design(size: int) -> list[tuple[int, ...]]:
    """Return rows in which each number has each place, and follows each other, equally often."""
    zigzag = [(-place // 2 if place % 2 == 0 else place // 2 + 1) % size for place in range(size)]
    # Numbered by their places in the zigzag, so that the first row is in order.
    rows = [tuple(zigzag.index((z + shift) % size) for z in zigzag) for shift in range(size)]
    return rows + [row[::-1] for row in rows] if size % 2 and size > 1 else rows
