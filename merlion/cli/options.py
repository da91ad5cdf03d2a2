"""Options that several subcommands take."""

from pathlib import Path

import click

from merlion.config import Config, ConfigError, load_config


def _load(context: click.Context, parameter: click.Parameter, path: Path | None) -> Config:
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
