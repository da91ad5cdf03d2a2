"""`merlion bot` plays a bot from a file in a running room."""

from pathlib import Path

import click
from click.core import ParameterSource

from merlion.cli.options import count_up_to
from merlion.client import ClientError, play
from merlion.client.loading import load_bot


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("games", metavar="[GAME]...", nargs=-1)
@click.option(
    "--url",
    metavar="URL",
    help="The room's link, or a wss://, ws:// or tls:// address, in place of --host and --port.",
)
@click.option(
    "--ca-file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Trust the certificates in this PEM file, in place of the system's.",
)
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(1, 65535), default=10001, show_default=True)
@click.option("--name", help="By default, that of the bot's class.")
@click.option(
    "--password",
    envvar="MERLION_PASSWORD",
    show_envvar=True,
    help="Log in, or register. Without one, the bot is a guest.",
)
@click.option("--hands", type=count_up_to(10**9), metavar="N", help="Leave after this many.")
def bot(
    file: Path,
    games: tuple[str, ...],
    url: str | None,
    ca_file: Path | None,
    host: str,
    port: int,
    name: str | None,
    password: str | None,
    hands: int | None,
) -> None:
    """Seat the bot in FILE at a room's games, by default `main`."""
    sources = map(click.get_current_context().get_parameter_source, ("host", "port"))
    if url is not None and ParameterSource.COMMANDLINE in sources:
        raise click.UsageError("--url has its own host and port, so leave out --host and --port.")
    try:
        summary = play(
            load_bot(file),
            *(games or ["main"]),
            host=host,
            port=port,
            url=url,
            ca_file=ca_file,
            name=name,
            password=password,
            hands=hands,
        )
    except ClientError as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"{summary.name}: {summary.won:+,} chips. Hands played: {summary.hands:,}")
    for game, place in summary.places.items():
        click.echo(f"{game}: {f'place {place:,}' if place else 'no place'}")
