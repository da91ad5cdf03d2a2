"""Seatings with named seats: player "B3" sits in seat 3 of table B, which is table 2."""

from merlion.games.tournament.balancing.seating import SeatedPlayer, Seating, TableView
from merlion.poker import Positions

LETTERS = " ABCDEFGH"


def table(letter, seats, big_blind=1, stacks=1000, is_in_hand=False):
    """`seats` is a string such as "1245". `stacks` is one for all, or a list."""
    stacks = stacks if isinstance(stacks, list) else [stacks] * len(seats)
    sitters = {
        int(s): SeatedPlayer(letter + s, stack) for s, stack in zip(seats, stacks, strict=True)
    }
    positions = Positions(big_blind - 2, big_blind - 1, big_blind)
    return TableView(LETTERS.index(letter), sitters, positions, is_in_hand)


def seating(*tables, seats=9, average_stack=1000, **keys):
    next_table = max((t.number for t in tables), default=0) + 1
    return Seating(
        seats=seats, tables=tables, next_table=next_table, average_stack=average_stack, **keys
    )


def places(moves):
    """Where each mover goes: "C4", or "wait"."""
    return {m.name: f"{LETTERS[m.table]}{m.seat}" if m.table else "wait" for m in moves}


def tables_of(moves):
    return {name: place if place == "wait" else place[0] for name, place in places(moves).items()}


def sizes_after(before, moves):
    at = {sitter.name: t.number for t in before.tables for sitter in t.sitters.values()}
    numbers = list(filter(None, (at | {move.name: move.table for move in moves}).values()))
    return [numbers.count(number) for number in sorted(set(numbers))]
