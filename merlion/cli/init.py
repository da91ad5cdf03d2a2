"""`merlion init` writes a config to start from."""

import shlex
from pathlib import Path

import click

from merlion.config import default_room


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default="merlion.toml")
def init(file: Path) -> None:
    """Write a commented config for the default room to FILE (merlion.toml)."""
    try:
        with file.open("x", encoding="utf-8") as config:
            config.write(default_room())
    except FileExistsError as error:
        raise click.ClickException(f"{file} exists already, and is left as it is.") from error
    except OSError as error:
        raise click.ClickException(f"cannot write {file}: {error.strerror}") from error
    click.echo(f"Wrote {file}. Open it with: merlion serve --config {shlex.quote(str(file))}")
