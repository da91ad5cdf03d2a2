"""This module runs a room under `twistd merlion` and `twist merlion`."""

import sys
from pathlib import Path
from typing import Any

from twisted.python import usage

from merlion.config import ConfigError, load_config
from merlion.config.overrides import HOST_HELP, PORT_HELP, PUBLIC_URL_HELP, read_overrides
from merlion.net.keyboard import is_keyboard_available
from merlion.runtime import reactor_warning
from merlion.service.room import RoomService, StartUpError, log_path


class Options(usage.Options):
    """Reads the plugin's options, and loads the config."""

    optParameters = (
        ("config", "c", None, "A TOML file. Without one, the default room opens."),
        ("host", None, None, HOST_HELP),
        ("port", None, None, PORT_HELP),
        ("public-url", None, None, PUBLIC_URL_HELP),
    )
    parent: Any

    def postOptions(self) -> None:
        try:
            self.path = Path(self["config"]) if self["config"] else None
            self.config = load_config(self.path)
            self.overrides = read_overrides(self["host"], self["port"], self["public-url"])
            if is_keyboard_available():
                self._keep_log_off_the_terminal()
        except (ConfigError, OSError) as error:
            # A UsageError would bury the cause under the runner's whole help text.
            raise SystemExit(f"Error: {error}") from error

    def _keep_log_off_the_terminal(self) -> None:
        runner = self.parent
        if runner is None:
            return
        if runner.get("nodaemon") and not runner.get("logfile"):  # twistd
            runner["logfile"] = str(log_path(self.config))
        elif runner.get("logFile") and runner["logFile"].isatty():  # twist
            runner["logFile"] = log_path(self.config).open("a", encoding="utf-8")
            runner.opt_log_format("text")


def makeService(options: Options) -> RoomService:
    from twisted.internet import reactor

    if warning := reactor_warning(reactor):
        print(warning, file=sys.__stderr__)
    try:
        return RoomService(options.config, options.path, options.overrides, reactor)
    except StartUpError as error:
        raise SystemExit(f"Error: {error}") from error
