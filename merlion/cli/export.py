"""`merlion export` writes a room's hand histories."""

from collections.abc import Iterator
from pathlib import Path

import click

from merlion.cli.options import config_option, output_file, stored_room
from merlion.config import Config
from merlion.history.export import FORMATS, Format
from merlion.lobby.auth.names import name_key
from merlion.protocol.commands import GameCommand
from merlion.protocol.parsing import build_command
from merlion.protocol.plain_text import quoted
from merlion.store import accounts, hand_export, hands
from merlion.store.database import Connection

_HANDS_AT_A_TIME = 1000


@click.command()
@config_option
@click.option(
    "--format",
    "form",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="phh, unless the output ends in .txt.",
)
@click.option("--player", metavar="NAME", help="Only their hands, with only the cards they saw.")
@click.option("--game", metavar="ID[:RUN]", help="Only this game's hands.")
@click.option("--output", "-o", type=click.Path(path_type=Path), metavar="FILE")
def export(
    config: Config, form: str | None, player: str | None, game: str | None, output: Path | None
) -> None:
    """Write the room's finished hands, oldest first. The room may be open.

    Without --player, every card is given, those that were never shown too.
    """
    form = form or ("pokerstars" if output and output.suffix.lower() == ".txt" else "phh")
    count = 0
    with stored_room(config, "export") as db:
        wanted = _hand_filter(db, player, game)
        with output_file(output) as file:
            for text in _texts(db, wanted, FORMATS[form]):
                file.write(text)
                count += 1
    click.echo(f"Hands written: {count:,}", err=True)


def _hand_filter(db: Connection, player: str | None, game: str | None) -> hands.HandFilter:
    account = None if player is None else accounts.by_name(db, name_key(player))
    if player is not None and account is None:
        raise click.ClickException(f"there is no player {quoted(player)}")
    named = build_command(GameCommand, {"game": game})
    return hands.HandFilter(account.id if account else None, named.game, named.run)


def _texts(db: Connection, wanted: hands.HandFilter, form: Format) -> Iterator[str]:
    after: int | None = 0
    while after is not None:
        texts, after = hand_export.text_page(db, wanted, form, after, _HANDS_AT_A_TIME)
        yield from texts
