"""The games that the room runs."""

from collections.abc import Iterable, Iterator

from merlion.games.ports import Game
from merlion.protocol.commands import MAX_STANDINGS, Standings
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import did_you_mean, quoted
from merlion.protocol.replies import GameList, Reply


class Directory:
    def __init__(self, games: Iterable[Game]) -> None:
        self._games = {game.summary().id.casefold(): game for game in games}

    def __iter__(self) -> Iterator[Game]:
        return iter(self._games.values())

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._games

    def find(self, name: str, run: int | None = None) -> Game:
        game = self._games.get(name.casefold())
        if game is None:
            hint = did_you_mean(name, self._games) or " 'list' shows the games."
            raise Refusal(Code.NOT_FOUND, f"There is no game {quoted(name)}.{hint}")
        if run is not None and run != game.summary().run:
            raise Refusal(Code.NOT_FOUND, f"{quoted(name)} has no such run.")
        return game

    def listing(self) -> GameList:
        return GameList(games=tuple(game.summary() for game in self))

    def standings(self, query: Standings) -> Reply:
        game = self.find(query.game, query.run)
        return game.standings(query.offset, min(query.limit, MAX_STANDINGS))
