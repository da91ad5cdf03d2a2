"""`merlion match` reads its options here, and `match_session.py` runs it."""

import math
import secrets
from pathlib import Path

import click

from merlion.acpc.gamedef import GameDef, read_gamedef, usual_game
from merlion.arena.plan import MatchPlan
from merlion.cli.options import count_up_to
from merlion.games.settings import check_blinds
from merlion.poker import NoLimitHoldem, Variant
from merlion.poker.variants import NAMES, VARIANTS
from merlion.poker.variants.variant import MAX_PLAYERS, MIN_PLAYERS
from merlion.protocol.plain_text import quoted

MAX_DEALS = 10_000_000
MAX_TABLES = 1000

_FILE = click.Path(path_type=Path, readable=False)
_USUAL_SECONDS, _SECONDS_TO_START_BY_HAND = 30, 600


@click.command()
@click.argument("players", metavar="PLAYER...", nargs=-1, required=True)
@click.option("--variant", metavar="V", help=f"One of {', '.join(VARIANTS)}. [default: nlhe]")
@click.option("--gamedef", type=_FILE, metavar="FILE", help="An ACPC game file.")
@click.option(
    "--hands", type=count_up_to(MAX_DEALS), default="1,000", metavar="N", help="Deals (1,000)."
)
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same deals.")
@click.option("--duplicate", is_flag=True, help="Play each deal in a balanced set of seat orders.")
@click.option(
    "--tables", type=count_up_to(MAX_TABLES), default="1", metavar="K", help="Hands at once."
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    metavar="SECONDS",
    help=f"For a bot to connect, and for each decision ({_USUAL_SECONDS}).",
)
@click.option(
    "--output",
    "-o",
    "outputs",
    type=_FILE,
    metavar="FILE",
    multiple=True,
    help="Write the hands: .phhs (PHH), .log (ACPC) or .txt (trackers). May be repeated.",
)
@click.option("--plot", type=_FILE, metavar="FILE", help="The running result: .png, .svg or .pdf.")
@click.option("--verbose", "-v", is_flag=True, help="Show what the bots print.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
def match(
    players: tuple[str, ...],
    variant: str | None,
    gamedef: Path | None,
    hands: int,
    seed: int | None,
    duplicate: bool,
    tables: int,
    timeout: float | None,
    outputs: tuple[Path, ...],
    plot: Path | None,
    verbose: bool,
    as_json: bool,
) -> None:
    """Play bots against one another, and give win rates with 95% intervals.

    \b
    A PLAYER is one of:
      npc:NAME      textbook, equity, caller or random
      FILE.py       a bot written on merlion.client
      acpc:COMMAND  a program that speaks ACPC; it is given a host and a port
      tcp:COMMAND   the same, speaking Merlion's JSON lines
      acpc:, tcp:   print a port, and wait for a bot that you start
      http://...    each decision is a POST
    """
    if timeout and math.isnan(timeout):
        raise click.BadParameter("it must be a number", param_hint="--timeout")
    plan = MatchPlan(
        game=_game(variant, gamedef, len(players)),
        deals=hands,
        seed=secrets.randbelow(2**32) if seed is None else seed,
        is_duplicate=duplicate,
        tables=tables,
        seconds=timeout or _USUAL_SECONDS,
    )
    # Imported here, so that other subcommands start without a reactor.
    from merlion.cli.match_session import MatchSession

    session = MatchSession(plan, players, timeout or _SECONDS_TO_START_BY_HAND, is_verbose=verbose)
    session.open_files(outputs, plot, gamedef.name if gamedef else plan.game.variant.name)
    session.run()
    session.report(as_json=as_json)


def _game(variant: str | None, gamedef: Path | None, players: int) -> GameDef:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise click.UsageError(f"a match takes {MIN_PLAYERS} to {MAX_PLAYERS} players")
    if gamedef is None:
        name = NoLimitHoldem.name if variant is None else variant
        return usual_game(_variant(name, players), players)
    if variant is not None:
        raise click.UsageError("give --variant or --gamedef, not both")
    try:
        game = read_gamedef(gamedef)
        check_blinds((game.stakes.small_blind, game.stakes.big_blind))
    except ValueError as error:
        raise click.ClickException(f"{gamedef}: {error}") from error
    if len(game.stacks) != players:
        raise click.ClickException(f"{gamedef}: numPlayers is {len(game.stacks)}, not {players}")
    if game.skipped_lines:
        lines = ", ".join(map(str, game.skipped_lines))
        click.echo(f"{gamedef}: these lines have no known key, and are skipped: {lines}", err=True)
    return game


def _variant(typed: str, players: int) -> Variant:
    name = typed.strip().lower()
    if name not in VARIANTS:
        is_mix = name in NAMES or "," in name
        problem = "is a mix, and a match plays one variant" if is_mix else "is not a variant"
        message = f"{quoted(typed)} {problem}. Choose from {', '.join(VARIANTS)}."
        raise click.BadParameter(message, param_hint="'--variant'")
    variant = VARIANTS[name]
    if players > variant.max_seats:
        raise click.UsageError(f"{name} takes {variant.max_seats} players at most, not {players}")
    return variant
