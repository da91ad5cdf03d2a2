"""The `merlion` command and its subcommands."""

import click

from merlion import __version__
from merlion.cli.audit import audit
from merlion.cli.init import init
from merlion.cli.replay import replay_command
from merlion.cli.serve import serve
from merlion.cli.simulate import simulate


@click.group(
    commands=[audit, init, replay_command, serve, simulate],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="merlion")
def main() -> None:
    """A play-money poker server for people and research bots."""
