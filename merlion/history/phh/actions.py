"""This module reads the lines of a PHH hand's `actions`."""

import re
from decimal import Decimal

from merlion.history.replay.script import (
    BadHand,
    Call,
    DealBoard,
    DealHole,
    Discard,
    Fold,
    Raise,
    Step,
)
from merlion.history.replay.units import Amount, checked_amount
from merlion.poker import Mucked, Shown, parse_cards

_AMOUNT = re.compile(r"([0-9]+|[0-9]{1,3}(,[0-9]{3})+)(\.[0-9]+)?(e[-+]?[0-9]{1,2})?")


def parse_actions(actions: object, players: int) -> list[tuple[str, Step]]:
    """Return each step with its text, leaving out comments."""
    if not isinstance(actions, list) or not all(isinstance(text, str) for text in actions):
        raise BadHand("actions must be a list of strings")
    seats = {f"p{seat}": seat for seat in range(1, players + 1)}
    steps = []
    for line in filter(None, (text.partition("#")[0].strip() for text in actions)):
        try:
            steps.append((line, _step(line.lower().split(), seats)))
        except ValueError as error:
            raise BadHand(f"{line!r}: {error}") from error
    return steps


def _step(words: list[str], seats: dict[str, int]) -> Step:
    match words:
        case ["d", "dh", who, *cards] if cards:
            return DealHole(_seat(who, seats), parse_cards("".join(cards)))
        case ["d", "db", *cards] if cards:
            return DealBoard(parse_cards("".join(cards)))
        case [who, *rest] if who != "d":
            return _player_step(_seat(who, seats), rest)
    raise ValueError("not an action")


def _player_step(seat: int, words: list[str]) -> Step:
    match words:
        case ["f"]:
            return Fold(seat)
        case ["cc" | "pb" as verb]:
            return Call(seat, is_bring_in=verb == "pb")
        case ["cbr", amount]:
            return Raise(seat, _amount(amount))
        case ["sd", *cards]:
            return Discard(seat, parse_cards("".join(cards)))
        case ["sm"]:
            return Mucked(seat)
        case ["sm", *cards]:
            return Shown(seat, () if cards == ["-"] else parse_cards("".join(cards)))
    raise ValueError("not an action")


def _seat(word: str, seats: dict[str, int]) -> int:
    if word not in seats:
        raise ValueError(f"there is no player {word!r}")
    return seats[word]


def _amount(word: str) -> Amount:
    if not _AMOUNT.fullmatch(word):
        raise ValueError(f"{word!r} is not an amount such as 300, 1,200 or 0.75")
    return checked_amount(Decimal(word.replace(",", "")))
