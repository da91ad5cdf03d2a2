"""A whole room as one Twisted service."""

import os
import signal
import sys
from pathlib import Path
from typing import Any

from argon2 import PasswordHasher
from filelock import FileLock, Timeout
from treq.client import HTTPClient
from twisted.application.service import Service
from twisted.internet.defer import Deferred, gatherResults, maybeDeferred
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThreadPool
from twisted.logger import Logger
from twisted.web.client import Agent

from merlion import __version__
from merlion.config import Config, ConfigError
from merlion.config.source import FileSource
from merlion.lobby.lobby import Lobby
from merlion.lobby.passwords import Passwords
from merlion.net.keyboard import KeyboardAdapter, attach_keyboard, is_keyboard_available
from merlion.net.peers import TrustedProxies
from merlion.net.webhooks import Webhooks
from merlion.net.websocket import WebSocketFactory
from merlion.runtime import Sweeper, raise_open_file_limit
from merlion.service.listeners import directions, file_limit_warning, listen
from merlion.store.database import DATABASE_FILE, StoreError, opened
from merlion.store.store import Store
from merlion.store.writer import Writer
from merlion.web.site import RoomSite

StartUpError = (ConfigError, StoreError)

# Long enough for `closing` to reach each connection.
_FAREWELL_SECONDS = 0.2
_POLL_SECONDS = 0.05
_DOUBLED_SIGNAL_SECONDS = 0.1

_log = Logger()


def log_path(config: Config) -> Path:
    """Where the log goes when the keyboard needs the terminal."""
    return _data_folder(config) / "merlion.log"


class RoomService(Service):
    """Building one raises a StartUpError if the room cannot open.

    All that can fail is done then, while twistd has not yet forked or taken over stderr.
    """

    name = "merlion"

    def __init__(self, config: Config, path: Path | None, reactor: Any) -> None:
        self._reactor = reactor
        self._lock = _lock(config)
        self._keyboard: KeyboardAdapter | None = None
        database = config.data / DATABASE_FILE
        self._writer = Writer(database, reactor.callFromThread)
        with opened(database) as db:
            store = Store(db, self._writer, reactor.seconds)
        passwords = Passwords(
            PasswordHasher(), lambda work: deferToThreadPool(reactor, reactor.getThreadPool(), work)
        )
        self._webhooks = Webhooks(HTTPClient(Agent(reactor)), reactor, os.urandom)
        source, herald = FileSource(config, path, self._configure), self._webhooks.announce
        self._lobby = lobby = Lobby(config, source, store, passwords, reactor, os.urandom, herald)
        self._websocket = WebSocketFactory(
            lobby, reactor, (), TrustedProxies(config.listen.trusted_proxies)
        )
        self._site = RoomSite(lobby, self._websocket, reactor)
        self._configure(config)
        self._ports = listen(config, lobby, self._websocket, self._site, reactor)
        self.banner = [f"Merlion {__version__} is open.", *directions(config, self._ports)]
        self.banner += file_limit_warning(raise_open_file_limit(), config.limits.connections)

    def startService(self) -> None:
        super().startService()
        Sweeper(self._reactor, self._lobby.door.sessions.__len__).start()
        self._writer.start()
        self._site.metrics.measure_lag()
        for line in self.banner:
            _log.info("{line}", line=line)
        if is_keyboard_available():
            print(*self.banner, "Ctrl-C stops it.\n", sep="\n", file=sys.__stdout__, flush=True)
            self._keyboard = attach_keyboard(self._lobby, self._reactor)

    def stopService(self) -> Deferred[None]:
        super().stopService()
        return Deferred.fromCoroutine(self._stop())

    def _configure(self, config: Config) -> None:
        self._shutdown_seconds = config.shutdown_seconds
        self._webhooks.hooks = config.webhook
        self._websocket.set_origins(config.web.allowed_origins)

    async def _stop(self) -> None:
        """The ports stay open while hands finish, so that whoever drops can still resume."""
        started_at = self._reactor.seconds()

        def hurry(*_: object) -> None:
            # A supervisor may send one signal both to us and to our group.
            if self._reactor.seconds() > started_at + _DOUBLED_SIGNAL_SECONDS:
                self._shutdown_seconds = 0

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, hurry)
        self._lobby.begin_closing()
        while self._lobby.switchboard.is_anyone_in_a_hand:
            if self._reactor.seconds() >= started_at + self._shutdown_seconds:
                break
            await deferLater(self._reactor, _POLL_SECONDS)
        if self._keyboard:
            self._keyboard.detach()
        await gatherResults([maybeDeferred(port.stopListening) for port in self._ports.values()])
        self._lobby.stop()
        await deferLater(self._reactor, _FAREWELL_SECONDS)
        self._writer.stop()
        self._lock.release()


def _data_folder(config: Config) -> Path:
    try:
        config.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ConfigError(f"data: cannot make {config.data}: {error.strerror}") from error
    return config.data


def _lock(config: Config) -> FileLock:
    """A second server would return the stacks of the first one's players to their bankrolls."""
    lock = FileLock(_data_folder(config) / "merlion.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise ConfigError(f"data: another server is using {config.data}") from error
    except OSError as error:
        raise ConfigError(f"data: cannot write to {config.data}: {error.strerror}") from error
    return lock
