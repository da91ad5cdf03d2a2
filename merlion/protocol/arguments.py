"""These read the arguments of commands that are not one word for each field.

Each returns the command's fields, or raises ValueError.
"""

import re
import tomllib
from contextlib import suppress
from typing import Any

import msgspec

from merlion.protocol.amounts import parse_amount
from merlion.protocol.plain_text import quoted

_ON_OR_OFF = {"": True, "on": True, "yes": True, "off": False, "no": False}
_DEAL_WORDS = {"yes": "accept", "ok": "accept", "no": "decline", "chip": "chips"}
_AT_BIG_BLIND = re.compile(r"(at\s+)?(the\s+)?(next\s+)?((big\s+)?blind|bb)", re.IGNORECASE)
_SEAT = re.compile(r"(?:,?\s*\bseat\s*=?\s*|(?<=[\dkms]),?\s+)(\d{1,2})\b,?", re.IGNORECASE)
_CORRECTION = re.compile(
    r"""(?P<sign> [-+\u2212\u2013] ) \s* (?P<chips> [^-+\s]+ (?: [ ]\d{3}\b )* (?: [ ]chips?\b )? )
        (?: \s+ (?P<game> .+ ) )?""",
    re.VERBOSE | re.IGNORECASE,
)


def read_raise(text: str) -> dict[str, Any]:
    return {"amount": parse_amount(text.lower().removeprefix("to"))}


def read_style(text: str) -> dict[str, Any]:
    return {"style": {"color": "colour", "ascii": "plain"}.get(text.lower(), text.lower())}


def read_on_or_off(text: str) -> dict[str, Any]:
    if text.lower() not in _ON_OR_OFF:
        raise ValueError(f"{quoted(text)} is neither 'on' nor 'off'")
    return {"on": _ON_OR_OFF[text.lower()]}


def read_sit_out(text: str) -> dict[str, Any]:
    at_big_blind = bool(_AT_BIG_BLIND.fullmatch(text))
    if not at_big_blind and text.lower() not in ("", "now"):
        raise ValueError(f"{quoted(text)} is neither 'now' nor 'blind'")
    return {"at_big_blind": at_big_blind}


def read_draw(text: str) -> dict[str, Any]:
    return {"cards": "" if text.lower() in ("0", "none", "pat") else text}


def read_deal(text: str) -> dict[str, Any]:
    return {"choice": _DEAL_WORDS.get(text.lower(), text.lower())}


def read_join(text: str) -> dict[str, Any]:
    """Read `main 150 3`, `main seat 3` or `main 1.2 k seat 3`."""
    game, rest = [*text.split(maxsplit=1), ""][:2]
    fields: dict[str, Any] = {"game": game}
    if seat := _SEAT.search(rest):
        fields["seat"], rest = int(seat[1]), rest[: seat.start()] + rest[seat.end() :]
    return fields | ({"chips": parse_amount(rest)} if rest.strip() else {})


def read_history(text: str) -> dict[str, Any]:
    """Read `5`, `5 main` or `main`."""
    with suppress(ValueError):
        return {"limit": parse_amount(text)}
    *limit, game = text.rsplit(maxsplit=1) or [""]
    return {"limit": parse_amount(limit[0]) if limit else None, "game": game or None}


def read_correct(text: str) -> dict[str, Any]:
    """Read `Ann +50`, `Ann - 1 000 chips` or `Ann +1k TFSJZC`."""
    player, rest = text.split(maxsplit=1)
    if not (found := _CORRECTION.fullmatch(rest)):
        raise ValueError("Write +50 to add 50 chips, or -50 to take them off")
    chips = parse_amount(found["chips"]) * (1 if found["sign"] == "+" else -1)
    return {"player": player, "chips": chips, "game": found["game"]}


def read_create(text: str) -> dict[str, Any]:
    """Read `cash high blinds=[5, 10] seats=6`, whose keys are those of the config."""
    kind, game, *pairs = re.split(r"\s+", text, maxsplit=2) if " " in text else ("", "")
    if not game or "=" in game:
        raise ValueError("It needs a kind and an id")
    settings = {}
    # A new key starts only outside the braces of a table such as npc_mix.
    for pair in filter(None, re.split(r",?\s+(?=[\w-]+\s*=(?![^{]*}))", "".join(pairs))):
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise ValueError("Each setting is KEY=VALUE")
        settings[key] = toml_value(value)
    return {"kind": kind.lower(), "game": game, "settings": settings}


def toml_value(text: str) -> object:
    """Read a value as in TOML, except that a word needs no quotes."""
    try:
        return msgspec.to_builtins(tomllib.loads(f"value = {text}")["value"])
    except (ValueError, RecursionError):
        is_list_of_words = re.fullmatch(r"\[\s*[a-z][\w\s,]*]", text, re.IGNORECASE)
        return re.findall(r"\w+", text) if is_list_of_words else text
