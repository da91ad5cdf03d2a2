"""This opens a room's storage: a SQLite file of its own, or a cluster's PostgreSQL and Redis."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import frozen

from merlion.cluster.open_database import opened_cluster
from merlion.cluster.settings import ClusterSettings
from merlion.config import Config, ConfigError
from merlion.store import leases
from merlion.store.data_lock import lock_data
from merlion.store.database import DATABASE_FILE, StoreError, connect, migrations, opened
from merlion.store.store import Store
from merlion.store.writer import Writer

if TYPE_CHECKING:
    from merlion.cluster.node import Node


@frozen
class Storage:
    """This is open storage. `release` gives up the data folder, or the node's name and leases."""

    store: Store
    writer: Writer
    release: Callable[[], object]
    node: "Node | None" = None


def open_storage(config: Config, reactor: Any) -> Storage:
    """Open and migrate the room's storage, or raise ConfigError or StoreError."""
    if config.cluster:
        return _open_in_cluster(config, config.cluster, reactor)
    unlock, path = _lock(config), config.data / DATABASE_FILE
    writer = Writer(partial(connect, path), reactor.callFromThread)
    try:
        with opened(path) as db:
            return Storage(Store(db, writer, time.time), writer, unlock)
    except BaseException:
        unlock()
        raise


def data_folder(config: Config) -> Path:
    try:
        config.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ConfigError(f"data: cannot make {config.data}: {error.strerror}") from error
    return config.data


def _lock(config: Config) -> Callable[[], None]:
    """Lock the data folder, since a second server would refund the stacks in play at the first."""
    try:
        return lock_data(data_folder(config))
    except BlockingIOError as error:
        raise ConfigError(f"data: another server is using {config.data}") from error
    except OSError as error:
        raise ConfigError(f"data: cannot write to {config.data}: {error.strerror}") from error


def _open_in_cluster(config: Config, settings: ClusterSettings, reactor: Any) -> Storage:
    with opened_cluster(settings) as db:
        from merlion.cluster import redis_link, startup_checks
        from merlion.cluster.node import Node
        from merlion.store.postgres import Postgres

        connect_postgres = partial(Postgres, settings.database, has_idle_timeout=True)
        writer, boot = Writer(connect_postgres, reactor.callFromThread), secrets.token_hex(8)
        if 0 < db.version() < len(migrations(db)):
            startup_checks.wait_for_crashed_nodes(db)
        store = Store(db, writer, time.time, is_shared=True)
        room = leases.room_id(db)
        try:
            redis_link.check(settings.redis_address, redis_link.channels(room, settings.node, boot))
        except OSError as error:
            cause = error.strerror or error
            raise ConfigError(f"cannot use {settings.redis_address}: {cause}") from error
        try:
            startup_checks.join(db, settings.node, boot, startup_checks.config_summary(config))
        except startup_checks.CannotJoin as error:
            raise ConfigError(str(error)) from error
        node = Node(settings, boot, room, writer, connect_postgres(), reactor)

    def unregister() -> None:
        with suppress(StoreError), opened_cluster(settings) as db:
            leases.unregister_node(db, boot)

    return Storage(store, writer, unregister, node)
