"""`merlion copy` moves a SQLite room into a cluster, and `merlion drain` empties a node."""

import time
from contextlib import ExitStack
from pathlib import Path

import click

from merlion.cli.options import config_option, stored_room
from merlion.cluster.open_database import opened_cluster
from merlion.cluster.settings import ClusterSettings
from merlion.config import Config
from merlion.protocol.errors import Refusal
from merlion.store import leases
from merlion.store.admin_store import log_action
from merlion.store.data_lock import lock_data
from merlion.store.database import DATABASE_FILE, StoreError, transaction
from merlion.store.sqlite_to_postgres import copy_room, upgraded_copy


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False), required=False)
@config_option
def copy(file: Path | None, config: Config) -> None:
    """Copy a SQLite room, whole, into the cluster's empty database.

    FILE is a backup, or by default the room in the config's data folder. It is left as it is.
    """
    settings, file = _cluster_of(config), file or config.data / DATABASE_FILE
    if not file.exists():
        raise click.ClickException(f"there is no room to copy at {file}")
    try:
        with ExitStack() as stack:
            if file.name == DATABASE_FILE:
                # Whatever a running room did from now on would be left behind.
                stack.callback(lock_data(file.parent))
            source = stack.enter_context(upgraded_copy(file))
            target = stack.enter_context(opened_cluster(settings))
            rows = copy_room(source, target)
    except BlockingIOError as error:
        raise click.ClickException(f"a server is using {file}; stop it first") from error
    except (StoreError, OSError) as error:
        raise click.ClickException(str(error)) from error
    counts = ", ".join(f"{table} {rows[table]:,}" for table in ("players", "hands", "transfers"))
    click.echo(f"Copied {sum(rows.values()):,} rows to {target}: {counts}.")


@click.command()
@click.argument("node", required=False)
@config_option
def drain(node: str | None, config: Config) -> None:
    """Move a node's games and players to the others. NODE is by default the config's own."""
    own_name = _cluster_of(config).node
    with stored_room(config, "drain") as db, transaction(db):
        try:
            act = f"Draining node {leases.drain(db, node or own_name)}."
        except Refusal as refusal:
            raise click.ClickException(refusal.message) from refusal
        log_action(db, "command line", act, time.time())
    click.echo(act)


def _cluster_of(config: Config) -> ClusterSettings:
    if config.cluster is None:
        raise click.ClickException("this needs a config with a [cluster] section")
    return config.cluster
