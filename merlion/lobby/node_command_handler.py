"""Carrying out, on this node, what was done on another."""

from collections.abc import Callable, Collection

from merlion.history.saved import MadeGame
from merlion.lobby import node_commands as o
from merlion.lobby.admin.player_admin import PlayerAdmin
from merlion.lobby.game_directory import GameDirectory
from merlion.lobby.game_manager import GameManager
from merlion.lobby.home_games.registry import HomeGames
from merlion.protocol.replies import Done, Reply
from merlion.store.store import Store


class NodeCommandHandler:
    def __init__(
        self,
        store: Store,
        games: GameDirectory,
        game_manager: GameManager,
        homes: HomeGames,
        people: PlayerAdmin,
        reload: Callable[[Collection[str]], list[str]],
    ) -> None:
        self.reopen = game_manager.reopen
        self._store = store
        self._games = games
        self._game_manager = game_manager
        self._homes = homes
        self._people = people
        self._reload = reload

    def obey(self, order: o.NodeCommand) -> Reply:
        match order:
            case o.Adopt():
                self._adopt(order.game)
            case o.Shut():
                self._shut(order.game, order.reason)
            case o.Reread():
                return Done(text=" ".join(self._reload(order.games_in_use)))
            case _:
                return self._people.obey(order)
        return Reply()

    async def catch_up(self) -> None:
        """After orders may have been lost. The database has what each of them left."""
        # A game that is made from now on may be too late for the reading, and so is spared.
        known = {*self._homes.codes, *self._game_manager.created}
        stored = {made.id: made for made in await self._store.load_games()}
        for game in known - stored.keys():
            self._shut(game, f"{game} has been closed.")
        for made in stored.values():
            if made.host is not None or made.id not in known:
                self._adopt(made)
        await self._people.read_the_sanctions()

    def _adopt(self, made: MadeGame) -> None:
        if made.host is None:
            self._game_manager.adopt(made)
        else:
            self._homes.adopt(made)

    def _shut(self, game: str, reason: str) -> None:
        if game in self._game_manager.settings:
            self._game_manager.close(self._games[game])
        elif home := self._homes.with_code(game):
            self._homes.shut(home, reason)
