"""Reading `create cash high blinds=[5, 10] seats=6`, whose keys are those of the config."""

import re
import tomllib
from typing import Any

import msgspec


def read_create_words(text: str) -> dict[str, Any]:
    """Raises ValueError."""
    kind, game, *pairs = re.split(r"\s+", text, maxsplit=2) if " " in text else ("", "")
    if not game or "=" in game:
        raise ValueError("It needs a kind and an id")
    settings = {}
    # A new key starts only outside the braces of a table such as npc_mix.
    for pair in filter(None, re.split(r",?\s+(?=[\w-]+\s*=(?![^{]*}))", "".join(pairs))):
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise ValueError("Each setting is KEY=VALUE")
        settings[key] = _value(value)
    return {"kind": kind.lower(), "game": game, "settings": settings}


def _value(text: str) -> object:
    """As in TOML, except that a word needs no quotes."""
    try:
        return msgspec.to_builtins(tomllib.loads(f"value = {text}")["value"])
    except (ValueError, RecursionError):
        return text
