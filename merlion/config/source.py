"""A running room reloads its config, and checks new games' settings, through this module."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from merlion.config import Config, ConfigError, load_config
from merlion.config.structuring import BadSettings, structure
from merlion.games.settings import GameSettings
from merlion.lobby.settings import RoomSettings
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import plain

S = TypeVar("S", bound=GameSettings)

_NEED_A_RESTART = ("data", "listen", "cluster")


class FileSource:
    """Reloads the config file.

    `complete` adds what is set outside the file, and `on_reload` applies the parts that are not
    the lobby's.
    """

    def __init__(
        self,
        initial: Config,
        path: Path | None,
        on_reload: Callable[[Config], None],
        complete: Callable[[Config], Config] = lambda config: config,
    ) -> None:
        self._complete = complete
        self._initial = initial
        self._path = path and path.absolute()  # A daemon changes its folder.
        self._on_reload = on_reload

    def reload(self) -> tuple[RoomSettings, list[str]]:
        """Return the new settings, and a note for each change that needs a restart."""
        try:
            config = self._complete(load_config(self._path) if self._path else self._initial)
        except ConfigError as error:
            raise Refusal(Code.BAD_COMMAND, plain(f"Nothing has changed. {error}")) from error
        self._on_reload(config)
        stale = [
            key for key in _NEED_A_RESTART if getattr(config, key) != getattr(self._initial, key)
        ]
        return config, [f"The change to '{key}' needs a restart." for key in stale]

    def game_settings(self, kind: str, keys: dict[str, Any]) -> GameSettings:
        try:
            return structure({kind: [keys]}, Config).games[0]
        except BadSettings as error:
            raise Refusal(Code.BAD_COMMAND, plain("; ".join(error.problems))) from error

    def read_settings(self, kind: type[S], keys: dict[str, Any]) -> S:
        try:
            return structure(keys, kind)
        except BadSettings as error:
            path, _, fault = plain(error.problems[0]).partition(" ")
            key, stop = re.split(r"[.\[]", path)[0], "" if fault.endswith((".", "?")) else "."
            raise Refusal(Code.BAD_COMMAND, f"'{path}' {fault}{stop}", key) from error
