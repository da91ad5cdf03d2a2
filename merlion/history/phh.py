"""This module reads the Poker Hand History format (PHH)."""

import re
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeAlias

from attrs import frozen

from merlion.poker import CALL, FOLD, Action, Mucked, Positions, Shown, Stakes, Variant, raise_to
from merlion.poker.betting import COMPETITION_ACTIONS
from merlion.poker.cards import Cards, parse_cards
from merlion.poker.variants import variant_named
from merlion.textfile import UnreadableFile, read_toml

VARIANT_CODES = {"nlhe": "NT", "flhe": "FT", "plo": "PO"}

_VARIANT_NAMES = {code: name for name, code in VARIANT_CODES.items()}
_USUAL_CAP = 5  # Card rooms differ on four or five bets a street, and PHH does not say which.


class BadHand(Exception):
    """This is raised when a recorded hand is malformed, or breaks the rules."""


@frozen
class DealHole:
    """This step deals one seat its hole cards."""

    seat: int
    cards: Cards


@frozen
class DealBoard:
    """This step deals one street's new cards."""

    cards: Cards


@frozen
class Play:
    """This step is one seat's betting action."""

    seat: int
    action: Action


# A `Shown` with no cards shows what the seat was dealt.
Step: TypeAlias = DealHole | DealBoard | Play | Shown | Mucked


@frozen
class PhhHand:
    """This is a hand as a PHH file gives it.

    Player p1 is seat 1, and so on. Each step comes with its text in the file.
    """

    variant: Variant
    stakes: Stakes
    positions: Positions
    stacks: dict[int, int]
    steps: list[tuple[str, Step]]
    finishing_stacks: list[int | Decimal] | None
    competition: bool


def read_hands(path: Path) -> dict[str, Any]:
    """Return the hands of a .phh or .phhs file, by name, for `parse_hand`.

    A lone hand is named "1".
    """
    document = read_toml(path, parse_float=Decimal)
    hands = {name: hand for name, hand in document.items() if not name.startswith("_")}
    if not hands:
        raise UnreadableFile("holds no hands")
    return hands if all(isinstance(hand, dict) for hand in hands.values()) else {"1": document}


def parse_hand(fields: Mapping[str, Any]) -> PhhHand:
    code = str(_required(fields, "variant")).strip().upper()
    if code not in _VARIANT_NAMES:
        raise BadHand(f"variant {code!r} is not supported; use one of {', '.join(_VARIANT_NAMES)}")
    stacks = _chip_list(fields, "starting_stacks")
    if len(stacks) < 2:
        raise BadHand("starting_stacks needs at least two players")
    stakes, positions = _stakes_and_positions(fields, code, stacks)
    actions = _required(fields, "actions")
    if not isinstance(actions, list) or not all(isinstance(text, str) for text in actions):
        raise BadHand("actions must be a list of strings")
    lines = filter(None, (text.partition("#")[0].strip() for text in actions))
    is_competition = fields.get("_competition") is True
    cap = COMPETITION_ACTIONS if is_competition else _USUAL_CAP  # A game file may set any cap.
    return PhhHand(
        variant_named(_VARIANT_NAMES[code], [cap]),
        stakes,
        positions,
        dict(enumerate(stacks, start=1)),
        [(line, _parse_step(line, len(stacks))) for line in lines],
        _finishing_stacks(fields, len(stacks)),
        is_competition,
    )


def _stakes_and_positions(
    fields: Mapping[str, Any], code: str, stacks: list[int]
) -> tuple[Stakes, Positions]:
    count = len(stacks)
    first, second, *straddles = _chip_list(fields, "blinds_or_straddles", count)
    antes = _chip_list(fields, "antes", count)
    if any(straddles):
        raise BadHand("straddles are not supported")
    if count == 2:
        antes.reverse()
        blinds, positions = (first, second), Positions(button=2, small_blind=2, big_blind=1)
    elif second:
        blinds, positions = (first, second), Positions(button=count, small_blind=1, big_blind=2)
    else:
        # The small blind is dead: seat 0 is the empty one between the button and p1.
        blinds, positions = (0, first), Positions(button=count, small_blind=0, big_blind=1)

    ante = antes[positions.big_blind - 1]
    everyone_pays = len(set(antes)) == 1
    if not everyone_pays and sum(antes) != ante:
        raise BadHand("antes must be equal, or paid by the big blind alone")
    if everyone_pays and min(stacks) < ante and not fields.get("ante_trimming_status"):
        raise BadHand("a player short of the ante needs ante_trimming_status = true")

    if code == "FT":
        min_bet, big_bet = _chip_field(fields, "small_bet"), _chip_field(fields, "big_bet")
    else:
        min_bet = big_bet = _chip_field(fields, "min_bet")
    try:
        stakes = Stakes(
            *blinds, ante=ante, big_blind_ante=not everyone_pays, min_bet=min_bet, big_bet=big_bet
        )
    except ValueError as error:
        raise BadHand(str(error)) from error
    return stakes, positions


def _parse_step(line: str, players: int) -> Step:
    try:
        match line.lower().split():
            case ["d", "dh", who, *cards] if cards:
                return DealHole(_seat(who, players), parse_cards("".join(cards)))
            case ["d", "db", *cards] if cards:
                return DealBoard(parse_cards("".join(cards)))
            case [who, "f" | "cc" as verb]:
                return Play(_seat(who, players), FOLD if verb == "f" else CALL)
            case [who, "cbr", amount]:
                return Play(_seat(who, players), raise_to(_amount(amount)))
            case [who, "sm"]:
                return Mucked(_seat(who, players))
            case [who, "sm", *cards]:
                shown = () if cards == ["-"] else parse_cards("".join(cards))
                return Shown(_seat(who, players), shown)
        raise ValueError("not an action")
    except ValueError as error:
        raise BadHand(f"{line!r}: {error}") from error


def _seat(word: str, players: int) -> int:
    if word not in [f"p{seat}" for seat in range(1, players + 1)]:
        raise ValueError(f"there is no player {word!r}")
    return int(word[1:])


def _amount(word: str) -> int:
    whole = re.fullmatch(r"([0-9]+|[0-9]{1,3}(?:,[0-9]{3})+)(?:\.00?)?", word)
    if not whole:
        raise ValueError(f"{word!r} is not a whole number of chips")
    return int(whole[1].replace(",", ""))


def _required(fields: Mapping[str, Any], key: str) -> Any:
    if key not in fields:
        raise BadHand(f"{key} is missing")
    return fields[key]


def _is_number(value: object) -> bool:
    return type(value) is int or (isinstance(value, Decimal) and value.is_finite())


def _chips(value: Any, key: str) -> int:
    if not _is_number(value) or not 0 <= value < 10**18 or value % 1:
        raise BadHand(f"{key} must be in whole chips, not {str(value)!r}")
    return int(value)


def _chip_field(fields: Mapping[str, Any], key: str) -> int:
    return _chips(_required(fields, key), key)


def _chip_list(fields: Mapping[str, Any], key: str, count: int | None = None) -> list[int]:
    values = _required(fields, key)
    if not isinstance(values, list) or count not in (None, len(values)):
        raise BadHand(f"{key} must be a list with one number for each player")
    return [_chips(value, key) for value in values]


def _finishing_stacks(fields: Mapping[str, Any], count: int) -> list[int | Decimal] | None:
    stacks = fields.get("finishing_stacks")
    if stacks is None:
        return None
    if not isinstance(stacks, list) or len(stacks) != count or not all(map(_is_number, stacks)):
        raise BadHand("finishing_stacks must be a list with one number for each player")
    return stacks
