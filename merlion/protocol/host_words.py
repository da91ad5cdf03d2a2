"""The options of `host`, `preview` and `edit` are read here, as people type them.

Each reader returns the command's fields, or raises ValueError.
"""

import re
from typing import Any

from merlion.poker.variants import NAMES
from merlion.protocol.amounts import parse_amount
from merlion.protocol.arguments import toml_value
from merlion.protocol.plain_text import quoted

_CHOICES = {
    **dict.fromkeys(("cash", "tournament"), "kind"),
    **dict.fromkeys(("slow", "normal", "fast"), "speed"),
}
_NUMBERS = ("seats", "npcs", "entry", "stack", "people")
_SWITCHES = {"straddle": "straddle", "twice": "run_twice", "run_twice": "run_twice"}
_SHORT_KEYS = {"bomb": "bomb_pot_every", "twice": "run_twice"}
_FILLERS = ("blinds", "speed", "variant", "kind", "game", "table", "with", "and")
_SPOKEN_NAMES = {"short deck": "short", "8 game": "eight_game"} | {
    name.replace("_", " "): name for name in NAMES if "_" in name
}
_YES_OR_NO = dict.fromkeys(("on", "yes", "true"), True) | dict.fromkeys(
    ("off", "no", "false"), False
)
_WORDS = {*_CHOICES, *_NUMBERS, *_SWITCHES, *_SHORT_KEYS, *_FILLERS, *NAMES}

# A title or a time may have spaces without quotes, and so runs on to the next key.
_PAIR = re.compile(
    r"""(?<!\S) (?P<key> (?P<spaced> title | start ) | [a-z][\w-]* ) \s* = \s*
        (?P<value> "[^"]*" | '[^']*' | \[[^=]*] | \{[^}]*}
        | (?(spaced) .*? (?= \s+ [\w-]+ \s* = | $ ) | \S* ) )""",
    re.VERBOSE | re.IGNORECASE,
)


def read_host(text: str) -> dict[str, Any]:
    """Read `cash 5/10 seats 6 fast ante=1`, in any order. A number may precede its name.

    Several variants make a mix.
    """
    settings: dict[str, Any] = {}

    def take_setting(pair: re.Match[str]) -> str:
        key, value = pair["key"].lower().replace("-", "_"), pair["value"]
        if (key in _FILLERS or {key, f"{key}s"} & {*_NUMBERS}) and value[:1] != "[":
            return pair[0]
        settings[_SHORT_KEYS.get(key, key)] = _value(key, value)
        return ""

    fields = _read_options(_PAIR.sub(take_setting, re.sub(r"(?<=\d)\s*/\s*", "/", text)))
    return fields | {"settings": fields.get("settings", {}) | settings}


def read_edit(text: str) -> dict[str, Any]:
    """Read the options of `host`, after any invite code."""
    code = re.match(r"([a-z\d]{6})\s+(?![=/])", text, re.IGNORECASE)
    game = code[1] if code and code[1].lower() not in _WORDS else None
    fields = read_host(text.removeprefix(game or ""))
    settings = fields.pop("settings")
    return {"game": game, "settings": fields | settings}


def _value(key: str, text: str) -> object:
    if key == "title":
        return text[1:-1] if re.fullmatch(r"([\"']).*\1", text) else text
    text = text.rstrip(",").replace("%", "")
    if re.fullmatch(r"\d[\d,.k]*([-/]\d[\d,.k]*)+", text) and key != "start":
        return re.split("[-/]", text)
    return _YES_OR_NO.get(text.lower(), toml_value(text)) if text else None


def _read_options(text: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    spaced = re.sub(r"=|,(?!\d{3})", " ", text.lower())
    for spoken, name in _SPOKEN_NAMES.items():
        spaced = re.sub(rf"\b{spoken.replace(' ', '[ -]+')}\b", name, spaced)
    words = iter(word for word in spaced.split() if word not in _FILLERS)
    for word in words:
        if word in _CHOICES:
            fields[_CHOICES[word]] = word
        elif word == "again":
            fields[word] = True
        elif word in NAMES:
            fields.setdefault("variant", []).append(word)
        elif word in _SWITCHES:
            fields.setdefault("settings", {})[_SWITCHES[word]] = True
        elif word in ("bomb", "bomb_pot_every"):
            fields.setdefault("settings", {})["bomb_pot_every"] = _number(word, next(words, ""))
        elif word.count("/") == 1:
            fields["blinds"] = [parse_amount(part) for part in word.split("/")]
        else:
            name, number = word, next(words, "")
            if word[0].isdigit():
                name, number = number, name
            if not {name, f"{name}s"} & {*_NUMBERS}:
                variants = f"The variants are {', '.join(NAMES)}"
                raise ValueError(f"{quoted(word)} is no option; 'help host' lists them. {variants}")
            fields[name if name in _NUMBERS else f"{name}s"] = _number(name, number)
    return fields


def _number(option: str, text: str) -> int:
    if not text:
        raise ValueError(f"{quoted(option)} needs a number after it")
    return parse_amount(text)
