"""`merlion replay` checks PHH hand histories against the engine."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import click

from merlion.history.phh import BadHand, parse_hand, read_hands
from merlion.history.replay import agrees, replay
from merlion.protocol.plain_text import plain
from merlion.textfile import UnreadableFile


@click.command("replay")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each hand.")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
def replay_command(as_json: bool, files: tuple[Path, ...]) -> None:
    """Play PHH hands (.phh, .phhs) through the engine.

    Exits 1 if any hand is illegal, or ends otherwise than its file records.
    """
    tally: Counter[str] = Counter()
    for path in files:
        try:
            hands = read_hands(path)
        except UnreadableFile as error:
            tally["unreadable"] += 1
            if as_json:
                click.echo(json.dumps({"hand": "1", "error": f"{path}: {error}"}))
            click.echo(f"Error: {path}: {error}", err=True)
            continue
        for name, fields in hands.items():
            stacks, problem = _play(fields)
            tally["bad" if problem else "good"] += 1
            if as_json:
                click.echo(json.dumps({"hand": name} | _json_fields(stacks, problem)))
            else:
                result = problem or f"ends on {stacks}"
                click.echo(plain(f"{path}, hand {name}: {result}"))
    if not as_json:
        click.echo(f"Hands: {tally['good']:,} correct, {tally['bad']:,} at fault.")
    sys.exit(1 if tally["bad"] or tally["unreadable"] else 0)


def _play(fields: dict[str, Any]) -> tuple[list[int] | None, str | None]:
    """Return a hand's finishing stacks, if it is legal, and what is wrong with it, if anything."""
    try:
        recorded = parse_hand(fields)
        stacks = replay(recorded)
    except BadHand as error:
        return None, str(error)
    expected = recorded.finishing_stacks
    if expected is None or agrees(stacks, expected):
        return stacks, None
    return stacks, f"ends on {stacks}, but records [{', '.join(map(str, expected))}]"


def _json_fields(stacks: list[int] | None, problem: str | None) -> dict[str, object]:
    if stacks is None:
        return {"error": problem}
    return {"finishing_stacks": stacks, **({"mismatch": problem} if problem else {})}
