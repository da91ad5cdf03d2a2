"""Keeping a table across a restart. At one that is not kept, stacks go back to bankrolls."""

from msgspec.structs import replace

from merlion.games.cash.rotation import Rotation
from merlion.games.cash.seating import Seating
from merlion.games.holds import Hold
from merlion.games.occupants import saved_identity
from merlion.games.ports import Bank, Player
from merlion.games.ring import RUN, Ring
from merlion.games.seat import Seat
from merlion.history.record import HandRecord
from merlion.history.saved import Progress, SavedPlayer, SavedRun, SavedTable
from merlion.poker import Positions

_KIND = "cash"


class Keeper:
    """People's stacks are in the ledger. This keeps the rest: seats, NPCs and the button."""

    def __init__(self, ring: Ring, bank: Bank) -> None:
        self._ring = ring
        self._game = ring.table.address["game"]
        self._bank = bank
        self._names: set[str] = set()
        self._sitting_out: set[str] = set()

    def state(self) -> Progress:
        has_started, is_paused = self._ring.has_started, Hold.PAUSE in self._ring.holds
        run = SavedRun(kind=_KIND, terms={}, has_started=has_started, is_paused=is_paused)
        return Progress(self._game, RUN, run)

    def after(self, record: HandRecord) -> Progress:
        stacks = {row.seat: row.finishing_stack for row in record.seats}
        seats = self._ring.table.seats
        players = tuple(self._row(seat, stacks.get(n, seat.stack)) for n, seat in seats.items())
        names = {player.name for player in players}
        gone, self._names = tuple(self._names - names), names
        self._sitting_out &= names
        tables = (SavedTable(1, record.positions),)
        return replace(self.state(), players=players, tables=tables, gone=gone)

    def note_sitting_out(self, seat: Seat, is_sitting_out: bool) -> None:
        """Saved at once, or they could be made to pay blinds while they are away."""
        name = seat.occupant.name
        if is_sitting_out != (name in self._sitting_out):
            self._sitting_out ^= {name}
            self._names.add(name)
            self._bank.save_progress(replace(self.state(), players=(self._row(seat, seat.stack),)))

    def restore(self, seating: Seating, rotation: Rotation) -> None:
        runs = self._bank.saved_runs(self._game)
        saved = next((run for run in runs if run.run.kind == _KIND), self.state())
        self._bank.take_up(self._game, RUN)
        self._names = {player.name for player in saved.players}
        self._sitting_out = {player.name for player in saved.players if player.is_away}
        seats = {row.player: row.seat for row in saved.players}
        stacks = self._bank.stacks_left_at(self._game)
        # Those who had a seat first, so that nobody who came since the last hand takes it.
        for player, name, chips in sorted(stacks, key=lambda stack: stack[0] not in seats):
            who, is_sitting_out = Player(player, name, False), name in self._sitting_out
            seating.restore_customer(who, seats.get(player), chips, is_sitting_out=is_sitting_out)
        for row in saved.players:
            if row.player is None:
                seating.restore_npc(row)
        for table in saved.tables:
            rotation.resume_after(Positions(*table.positions))
        self._ring.has_started = saved.run.has_started
        self._ring.holds.set(Hold.PAUSE, saved.run.is_paused)

    def _row(self, seat: Seat, stack: int) -> SavedPlayer:
        is_away = seat.occupant.name in self._sitting_out
        return replace(
            saved_identity(seat.occupant), seat=seat.number, stack=stack, is_away=is_away
        )
