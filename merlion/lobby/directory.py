"""The games that the room runs."""

from collections.abc import Iterable, Iterator

from merlion.games.ports import Game
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import did_you_mean, quoted
from merlion.protocol.replies import GameList


class Directory:
    """Only indexing and iterating reach an unlisted game, so neither may take a client's words."""

    def __init__(self, games: Iterable[Game]) -> None:
        self._listed = {game.id.casefold(): game for game in games}
        self._by_id = {game.id: game for game in self._listed.values()}

    def __iter__(self) -> Iterator[Game]:
        return iter(list(self._by_id.values()))

    def __getitem__(self, game_id: str) -> Game:
        return self._by_id[game_id]

    def add_unlisted(self, game: Game) -> None:
        self._by_id[game.id] = game

    def remove_unlisted(self, game: Game) -> None:
        del self._by_id[game.id]

    def is_listed(self, name: str) -> bool:
        return name.casefold() in self._listed

    def find(self, name: str) -> Game:
        if not self.is_listed(name):
            hint = self.hint(name) or " 'list' shows the games."
            raise Refusal(Code.NOT_FOUND, f"There is no game {quoted(name)}.{hint}")
        return self._listed[name.casefold()]

    def hint(self, name: str) -> str:
        return did_you_mean(name, self._listed)

    def listing(self) -> GameList:
        rows = (row for game in self._listed.values() for row in game.summaries())
        return GameList(games=tuple(rows))
