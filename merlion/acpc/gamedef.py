"""This module reads ACPC game files, which define a game whose stacks are reset each hand."""

from pathlib import Path

from attrs import frozen

from merlion.poker import FixedLimitHoldem, NoLimitHoldem, Stakes, Street, Variant
from merlion.poker.betting import COMPETITION_ACTIONS
from merlion.poker.variants import variant_named
from merlion.poker.variants.variant import MAX_PLAYERS, MIN_PLAYERS
from merlion.protocol.amounts import MAX_CHIPS, parse_amount
from merlion.protocol.plain_text import did_you_mean, quoted
from merlion.textfile import UnreadableFile, read_text

USUAL_STACK = 20_000

_MAX_NUMBER = 2**31 - 1  # What ACPC programs can hold.
_HOLDEM = {
    "numRounds": [4],
    "numSuits": [4],
    "numRanks": [13],
    "numHoleCards": [2],
    "numBoardCards": [0, 3, 1, 1],
}
_OTHER_KEYS = ("numPlayers", "stack", "blind", "raiseSize", "firstPlayer", "maxRaises")
_KEYS = {key.lower(): key for key in (*_HOLDEM, *_OTHER_KEYS)}


class BadGameFile(ValueError):
    """This is raised for a game file that cannot be used.

    The message gives the cause, without the file's name.
    """


@frozen
class GameDef:
    """This is a game whose stacks are reset each hand.

    `stacks` go by position, from the button's left.
    """

    variant: Variant
    stakes: Stakes
    stacks: tuple[int, ...]


def usual_blinds(variant: str) -> tuple[int, int]:
    return (5, 10) if variant == FixedLimitHoldem.name else (50, 100)


def read_gamedef(path: Path) -> GameDef:
    try:
        return parse_gamedef(read_text(path))
    except UnreadableFile as error:
        raise BadGameFile(str(error)) from error


def parse_gamedef(text: str) -> GameDef:
    is_limit, values = _settings(text)
    if odd := [key for key in _HOLDEM if values.get(key, _HOLDEM[key]) != _HOLDEM[key]]:
        raise _unsupported(values, {key: _words(_HOLDEM[key]) for key in odd})
    (players,) = _numbers(values, "numPlayers", 1)
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise _unsupported(values, {"numPlayers": f"{MIN_PLAYERS} to {MAX_PLAYERS}"})
    blinds = _blinds(values, players)
    game = (_limit_game if is_limit else _no_limit_game)(values, players, blinds)
    if min(game.stacks) <= blinds[1]:
        raise _unsupported(values, {"stack": "more than the big blind"})
    return game


def _settings(text: str) -> tuple[bool, dict[str, list[int]]]:
    is_limit, values = True, {}
    for number, line in enumerate(text.splitlines(), start=1):
        match line.partition("#")[0].replace("=", " ").lower().split():
            case [] | ["gamedef"]:
                pass
            case ["end", "gamedef"]:
                break
            case ["limit" | "nolimit" as betting]:
                is_limit = betting == "limit"
            case [key, *words] if key in _KEYS:
                values[_KEYS[key]] = [_number(word, _KEYS[key]) for word in words]
            case [key, *_]:
                hint = did_you_mean(key, [*_KEYS.values(), "limit", "nolimit"])
                raise BadGameFile(f"line {number}: {quoted(key)} is not a known key.{hint}")
    return is_limit, values


def _number(word: str, key: str) -> int:
    try:
        number = parse_amount(word.rstrip(","))
    except ValueError as error:
        raise BadGameFile(f"{key}: {error}") from error
    if not 0 <= number <= _MAX_NUMBER:
        raise BadGameFile(f"{key} must be from 0 to {_MAX_NUMBER:,}")
    return number


def _numbers(values: dict[str, list[int]], key: str, count: int) -> list[int]:
    if key not in values:
        raise BadGameFile(f"{key} is missing")
    if len(values[key]) != count:
        raise BadGameFile(f"{key} has {len(values[key])} numbers, and needs {count}")
    return values[key]


def _blinds(values: dict[str, list[int]], players: int) -> tuple[int, int]:
    if "blind" in values:
        values["blind"] += [0] * (players - len(values["blind"]))
    first, second, *others = _numbers(values, "blind", players)
    small, big = (second, first) if players == 2 else (first, second)
    if any(others) or not small <= big or not big:
        order = "the big blind, then the small" if players == 2 else "the small, the big, then 0"
        raise _unsupported(values, {"blind": order})
    first_players = [2 if players == 2 else 3, 1, 1, 1]
    if _numbers(values, "firstPlayer", len(Street)) != first_players:
        raise _unsupported(values, {"firstPlayer": _words(first_players)})
    return small, big


def _no_limit_game(values: dict[str, list[int]], players: int, blinds: tuple[int, int]) -> GameDef:
    if min(values.get("maxRaises") or [COMPETITION_ACTIONS]) < COMPETITION_ACTIONS - 1:
        raise _unsupported(values, {"maxRaises": "none in no-limit"})
    return GameDef(NoLimitHoldem(), Stakes(*blinds), tuple(_numbers(values, "stack", players)))


def _limit_game(values: dict[str, list[int]], players: int, blinds: tuple[int, int]) -> GameDef:
    sizes = _numbers(values, "raiseSize", len(Street))
    if sizes[0] != sizes[1] or sizes[2] != sizes[3] or min(sizes) < blinds[1]:
        wanted = "a small bet twice and a big bet twice, none below the big blind"
        raise _unsupported(values, {"raiseSize": wanted})
    values.setdefault("maxRaises", [COMPETITION_ACTIONS] * len(Street))
    raises = _numbers(values, "maxRaises", len(Street))
    caps = (raises[0] + 1, *raises[1:])  # We count the big blind as a bet.
    most = blinds[1] + sum(size * count for size, count in zip(sizes, raises, strict=True))
    if "stack" not in values and most >= MAX_CHIPS:
        raise BadGameFile(f"raiseSize and maxRaises need stacks of more than {MAX_CHIPS:,}")
    values.setdefault("stack", [max(USUAL_STACK, most + 1)] * players)
    stacks = _numbers(values, "stack", players)
    if min(stacks) < most and len(set(stacks)) > 1:
        raise _unsupported(values, {"stack": f"equal stacks, or {most:,} or more, in limit"})
    variant = variant_named(FixedLimitHoldem.name, caps)
    return GameDef(variant, Stakes(*blinds, min_bet=sizes[0], big_bet=sizes[2]), tuple(stacks))


def _unsupported(values: dict[str, list[int]], wanted: dict[str, str]) -> BadGameFile:
    faults = (f"{key} = {_words(values[key])} (hold'em takes {wanted[key]})" for key in wanted)
    return BadGameFile(f"unsupported: {'; '.join(faults)}")


def _words(numbers: list[int]) -> str:
    return " ".join(map(str, numbers))
