"""Those who watch a game that has one table."""

from collections.abc import Iterator

from merlion.games.table import Table
from merlion.protocol.commands import Watch
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import quoted


class Watchers:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._game, self._run = table.address["game"], table.address["run"]
        self._post = table.surroundings.post
        self._players: set[int] = set()

    def __iter__(self) -> Iterator[int]:
        return iter(self._players)

    def __len__(self) -> int:
        return len(self._players)

    def __contains__(self, player: int) -> bool:
        return player in self._players

    def check(self, command: Watch) -> None:
        """Raises a Refusal if it names a table or a player that is not here."""
        if command.table is not None and command.table.casefold() != self._game.casefold():
            raise Refusal(Code.NOT_FOUND, f"{self._game} has no table {quoted(command.table)}.")
        names = [seat.occupant.name.casefold() for seat in self._table.seats.values()]
        if command.player is not None and command.player.casefold() not in names:
            message = f"Nobody called {quoted(command.player)} is at {self._game}."
            raise Refusal(Code.NOT_FOUND, message)

    def add(self, player: int) -> None:
        if player not in self._players:
            self._players.add(player)
            self._post.enrol(player, self._game, self._run, playing=False)
            self._post.attach(player, self._table.address, seated=False)

    def remove(self, player: int) -> None:
        if player in self._players:
            self._players.remove(player)
            self._post.detach(player, self._table.address, seated=False)
            self._post.release(player, self._game, self._run, playing=False)

    def unwatch(self, player: int) -> None:
        if player not in self._players:
            raise Refusal(Code.NOT_ALLOWED, f"You are not watching {self._game}.")
        self.remove(player)
