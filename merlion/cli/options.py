"""Several subcommands share these options and helpers."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

import click

from merlion.cluster.open_database import opened_cluster
from merlion.config import Config, ConfigError, load_config
from merlion.protocol.amounts import parse_amount
from merlion.store.database import (
    DATABASE_FILE,
    Connection,
    StoreError,
    opened,
    require_current_schema,
)

CONFIG_PATH = "merlion.config_path"


def _load(context: click.Context, parameter: click.Parameter, path: Path | None) -> Config:
    context.meta[CONFIG_PATH] = path
    try:
        return load_config(path)
    except ConfigError as error:
        raise click.ClickException(str(error)) from error


config_option = click.option(
    "--config",
    "-c",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    callback=_load,
    help="A TOML file. Without one, the default room is meant.",
)


@contextmanager
def output_file(path: Path | None) -> Iterator[TextIO]:
    """Open `path` for writing, or use standard output if there is none."""
    try:
        with path.open("w", encoding="utf-8") if path else nullcontext(sys.stdout) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(f"cannot write {path or 'out'}: {error.strerror}") from error


@contextmanager
def reporting_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"cannot write {path}: {error.strerror}") from error


def count_up_to(most: int, least: int = 1) -> Callable[[str], int]:
    """Return an option type for a count within bounds, which takes 10,000 and 10k too."""

    def count(text: str) -> int:
        if not least <= (number := parse_amount(text)) <= most:
            raise ValueError(f"it must be from {least} to {most:,}")
        return number

    return count


@contextmanager
def stored_room(config: Config, verb: str, *, must_be_current: bool = True) -> Iterator[Connection]:
    """Open the room's database, or fail with a message that uses `verb`."""
    database = config.data / DATABASE_FILE
    if not config.cluster and not database.exists():
        raise click.ClickException(f"there is no room to {verb} in {config.data}")
    try:
        with opened_cluster(config.cluster) if config.cluster else opened(database) as db:
            if must_be_current:
                require_current_schema(db)
            yield db
    except StoreError as error:
        raise click.ClickException(str(error)) from error
