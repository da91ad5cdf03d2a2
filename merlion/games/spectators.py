"""Every format keeps its spectators here."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from merlion.games.participants import Participant, TableRef
from merlion.protocol.events import Notice
from merlion.table.context import EventSink


class Spectators:
    """These are one run's spectators. Each is at a table or none, and may follow a player.

    A player of the run may watch just one table. They stop when it closes, or becomes their own.
    """

    def __init__(self, game: str, run: int, events: EventSink) -> None:
        self._game = game
        self._run = run
        self._events = events
        self._tables: dict[int, TableRef | None] = {}
        self._followed: dict[int, Participant | None] = {}
        self._of_one_table: set[int] = set()
        # The spectators of each table and each player, and under None those with no table.
        self._of: dict[TableRef | Participant | None, set[int]] = defaultdict(set)

    def __iter__(self) -> Iterator[int]:
        return iter(list(self._tables))

    def __len__(self) -> int:
        return len(self._tables)

    def __contains__(self, player: int) -> bool:
        return player in self._tables

    def add(
        self, player: int, table: TableRef | None = None, followed: Participant | None = None
    ) -> None:
        self.remove(player)
        self._events.add_to_game(player, self._game, self._run, playing=False)
        self._tables[player], self._followed[player] = None, followed
        if followed:
            self._of[followed].add(player)
        self._move(player, table)

    def add_to_one_table(self, player: int, table: TableRef) -> None:
        self.add(player, table)
        self._of_one_table.add(player)

    def remove(self, player: int) -> None:
        if player in self._tables:
            self._of_one_table.discard(player)
            self._leave_table(player)
            del self._tables[player]
            self._of[self._followed.pop(player)].discard(player)
            self._events.remove_from_game(player, self._game, self._run, playing=False)

    def clear(self) -> None:
        for player in self:
            self.remove(player)

    def show_table(self, player: int) -> None:
        if table := self._tables.get(player):
            table.look(player)

    def follow(self, moved: Participant) -> None:
        """Take those who follow a player to that player's new table."""
        for player in sorted(self._of.get(moved, ())) if moved.table else ():
            self._move(player, moved.table)

    def about_to_sit(self, player: int, table: TableRef) -> None:
        if player in self._of_one_table and self._tables[player] is table:
            self._stop_watching(player, table, f"Table {table.number} is now your own.")

    def table_closed(self, table: TableRef) -> None:
        for player in sorted(self._of.get(table, ())):
            if player in self._of_one_table:
                self._stop_watching(player, table, f"Table {table.number} has closed.")
            else:
                self._move(player, None)
        self._of.pop(table, None)

    def find_tables(self, featured: Callable[[], TableRef | None]) -> None:
        """Give a table to those who came before the start, or whose table has closed."""
        for player in sorted(self._of.get(None, ())):
            followed = self._followed[player]
            self._move(player, (followed and followed.table) or featured())

    def _stop_watching(self, player: int, table: TableRef, text: str) -> None:
        self.remove(player)
        self._events.tell(player, Notice(**table.address, topic="watch_ended", text=text))

    def _move(self, player: int, table: TableRef | None) -> None:
        self._leave_table(player)
        self._tables[player] = table
        self._of[table].add(player)
        if table:
            self._events.add_to_table(player, table.address, seated=False)
            table.look(player)

    def _leave_table(self, player: int) -> None:
        table = self._tables[player]
        self._of[table].discard(player)
        if table:
            self._events.remove_from_table(player, table.address, seated=False)
