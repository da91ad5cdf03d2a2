"""These read the arguments of commands that are not one word for each field.

Each returns the command's fields, or raises ValueError.
"""

import re
import tomllib
from typing import Any

import msgspec

from merlion.poker.variants import NAMES
from merlion.protocol.amounts import parse_amount
from merlion.protocol.plain_text import quoted

_HOST_CHOICES = {
    **dict.fromkeys(("cash", "tournament"), "kind"),
    **dict.fromkeys(("slow", "normal", "fast"), "speed"),
}
_HOST_NUMBERS = ("seats", "npcs", "entry", "stack")
_HOST_SWITCHES = {"straddle": "straddle", "twice": "run_twice", "run_twice": "run_twice"}
_HOST_SETTINGS = {"bomb": "bomb_pot_every", "bomb_pot_every": "bomb_pot_every"}
_SPOKEN_NAMES = {"short deck": "short", "8 game": "eight_game"} | {
    name.replace("_", " "): name for name in NAMES if "_" in name
}
_ON_OR_OFF = {"": True, "on": True, "yes": True, "off": False, "no": False}
_HOST_FILLERS = ("blinds", "speed", "variant", "kind", "game", "table", "with", "and")


def read_raise(text: str) -> dict[str, Any]:
    return {"amount": parse_amount(text.lower().removeprefix("to"))}


def read_style(text: str) -> dict[str, Any]:
    return {"style": {"color": "colour", "ascii": "plain"}.get(text.lower(), text.lower())}


def read_on_or_off(text: str) -> dict[str, Any]:
    if text.lower() not in _ON_OR_OFF:
        raise ValueError(f"{quoted(text)} is neither 'on' nor 'off'")
    return {"on": _ON_OR_OFF[text.lower()]}


def read_draw(text: str) -> dict[str, Any]:
    return {"cards": "" if text.lower() in ("0", "none", "pat") else text}


def read_host(text: str) -> dict[str, Any]:
    """Read `cash 5/10 seats 6 npcs 2 fast`, in any order. A number may precede its name.

    Several variants make a mix.
    """
    fields: dict[str, Any] = {}
    spaced = re.sub(r"=|,(?!\d{3})", " ", re.sub(r"\s*/\s*", "/", text.lower()))
    for spoken, name in _SPOKEN_NAMES.items():
        spaced = re.sub(rf"\b{spoken.replace(' ', '[ -]+')}\b", name, spaced)
    words = iter(word for word in spaced.split() if word not in _HOST_FILLERS)
    for word in words:
        if word in _HOST_CHOICES:
            fields[_HOST_CHOICES[word]] = word
        elif word in NAMES:
            fields.setdefault("variant", []).append(word)
        elif word in _HOST_SWITCHES:
            fields.setdefault("settings", {})[_HOST_SWITCHES[word]] = True
        elif word in _HOST_SETTINGS:
            fields.setdefault("settings", {})[_HOST_SETTINGS[word]] = _number(word, next(words, ""))
        elif word.count("/") == 1:
            fields["blinds"] = [parse_amount(part) for part in word.split("/")]
        else:
            name, number = word, next(words, "")
            if word[0].isdigit():
                name, number = number, name
            if not {name, f"{name}s"} & set(_HOST_NUMBERS):
                variants = f"The variants are {', '.join(NAMES)}"
                raise ValueError(f"{quoted(word)} is no option; 'help host' lists them. {variants}")
            fields[name if name in _HOST_NUMBERS else f"{name}s"] = _number(name, number)
    return fields


def _number(option: str, text: str) -> int:
    if not text:
        raise ValueError(f"{quoted(option)} needs a number after it")
    return parse_amount(text)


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
        settings[key] = _toml_value(value)
    return {"kind": kind.lower(), "game": game, "settings": settings}


def _toml_value(text: str) -> object:
    """Read a value as in TOML, except that a word needs no quotes."""
    try:
        return msgspec.to_builtins(tomllib.loads(f"value = {text}")["value"])
    except (ValueError, RecursionError):
        is_list_of_words = re.fullmatch(r"\[\s*[a-z][\w\s,]*]", text, re.IGNORECASE)
        return re.findall(r"\w+", text) if is_list_of_words else text
