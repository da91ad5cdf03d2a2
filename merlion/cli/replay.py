"""`merlion replay` checks recorded hands against the engine."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from merlion.acpc.gamedef import BadGameFile, GameDef, read_gamedef
from merlion.acpc.log import replay_log
from merlion.history.phh import replay_phh
from merlion.history.replay import BadHand, Outcome
from merlion.history.replay.formats import is_acpc_log, refuse_other_formats
from merlion.protocol.plain_text import plain
from merlion.textfile import UnreadableFile, opened, read_lines

_FILE = click.Path(path_type=Path, readable=False)


@click.command("replay")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each hand.")
@click.option("--gamedef", type=_FILE, metavar="FILE", help="The game file of any ACPC logs.")
@click.argument("files", nargs=-1, required=True, type=_FILE)
def replay_command(as_json: bool, gamedef: Path | None, files: tuple[Path, ...]) -> None:
    """Play PHH hands (.phh, .phhs) and ACPC logs through the engine.

    Exits 1 if any hand is illegal, or ends otherwise than its file records.
    """
    try:
        game = read_gamedef(gamedef) if gamedef else None
    except BadGameFile as error:
        raise click.ClickException(f"{gamedef}: {error}") from error
    tally: Counter[str] = Counter()
    for path in files:
        count = 0
        try:
            for name, outcome in _outcomes(path, game):
                count += 1
                problem = str(outcome) if isinstance(outcome, BadHand) else outcome.mismatch
                tally["bad" if problem else "good"] += 1
                if as_json:
                    click.echo(json.dumps({"hand": name} | _json_fields(outcome), default=float))
                else:
                    click.echo(plain(f"{path}, hand {name}: {problem or outcome}"))
            if not count:
                raise UnreadableFile("holds no hands")
        except UnreadableFile as error:
            tally["unreadable"] += 1
            if as_json:
                click.echo(json.dumps({"hand": str(count + 1), "error": f"{path}: {error}"}))
            click.echo(plain(f"Error: {path}: {error}"), err=True)
    if not as_json:
        click.echo(f"Hands: {tally['good']:,} correct, {tally['bad']:,} at fault.")
    sys.exit(1 if tally["bad"] or tally["unreadable"] else 0)


def _outcomes(path: Path, game: GameDef | None) -> Iterator[tuple[str, Outcome | BadHand]]:
    with opened(path) as file:
        head = file.peek()
        refuse_other_formats(head)
        if not is_acpc_log(head):
            yield from replay_phh(read_lines(file))
        elif game:
            yield from replay_log(read_lines(file), game)
        else:
            raise UnreadableFile("is an ACPC log. Give its game file with --gamedef FILE")


def _json_fields(outcome: Outcome | BadHand) -> dict[str, object]:
    if isinstance(outcome, BadHand):
        return {"error": str(outcome)}
    return {
        "finishing_stacks": outcome.finishing_stacks,
        "net": outcome.net,
        **({"rake": outcome.rake} if outcome.rake else {}),
        **({"mismatch": outcome.mismatch} if outcome.mismatch else {}),
    }
