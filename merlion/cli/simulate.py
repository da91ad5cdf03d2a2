"""`merlion simulate` plays a tournament among NPCs on a fake clock."""

import json
import secrets

import click
from attrs import asdict
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from merlion.cli.options import config_option, count_up_to
from merlion.config import Config
from merlion.games.run_settings import MAX_FIELD
from merlion.games.tournament import simulation
from merlion.protocol.plain_text import quoted
from merlion.protocol.text.layout import columns
from merlion.protocol.text.phrases import duration
from merlion.runtime import raise_gc_threshold


@click.command()
@click.argument("game", metavar="ID")
@config_option
@click.option(
    "--players",
    type=count_up_to(MAX_FIELD, least=2),
    metavar="N",
    help="By default, the usual field.",
)
@click.option("--seed", type=int, metavar="S", help="The same seed plays the same tournament.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as one JSON object.")
def simulate(
    game: str, config: Config, players: int | None, seed: int | None, as_json: bool
) -> None:
    """Play the tournament ID among NPCs on a fake clock, and report how it went."""
    settings = next((t for t in config.tournament if t.id.casefold() == game.casefold()), None)
    if settings is None:
        known = ", ".join(tournament.id for tournament in config.tournament) or "none"
        raise click.ClickException(f"there is no tournament {quoted(game)}. The room has: {known}")
    size = players or (min(settings.npcs, settings.max_players) if settings.npcs > 1 else 0)
    size = size or settings.max_players
    seed = secrets.randbelow(1_000_000) if seed is None else seed

    raise_gc_threshold()
    console = Console(stderr=True)
    bar_columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*bar_columns, console=console, disable=not console.is_terminal) as bar:
        task = bar.add_task("Players out", total=size - 1)
        report = simulation.simulate(
            settings, size, seed, lambda left: bar.update(task, completed=size - left)
        )

    if as_json:
        click.echo(json.dumps({"game": settings.id, "seed": seed, **asdict(report)}))
        return
    click.echo(f"{settings.id}: {size:,} players, balanced by {settings.balancing}, seed {seed}")
    rows = [
        ("Lasts", duration(report.seconds)),
        ("Level reached", f"{report.level} (blinds {report.blinds[0]:,}/{report.blinds[1]:,})"),
        ("Hands", f"{report.hands:,}, with {report.players_per_hand:.1f} players on average"),
        ("Moves per player", f"{report.moves_per_player:.2f}"),
        ("Longest wait", f"{duration(report.longest_wait_seconds)} from a move to the next cards"),
        ("Spread of stacks", f"{report.stack_spread:.1f} to 1 at the median table"),
    ]
    click.echo("\n".join(columns(rows, "<<")))
