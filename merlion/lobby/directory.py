"""The games that the room runs."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from merlion.games.ports import Game
from merlion.protocol.commands import MAX_STANDINGS, Standings
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import did_you_mean, quoted
from merlion.protocol.replies import GameList, Reply


class Directory:
    def __init__(self, games: Iterable[Game]) -> None:
        self._games = {game.id.casefold(): game for game in games}

    def __iter__(self) -> Iterator[Game]:
        return iter(self._games.values())

    def is_table_name(self, name: str) -> bool:
        """Whether it names a game, a run or a table in form, though that may have ended."""
        return name.casefold().partition(":")[0] in self._games

    def find(self, name: str) -> Game:
        game = self._games.get(name.casefold())
        if game is None:
            hint = did_you_mean(name, self._games) or " 'list' shows the games."
            raise Refusal(Code.NOT_FOUND, f"There is no game {quoted(name)}.{hint}")
        return game

    def listing(self) -> GameList:
        return GameList(games=tuple(row for game in self for row in game.summaries()))

    async def standings(self, viewer: int | None, query: Standings) -> Reply:
        page = evolve(query, limit=min(query.limit, MAX_STANDINGS))
        return await self.find(query.game).standings(viewer, page)
