"""`merlion backup` copies a SQLite room to a file."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import click

from merlion.cli.options import config_option, reporting_write_errors, stored_room
from merlion.config import Config


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@config_option
def backup(file: Path, config: Config) -> None:
    """Copy the room's database to FILE, as of one instant. The room may be open."""
    if config.cluster:
        raise click.ClickException("a cluster's room is in PostgreSQL: back it up with pg_dump")
    if file.exists():
        raise click.ClickException(f"{file} exists already, and is left as it is.")
    # Under another name until it is whole, so that a failed copy cannot pass for a backup.
    unfinished = file.with_name(f"{file.name}.{os.getpid()}.part")
    with stored_room(config, "back up", must_be_current=False) as db, reporting_write_errors(file):
        try:
            unfinished.touch(mode=0o600, exist_ok=False)
            db.execute("VACUUM INTO ?", (str(unfinished),))
            with unfinished.open("rb+") as copy:
                _flush_to_disk(copy.fileno())
            unfinished.rename(file)
        finally:
            unfinished.unlink(missing_ok=True)
    click.echo(f"Wrote {file} ({file.stat().st_size:,} bytes).")


def _flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync stops at the drive's cache.
        import fcntl

        with suppress(OSError):  # A network's file system may not support it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
