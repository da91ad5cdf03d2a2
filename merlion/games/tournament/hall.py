"""A run's tables and its waiting list, and the moving of players between them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil
from random import Random
from typing import Protocol

from merlion.games.table import Table
from merlion.games.tournament.balancing.policy import policy_of
from merlion.games.tournament.balancing.seating import Move, Reason, Seating, Waiter
from merlion.games.tournament.clock import LevelClock
from merlion.games.tournament.field import Entrant, Field
from merlion.games.tournament.hall_table import HallTable
from merlion.games.tournament.settings import TournamentSettings
from merlion.history.saved import SavedPlayer, SavedTable
from merlion.poker import Positions

# So that rounding cannot leave a wait just short of its limit when the timer fires.
_TIMER_SLACK = 0.001


class Usher(Protocol):
    """Tells people what the hall does."""

    def moved(self, entrant: Entrant, reason: Reason) -> None:
        """They have their new table, or none. They have not been shown it yet."""

    def table_closed(self, table: HallTable) -> None: ...


class Hall:
    """`idle` holds the tables with no hand in play or due, as an ordered set."""

    def __init__(
        self,
        settings: TournamentSettings,
        field: Field,
        levels: LevelClock,
        rng: Random,
        make_table: Callable[[int], Table],
        usher: Usher,
    ) -> None:
        self.tables: dict[int, HallTable] = {}
        self.idle: dict[HallTable, None] = {}
        self.waiting: dict[Entrant, Reason] = {}
        self.pending: dict[Entrant, Move] = {}
        self.needs_a_pass = False
        self.moves_made = 0
        self.longest_wait = 0.0
        self._settings = settings
        self._field = field
        self._levels = levels
        self._rng = rng
        self._make_table = make_table
        self._usher = usher
        self._policy = policy_of(settings)
        self._next_table = 1
        self._players = 0  # unlike the field's count, it falls one by one when several go out
        self._held: set[HallTable] = set()
        self._breaking: frozenset[int] = frozenset()

    @property
    def seconds_until_overdue(self) -> float | None:
        """When the next wait on the list will reach its limit."""
        limit = self._settings.wait_seconds - self._levels.seconds_played
        remaining = [limit + (entrant.waiting_since or 0) for entrant in self.waiting]
        return min((seconds + _TIMER_SLACK for seconds in remaining if seconds > 0), default=None)

    def draw_tables(self) -> Iterator[list[Entrant]]:
        """The field as it is now, at random, in tables within one player of each other."""
        entrants = list(self._field)
        self._players, self.needs_a_pass = len(entrants), True

        def draw(tables_left: int) -> list[Entrant]:
            size = ceil(len(entrants) / tables_left)
            return [entrants.pop(self._rng.randrange(len(entrants))) for _ in range(size)]

        return map(draw, range(ceil(len(entrants) / self._settings.seats), 0, -1))

    def seat_table(self, entrants: Sequence[Entrant]) -> None:
        table, seats = self._open_table(), range(1, self._settings.seats + 1)
        for entrant, seat in zip(entrants, self._rng.sample(seats, len(entrants)), strict=True):
            table.add(entrant, seat)
        for entrant in entrants:
            table.table.welcome(entrant.seat)

    def restore(
        self, still_in: Mapping[Entrant, SavedPlayer], tables: Sequence[SavedTable]
    ) -> None:
        """Whoever had no seat, or finds another in it, goes on the waiting list."""
        for entrant, row in still_in.items():
            if row.table is not None and row.table not in self.tables:
                self._next_table = row.table
                self._open_table()
            table = self.tables.get(row.table or 0)
            if table and row.seat and row.seat not in table.entrants:
                self._players += 1
                table.add(entrant, row.seat)
                table.table.welcome(entrant.seat)
            else:
                self.admit(entrant)
        for saved in tables:
            if saved.number in self.tables:
                self.tables[saved.number].positions = Positions(*saved.positions)
                self.tables[saved.number].refresh_view()
        self.tables = dict(sorted(self.tables.items()))
        self._next_table = max([*self.tables, *(saved.number for saved in tables), 0]) + 1
        self.needs_a_pass = True

    def admit(self, entrant: Entrant) -> None:
        self._players += 1
        self.waiting[entrant] = Reason.ENTRY
        entrant.waiting_since = self._levels.seconds_played
        self.needs_a_pass = True

    def remove(self, entrant: Entrant) -> None:
        self._players -= 1
        self.needs_a_pass |= self.pending.pop(entrant, None) is not None
        table = self._lift(entrant)
        if table:
            self._close_if_empty(table)
        self.needs_a_pass |= table is None or not table.entrants or self._is_upset(table)

    def deal(self, table: HallTable) -> None:
        positions, seats = table.move_the_button(self._rng)
        for entrant in map(table.entrants.__getitem__, seats):
            if entrant.waiting_since is not None:
                waited = self._levels.seconds_played - entrant.waiting_since
                self.longest_wait, entrant.waiting_since = max(self.longest_wait, waited), None
        self.idle.pop(table, None)
        table.next_hand.cancel()
        table.table.stakes = self._levels.stakes
        table.table.deal(positions, seats)
        table.refresh_view()

    def hand_ended(self, table: HallTable) -> None:
        table.refresh_view()
        self.idle[table] = None
        for held in self._held:
            held.held_for.discard(table)
        has_movers = any(entrant in self.pending for entrant in table.entrants.values())
        self.needs_a_pass |= has_movers or self._is_upset(table)

    def balance(self) -> None:
        while self.needs_a_pass:
            self.needs_a_pass = False
            self._carry_out(self._policy.balance(self._seating(), self._rng))

    def _is_upset(self, table: HallTable) -> bool:
        if self.waiting or self._held:
            return True
        staying = len(self.tables) - len(self._breaking)
        return self._policy.is_upset(len(table.entrants), self._players, staying)

    def _seating(self) -> Seating:
        return Seating(
            seats=self._settings.seats,
            tables=tuple([table.view for table in self.tables.values()]),
            next_table=self._next_table,
            now=self._levels.seconds_played,
            average_stack=self._field.chips / self._field.left,
            waiting=tuple(
                Waiter(e.name, e.stack, e.waiting_since or 0, reason)
                for e, reason in self.waiting.items()
            ),
            pending={e.name: e.table.number for e in self.pending if e.table},
            awaiting=frozenset(move.table for move in self.pending.values() if move.table),
            breaking=self._breaking,
        )

    def _carry_out(self, moves: list[Move]) -> None:
        new_numbers = {move.table for move in moves if move.table} - self.tables.keys()
        opened = {number: self._open_table() for number in sorted(new_numbers)}
        self.pending = {}
        for move in moves:
            entrant = self._field.by_name[move.name.casefold()]
            if not entrant.table or not entrant.table.table.is_dealt_in(entrant.seat):
                self._move(entrant, move)
                continue
            self.pending[entrant] = move
            if move.table in opened:
                opened[move.table].held_for.add(entrant.table)
                self._held.add(opened[move.table])
        for table in opened.values():
            self._close_if_empty(table)
        self._breaking = frozenset(
            entrant.table.number
            for entrant, move in self.pending.items()
            if entrant.table and move.reason != Reason.BALANCE
        )
        awaited = {move.table for move in self.pending.values()}
        for table in [table for table in self._held if table.number not in awaited]:
            table.held_for.clear()
            self._held.remove(table)

    def _move(self, entrant: Entrant, move: Move) -> None:
        self.moves_made += entrant.table is not None
        if entrant.waiting_since is None:
            entrant.waiting_since = self._levels.seconds_played
        source = self._lift(entrant)
        if move.table is None or move.seat is None:
            self.waiting[entrant] = move.reason
            self._usher.moved(entrant, move.reason)
        else:
            table = self.tables[move.table]
            table.add(entrant, move.seat)
            table.table.announce(entrant.seat)
            self._usher.moved(entrant, move.reason)
            table.table.welcome(entrant.seat)
        if source:
            self._close_if_empty(source)
            self.needs_a_pass |= len(source.entrants) == 1  # Nobody may be left to sit alone.

    def _lift(self, entrant: Entrant) -> HallTable | None:
        """Take them from their table, which is returned, or from the waiting list."""
        self.waiting.pop(entrant, None)
        table = entrant.table
        if table:
            table.remove(entrant)
        return table

    def _open_table(self) -> HallTable:
        number, self._next_table = self._next_table, self._next_table + 1
        table = self.tables[number] = HallTable(number, self._make_table(number))
        self.idle[table] = None
        return table

    def _close_if_empty(self, table: HallTable) -> None:
        if not table.entrants:
            del self.tables[table.number]
            self.idle.pop(table, None)
            table.next_hand.cancel()
            self._usher.table_closed(table)
