"""Opening and closing the room's listed games: the config's, and those an operator creates."""

from typing import Any, Protocol

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from merlion.games.cash.game import CashGame
from merlion.games.cash.settings import CashSettings
from merlion.games.league.game import League
from merlion.games.league.settings import LeagueSettings
from merlion.games.match.game import MatchGame
from merlion.games.match.settings import MatchSettings
from merlion.games.ports import Game, Player, Surroundings
from merlion.games.runs import RunSettings
from merlion.games.settings import GameSettings
from merlion.games.tournament.game import Tournament
from merlion.games.tournament.settings import TournamentSettings
from merlion.history.saved import MadeGame
from merlion.lobby.directory import Directory
from merlion.lobby.settings import RoomSettings
from merlion.protocol.errors import Code, Refusal
from merlion.store.store import Store

_log = Logger()


class ConfigSource(Protocol):
    """Each call raises a Refusal that names the keys at fault."""

    def reload(self) -> tuple[RoomSettings, list[str]]:
        """The file as it is now, and a line for each change that needs a restart."""

    def game_settings(self, kind: str, keys: dict[str, Any]) -> GameSettings: ...


class Programme:
    def __init__(
        self, games: Directory, store: Store, source: ConfigSource, surroundings: Surroundings
    ) -> None:
        self.bots: dict[str, Player] = {}  # by match
        self.settings: dict[str, GameSettings] = {}
        self._games = games
        self._store = store
        self._source = source
        self._surroundings = surroundings
        self._created: set[str] = set()

    def open_all(self, room: RoomSettings) -> None:
        """A game that has since been written into the config is the config's."""
        for settings in room.games:
            self._open(settings)
        for made in self._store.made_games:
            if made.host is None and not self._open_created(made):
                self._store.forget_game(made.id)

    def create(self, kind: str, game: str, keys: dict[str, Any]) -> str:
        keys = keys | {"id": game}
        settings = self._source.game_settings(kind, keys)
        if self._games.has(settings.id):
            raise Refusal(Code.NOT_ALLOWED, f"There is already a game {settings.id}.")
        if isinstance(settings, RunSettings) and settings.start.is_over(
            self._surroundings.clock.seconds()
        ):
            raise Refusal(Code.BAD_COMMAND, "That 'start' is in the past.")
        self._store.save_game(MadeGame(id=settings.id, kind=kind, settings=keys))
        self._created.add(settings.id)
        self._open(settings)
        return settings.id

    def close(self, game: Game) -> Deferred[None]:
        """It leaves the list at once, and the room when its last player has been paid."""
        del self.settings[game.id]
        self._created.discard(game.id)
        self._store.forget_game(game.id)
        return self._games.close(game)

    def bring_into_line(self, room: RoomSettings) -> list[str]:
        """With a reloaded config, as far as can be done without disturbing anyone. Says what."""
        wanted = {settings.id: settings for settings in room.games}
        names = dict.fromkeys([*(self.settings.keys() - self._created), *wanted])
        changed = sorted(name for name in names if self.settings.get(name) != wanted.get(name))
        # Removals first, since a new id may differ from an old one only in its case.
        return [
            self._change(name, wanted.get(name))
            for name in sorted(changed, key=wanted.__contains__)
        ]

    def _change(self, name: str, new: GameSettings | None) -> str:
        old = self.settings.get(name)
        if isinstance(old, MatchSettings) or isinstance(new, MatchSettings):
            return f"{name} has a port of its own, so its change needs a restart."
        if old is None and new and not self._games.has(name):
            self._open(new)
            return f"{name} is open."
        if old is None or self._games[name].is_in_use:
            return f"{name} is in use, and stays as it was. Reload when it is empty, or close it."
        closing = self.close(self._games[name])
        if new:
            closing.addCallback(lambda _: self._games.has(name) or self._open(new))
        return f"{name} has its new settings." if new else f"{name} is closed."

    def _open_created(self, made: MadeGame) -> bool:
        try:
            settings = self._source.game_settings(made.kind, made.settings)
        except Refusal as refusal:
            _log.warn("{game} is dropped: {why}", game=made.id, why=refusal.message)
            return False
        if self._games.has(made.id):
            return False
        self._created.add(made.id)
        self._open(settings)
        return True

    def _open(self, settings: GameSettings) -> Game:
        game: Game
        match settings:
            case CashSettings():
                game = CashGame(settings, self._surroundings)
            case TournamentSettings():
                game = Tournament(settings, self._surroundings)
            case LeagueSettings():
                game = League(settings, self._surroundings)
            case MatchSettings():
                # No account has a negative id.
                bot = self.bots[settings.id] = Player(-1 - len(self.bots), settings.bot, False)
                game = MatchGame(settings, bot, self._surroundings)
        self.settings[settings.id] = settings
        self._games.add(game, is_listed=True)
        return game
