"""`merlion serve` runs a room."""

import sys
from typing import Any, TextIO

import click
from twisted.logger import (
    FilteringLogObserver,
    LogLevel,
    LogLevelFilterPredicate,
    globalLogBeginner,
    textFileLogObserver,
)

from merlion.cli.options import CONFIG_PATH, config_option
from merlion.config import Config
from merlion.config.overrides import HOST_HELP, PORT_HELP, PUBLIC_URL_HELP, read_overrides


@click.command()
@config_option
@click.option("--host", metavar="ADDRESS", help=HOST_HELP)
@click.option("--port", metavar="PORT", help=PORT_HELP)
@click.option(
    "--public-url",
    metavar="URL",
    envvar="MERLION_PUBLIC_URL",
    show_envvar=True,
    help=PUBLIC_URL_HELP,
)
def serve(config: Config, host: str | None, port: str | None, public_url: str | None) -> None:
    """Open a room. At a terminal, you can play from the keyboard."""
    # Imported here, so that other subcommands start without a reactor or a WebSocket library.
    from twisted.internet import reactor as global_reactor

    from merlion.net.keyboard import is_keyboard_available
    from merlion.service.room import RoomService, StartUpError, log_path

    reactor: Any = global_reactor
    path = click.get_current_context().meta[CONFIG_PATH]
    try:
        service = RoomService(config, path, read_overrides(host, port, public_url), reactor)
        log = log_path(config).open("a", encoding="utf-8") if is_keyboard_available() else None
    except (*StartUpError, OSError) as error:
        raise click.ClickException(str(error)) from error
    if log:
        begin_logging(log, LogLevel.info)
    else:
        reactor.callWhenRunning(click.echo, "\n".join(service.banner))
        begin_logging(sys.stderr, LogLevel.warn)
    reactor.callWhenRunning(service.startService)
    reactor.addSystemEventTrigger("before", "shutdown", service.stopService)
    reactor.run()


def begin_logging(stream: TextIO, level: Any) -> None:
    observer = FilteringLogObserver(textFileLogObserver(stream), [LogLevelFilterPredicate(level)])
    globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False)
