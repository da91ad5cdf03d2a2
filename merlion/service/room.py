"""A whole room runs as one Twisted service."""

import os
import signal
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from argon2 import PasswordHasher
from attrs import evolve
from treq.client import HTTPClient
from twisted.application.service import Service
from twisted.internet.defer import Deferred, gatherResults, maybeDeferred
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThreadPool
from twisted.logger import Logger
from twisted.web.client import Agent

from merlion import __version__
from merlion.clock import Clock
from merlion.config import Config, ConfigError
from merlion.config.overrides import Overrides
from merlion.config.source import FileSource
from merlion.lobby.auth.passwords import Passwords
from merlion.lobby.cluster import Cluster, SingleProcess
from merlion.lobby.lobby import Lobby
from merlion.net.client_address import TrustedProxies
from merlion.net.keyboard import KeyboardAdapter, attach_keyboard, is_keyboard_available
from merlion.net.webhooks import Webhooks
from merlion.net.websocket import WebSocketFactory
from merlion.runtime import GarbageCollector, raise_open_file_limit
from merlion.service.banner import (
    address_lines,
    file_limit_warning,
    first_admin_lines,
    lan_url,
    sharing_lines,
)
from merlion.service.lan_address import lan_addresses
from merlion.service.listeners import listen
from merlion.service.storage_setup import data_folder, open_storage
from merlion.store.database import StoreError
from merlion.store.store import Store
from merlion.web.site import RoomSite

StartUpError = (ConfigError, StoreError)

# Long enough for `closing` to reach each connection.
_CLOSING_NOTICE_SECONDS = 0.2
_POLL_SECONDS = 0.05
_DOUBLED_SIGNAL_SECONDS = 0.1

_log = Logger()


def log_path(config: Config) -> Path:
    """Return the file that takes the log when the keyboard needs the terminal."""
    return data_folder(config) / "merlion.log"


class RoomService(Service):
    """Opens, runs and stops a room. Building one raises a StartUpError if the room cannot open.

    All that can fail is done then, while twistd has not yet forked or taken over stderr.
    """

    name = "merlion"

    def __init__(
        self, config: Config, path: Path | None, overrides: Overrides, reactor: Any
    ) -> None:
        config = overrides.apply(config)
        self._overrides = overrides
        self._lan_url = ""
        self._reactor = reactor
        self._clock = Clock(reactor)
        self._keyboard: KeyboardAdapter | None = None
        self._storage = storage = open_storage(config, reactor)
        self._node = storage.node
        self._cluster: Cluster = storage.node or SingleProcess()
        try:
            self._open(config, path, storage.store)
        except BaseException:
            storage.release()
            raise

    def startService(self) -> None:
        super().startService()
        GarbageCollector(self._reactor, self._count_connections).start()
        self._storage.writer.start()
        if self._node:
            Deferred.fromCoroutine(self._accept_after(self._node.start(self._lobby)))
        self._site.metrics.measure_lag()
        for line in self.banner:
            _log.info("{line}", line=line)
        if is_keyboard_available():
            print(*self.banner, "Ctrl-C stops it.\n", sep="\n", file=sys.__stdout__, flush=True)
            self._keyboard = attach_keyboard(self._lobby, self._reactor)

    def stopService(self) -> Deferred[None]:
        super().stopService()
        return Deferred.fromCoroutine(self._stop())

    def _open(self, config: Config, path: Path | None, store: Store) -> None:
        reactor = self._reactor
        passwords = Passwords(
            PasswordHasher(), lambda work: deferToThreadPool(reactor, reactor.getThreadPool(), work)
        )
        self._webhooks = Webhooks(HTTPClient(Agent(reactor)), self._clock, os.urandom)
        source = FileSource(config, path, self._configure, self._complete)
        announce = self._webhooks.announce
        self._lobby = lobby = Lobby(
            config, source, store, passwords, self._clock, os.urandom, announce, self._cluster
        )
        if not self._node:
            self._storage.writer.on_health = lobby.set_storage_health
            store.games.refund_unresumed()
        self._websocket = WebSocketFactory(
            lobby, reactor, (), TrustedProxies(config.listen.trusted_proxies)
        )
        self._site = RoomSite(lobby, self._websocket, reactor)
        self._configure(config)
        listeners = listen(config, lobby, self._websocket, self._site, reactor)
        self._ports = [listener.port for listener in listeners]
        lan = lan_addresses() if any(each.is_on_every_address for each in listeners) else []
        # The link waits until now, since the system may have chosen the port.
        self._lan_url = lan_url(config, listeners, lan)
        config_with_link = self._complete(config)
        lobby.configure(config_with_link)
        name = f", node {self._node.name}," if self._node else ""
        self.banner = [
            f"Merlion {__version__}{name} is open.",
            *address_lines(listeners, lan),
            *sharing_lines(config, listeners, lan),
            *first_admin_lines(lobby.invitations.first_admin_code(), config_with_link, listeners),
            *file_limit_warning(raise_open_file_limit(), config.limits.connections),
        ]

    def _complete(self, config: Config) -> Config:
        """Add what the file does not say: the command line's options, and the link on the LAN."""
        config = self._overrides.apply(config)
        return evolve(config, public_url=config.public_url or self._lan_url)

    async def _accept_after(self, joining: Awaitable[object]) -> None:
        """Leave connections in the listeners' backlogs until this node has joined its cluster."""
        ports: list[Any] = self._ports
        for port in ports:
            port.stopReading()
        await joining
        for port in ports if self.running else ():
            port.startReading()

    def _count_connections(self) -> int:
        return len(self._lobby.connections.sessions) + len(self._cluster.elsewhere)

    def _configure(self, config: Config) -> None:
        self._shutdown_seconds = config.shutdown_seconds
        self._webhooks.hooks = config.webhook
        self._websocket.set_origins(config.web.allowed_origins)
        if self._node:
            self._node.configure(config)

    def _begin_shutdown(self) -> Callable[[], bool]:
        """Begin to drain the node or close the room, and return a test of whether that is done."""
        if (node := self._node) and node.has_successors:
            node.begin_draining()
            return lambda: node.is_drained
        self._lobby.begin_closing()
        return lambda: not self._lobby.event_router.is_anyone_in_a_hand

    async def _stop(self) -> None:
        """Let hands finish, and then close. Ports stay open so that whoever drops can resume."""
        started_at = self._reactor.seconds()

        def stop_at_once(*_: object) -> None:
            # A supervisor may send one signal both to us and to our group.
            if self._reactor.seconds() > started_at + _DOUBLED_SIGNAL_SECONDS:
                self._shutdown_seconds = 0

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop_at_once)
        is_done = self._begin_shutdown()
        while not is_done() and self._reactor.seconds() < started_at + self._shutdown_seconds:
            await deferLater(self._reactor, _POLL_SECONDS)
        if self._keyboard:
            self._keyboard.detach()
        await gatherResults([maybeDeferred(port.stopListening) for port in self._ports])
        self._lobby.stop()
        if self._node:
            self._node.stop()
        await deferLater(self._reactor, _CLOSING_NOTICE_SECONDS)
        self._storage.writer.stop()
        self._storage.release()
