"""A run's watchers. Each watches one table, or follows one player from table to table."""

from collections import defaultdict

from attrs import define

from merlion.games.ports import Post
from merlion.games.tournament.field import Entrant, Field
from merlion.games.tournament.hall_table import HallTable


@define
class _Watcher:
    table: HallTable | None = None
    following: Entrant | None = None


class Rail:
    def __init__(self, game: str, run: int, field: Field, post: Post) -> None:
        self.watchers: dict[int, _Watcher] = {}
        self._game = game
        self._run = run
        self._field = field
        self._post = post
        # The watchers of each table and each player, and under None those with no table yet.
        self._of: dict[HallTable | Entrant | None, set[int]] = defaultdict(set)

    def watch(self, player: int, table: HallTable | None, following: Entrant | None) -> None:
        """With neither, the chip leader's table."""
        self.unwatch(player)
        self._post.enrol(player, self._game, self._run, playing=False)
        self.watchers[player] = _Watcher(following=following)
        if following:
            self._of[following].add(player)
        self._show(player, table or (following and following.table) or self._featured_table())

    def unwatch(self, player: int) -> None:
        if player in self.watchers:
            self._leave_table(player)
            self._of[self.watchers.pop(player).following].discard(player)
            self._post.release(player, self._game, self._run, playing=False)

    def brief(self, player: int) -> None:
        watcher = self.watchers.get(player)
        if watcher is None or watcher.table is None:
            return
        own = self._field.people.get(player)
        if own and own.table is watcher.table:
            watcher.table.table.brief(own.seat)
        else:
            watcher.table.table.brief_watcher(player)

    def follow(self, entrant: Entrant) -> None:
        if entrant.table:
            for player in sorted(self._of.get(entrant, ())):
                self._show(player, entrant.table)

    def table_closed(self, table: HallTable) -> None:
        for player in sorted(self._of.get(table, ())):
            self._show(player, None)
        self._of.pop(table, None)

    def find_tables(self) -> None:
        """Give a table to those who came before the start, or whose table has closed."""
        for player in sorted(self._of.get(None, ())):
            following = self.watchers[player].following
            self._show(player, (following and following.table) or self._featured_table())

    def _featured_table(self) -> HallTable | None:
        leaders = self._field.page(0, min(self._field.left, 20))
        return next((entrant.table for entrant in leaders if entrant.table), None)

    def _show(self, player: int, table: HallTable | None) -> None:
        self._leave_table(player)
        self.watchers[player].table = table
        self._of[table].add(player)
        if table:
            self._post.attach(player, table.table.address, seated=False)
            self.brief(player)

    def _leave_table(self, player: int) -> None:
        table = self.watchers[player].table
        self._of[table].discard(player)
        if table:
            self._post.detach(player, table.table.address, seated=False)
