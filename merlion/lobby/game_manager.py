"""The listed games, from the config or an operator's `create`, are opened and closed here."""

from collections.abc import Collection
from functools import partial
from typing import Any, Protocol

from attrs import Factory, define
from twisted.internet.defer import Deferred
from twisted.logger import Logger

from merlion.games.bot_table.game import BotTable
from merlion.games.bot_table.settings import BotTableSettings
from merlion.games.cash.game import CashGame
from merlion.games.cash.settings import CashSettings
from merlion.games.context import GameContext
from merlion.games.game import Game
from merlion.games.league.game import League
from merlion.games.league.settings import LeagueSettings
from merlion.games.run_settings import RunSettings
from merlion.games.settings import GameSettings
from merlion.games.tournament.game import Tournament
from merlion.games.tournament.settings import TournamentSettings
from merlion.history.saved import CreatedGame
from merlion.lobby.cluster import Cluster, GameFactory
from merlion.lobby.game_directory import GameDirectory
from merlion.lobby.home_games.host_options import SettingsReader
from merlion.lobby.settings import RoomSettings
from merlion.protocol.errors import Code, Refusal
from merlion.store.store import Store
from merlion.table.context import Player

_log = Logger()


class ConfigSource(SettingsReader, Protocol):
    """This reads game settings. Each call may raise a Refusal that names the keys at fault."""

    def reload(self) -> tuple[RoomSettings, list[str]]:
        """Return the file as it is now, and a line for each change that needs a restart."""

    def game_settings(self, kind: str, keys: dict[str, Any]) -> GameSettings: ...


@define(eq=False)
class GameManager:
    """This keeps the listed games in step with the config and with operators' commands."""

    _games: GameDirectory
    _store: Store
    _source: ConfigSource
    _cluster: Cluster
    _context: GameContext
    bots: dict[str, Player] = Factory(dict)  # by the id of the bot table
    created: set[str] = Factory(set)
    settings: dict[str, GameSettings] = Factory(dict)
    _configured: dict[str, GameSettings] = Factory(dict)

    @property
    def games_in_use(self) -> tuple[str, ...]:
        return tuple(name for name in self.settings if self._games[name].is_in_use)

    def open_all(self, room: RoomSettings) -> None:
        """Open the config's games, and then the created ones.

        If an id is in both, the config wins.
        """
        self._configured = {settings.id: settings for settings in room.games}
        for settings in room.games:
            self._open(settings)
        for made in self._store.created_games:
            if made.host is None and not self.open_saved(made):
                self._store.forget_game(made.id)

    def create(self, kind: str, game: str, keys: dict[str, Any]) -> CreatedGame:
        keys = keys | {"id": game}
        settings = self._source.game_settings(kind, keys)
        if self._games.has(settings.id):
            raise Refusal(Code.NOT_ALLOWED, f"There is already a game {settings.id}.")
        now = self._context.clock.wall_time()
        if isinstance(settings, RunSettings) and settings.start.is_over(now):
            raise Refusal(Code.BAD_COMMAND, "That 'start' is in the past.")
        made = CreatedGame(id=settings.id, kind=kind, settings=keys)
        self._store.save_game(made)
        self.created.add(settings.id)
        self._open(settings)
        return made

    def open_saved(self, made: CreatedGame) -> bool:
        """Open a game created before a restart or on another node. Return False if that fails."""
        try:
            settings = self._source.game_settings(made.kind, made.settings)
        except Refusal as refusal:
            _log.warn("{game} is dropped: {why}", game=made.id, why=refusal.message)
            return False
        if self._games.has(made.id):
            return False
        self.created.add(made.id)
        self._open(settings)
        return True

    def reopen(self, name: str) -> None:
        """Open a game of the config's that was closed, since a restarted node has opened it."""
        if name in self._configured and not self._games.has(name):
            self._open(self._configured[name])

    def close(self, game: Game) -> Deferred[None]:
        """Close a game. It leaves the list at once, and the room when its last player is paid."""
        del self.settings[game.id]
        self.created.discard(game.id)
        self._store.forget_game(game.id)
        return self._games.close(game)

    def apply_reloaded_config(self, room: RoomSettings, in_use: Collection[str]) -> list[str]:
        """Make the changes that disturb nobody, and return a line about each changed game."""
        wanted = self._configured = {settings.id: settings for settings in room.games}
        names = dict.fromkeys([*(self.settings.keys() - self.created), *wanted])
        changed = sorted(name for name in names if self.settings.get(name) != wanted.get(name))
        # Removals first, since a new id may differ from an old one only in its case.
        return [
            self._change(name, wanted.get(name), is_in_use=name in in_use)
            for name in sorted(changed, key=wanted.__contains__)
        ]

    def _change(self, name: str, new: GameSettings | None, *, is_in_use: bool) -> str:
        old = self.settings.get(name)
        if isinstance(old, BotTableSettings) or isinstance(new, BotTableSettings):
            return f"{name} has a port of its own, so its change needs a restart."
        if old is None and new and not self._games.has(name):
            self._open(new)
            return f"{name} is open."
        if old is None or is_in_use:
            return f"{name} is in use, and stays as it was. Reload when it is empty, or close it."
        closing = self.close(self._games[name])
        if new:
            closing.addCallback(lambda _: None if self._games.has(name) else self._open(new))
        return f"{name} has its new settings." if new else f"{name} is closed."

    def _open(self, settings: GameSettings) -> None:
        make: GameFactory
        match settings:
            case CashSettings():
                make = partial(CashGame, settings)
            case TournamentSettings():
                make = partial(Tournament, settings)
            case LeagueSettings():
                make = partial(League, settings)
            case BotTableSettings():
                # No account has a negative id.
                bot = Player(-1 - len(self.bots), settings.bot, False)
                bot = self.bots.setdefault(settings.id, bot)
                make = partial(BotTable, settings, bot)
        game = self._cluster.add_game(settings.id, make, self._context)
        self.settings[settings.id] = settings
        self._games.add(game, is_listed=True)
