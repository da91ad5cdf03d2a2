"""Keeping a run across a restart.

A player's row is written with their entry fee, with each hand that they finish, and when they go
out. So the chips in the rows always add up, and no write grows with the field but the first. A
move is saved only with the next hand, and is made again if it is lost.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from merlion.games.occupants import restored_occupant, saved_identity
from merlion.games.seat import Autopilot, Seat
from merlion.games.tournament.field import Entrant
from merlion.games.tournament.hall_table import HallTable
from merlion.history.record import HandRecord
from merlion.history.saved import Progress, SavedPlayer, SavedTable

if TYPE_CHECKING:
    from merlion.games.tournament.run import Run


def saved_player(entrant: Entrant) -> SavedPlayer:
    seat = entrant.seat
    return replace(
        saved_identity(seat.occupant),
        stack=entrant.stack,
        entries=entrant.entries,
        exit=entrant.exit,
        table=entrant.table.number if entrant.table else None,
        seat=seat.number,
        bank_seconds=seat.bank_seconds,
        hold_seconds=seat.hold_seconds,
        is_away=seat.is_away,
        is_leaving=seat.is_leaving,
    )


def progress_of(run: "Run", players: Iterable[SavedPlayer] = ()) -> Progress:
    levels, breaks = run.director.levels, run.director.breaks
    clocks = replace(
        run.saved_state(),
        seconds_played=levels.seconds_played,
        level=levels.number,
        is_on_break=breaks.is_on,
        break_seconds=breaks.seconds_to_change,
    )
    return Progress(run.settings.id, run.number, clocks, tuple(players))


def after_hand(run: "Run", table: HallTable, record: HandRecord) -> Progress:
    players = (
        replace(
            saved_player(table.entrants[row.seat]),
            stack=row.finishing_stack,
            stack_before=row.starting_stack,
        )
        for row in record.seats
    )
    return replace(progress_of(run, players), tables=(SavedTable(table.number, record.positions),))


def restore_field(run: "Run", saved: Progress) -> dict[Entrant, SavedPlayer]:
    """Returns those who are still in."""
    still_in = {}
    for row in saved.players:
        occupant = restored_occupant(row, run.settings, run.post, run.rng)
        seat = Seat(0, occupant, row.stack, row.bank_seconds, hold_seconds=row.hold_seconds)
        if row.is_leaving:
            seat.is_leaving, seat.autopilot = True, Autopilot.FOLD
        entrant = run.field.restore(seat, row.entries, row.exit)
        if entrant.is_in:
            still_in[entrant] = row
    return still_in
