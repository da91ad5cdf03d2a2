"""The room's open games are listed and found by name here."""

from collections.abc import Iterable, Iterator

from twisted.internet.defer import Deferred

from merlion.games.game import Game
from merlion.games.holds import Hold
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import did_you_mean, quoted
from merlion.protocol.replies import GameList


class GameDirectory:
    """This holds every open game, listed or not.

    Indexing and iterating reach unlisted (home) games, so never index with a client's words.
    """

    def __init__(self) -> None:
        self.holds: set[Hold] = set()  # those on the whole room
        self._listed: dict[str, Game] = {}
        self._by_id: dict[str, Game] = {}

    def __iter__(self) -> Iterator[Game]:
        return iter(list(self._by_id.values()))

    def __getitem__(self, game_id: str) -> Game:
        return self._by_id[game_id]

    def all_of(self, game_ids: Iterable[str]) -> Iterator[Game]:
        """Yield these games, skipping any that a call to an earlier one has closed."""
        return (self._by_id[game_id] for game_id in game_ids if game_id in self._by_id)

    def has(self, name: str) -> bool:
        return any(name.casefold() == game_id.casefold() for game_id in self._by_id)

    def add(self, game: Game, *, is_listed: bool) -> None:
        self._by_id[game.id] = game
        if is_listed:
            self._listed[game.id.casefold()] = game
        for hold in self.holds:
            game.set_hold(hold, True)

    def close(self, game: Game) -> Deferred[None]:
        """Unlist and close a game. Its own players can reach it until the last has been paid."""

        def forget(_: None) -> None:
            del self._by_id[game.id]

        self._listed.pop(game.id.casefold(), None)
        return game.close().addCallback(forget)

    def set_hold(self, hold: Hold, is_on: bool) -> None:
        (self.holds.add if is_on else self.holds.discard)(hold)
        for game in self:
            game.set_hold(hold, is_on)

    def is_listed(self, name: str) -> bool:
        return name.casefold() in self._listed

    def find(self, name: str) -> Game:
        if not self.is_listed(name):
            nearest = self.suggestion(name)
            hint = None if nearest else "'list' shows the games."
            raise Refusal(Code.NOT_FOUND, f"There is no game {quoted(name)}.{nearest}", hint=hint)
        return self._listed[name.casefold()]

    def suggestion(self, name: str) -> str:
        return did_you_mean(name, self._listed)

    def listing(self) -> GameList:
        rows = (row for game in self._listed.values() for row in game.summaries())
        return GameList(games=tuple(rows))


def first_run(game: Game) -> int:
    """Return the number of the game's first listed run, or 1 if no node has yet opened it."""
    return next((row.run for row in game.summaries()), 1)
