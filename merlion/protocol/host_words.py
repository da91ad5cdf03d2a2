"""The options of `host`, `preview` and `edit` are read here, as people type them.

Each reader returns the command's fields, or raises ValueError.
"""

import re
from collections import deque
from typing import Any

from merlion.poker.variants import NAMES
from merlion.protocol.amounts import parse_amount
from merlion.protocol.arguments import toml_value
from merlion.protocol.plain_text import quoted

_CHOICES = {
    **dict.fromkeys(("cash", "tournament"), "kind"),
    **dict.fromkeys(("slow", "normal", "fast"), "speed"),
}
_FLAGS = {"again": True, "club": ""}
_NUMBERS = ("seats", "npcs", "entry", "stack", "people")
_SWITCHES = {name: name for name in ("straddle", "run_twice", "own_chips", "approve")} | {
    "twice": "run_twice"
}
_NUMBERED_KEYS = {"bomb": "bomb_pot_every", "bomb_pot_every": "bomb_pot_every", "ante": "ante"}
_SHORT_KEYS = _SWITCHES | _NUMBERED_KEYS | {"buyin": "buy_in", "npc": "npcs", "seat": "seats"}
_FILLERS = ("blinds", "speed", "variant", "kind", "game", "table", "with", "and")
_SPOKEN_NAMES = {"short deck": "short", "8 game": "eight_game", "own chips": "own_chips"} | {
    name.replace("_", " "): name for name in NAMES if "_" in name
}
_YES_OR_NO = dict.fromkeys(("on", "yes", "true"), True) | dict.fromkeys(
    ("off", "no", "false"), False
)

# An invite code has no 0, 1, I, L or O, and so few words look like one.
_CODE = re.compile(
    r"(?!(?:rebuys|breaks|stakes)\b)([a-hjkmnp-z2-9]{6})(?:\s+(?![=/])|$)", re.IGNORECASE
)
# A title or a time may have spaces without quotes, and so runs on to the next key.
_PAIR = re.compile(
    r"""(?<![^\s,]) (?P<key> (?P<spaced> title | start | club | timezone )
        | (?P<listed> payouts ) | [a-z][\w-]* )
        \s* =
        (?: (?= \s+ [\w-]+ \s* = ) | \s*
        (?P<value> ["\u201c] [^"\u201d]* ["\u201d] | '[^']*' (?!\w) | \[[^=]*] | \{[^}]*}
        | (?(spaced) .*? (?= ,? \s+ [\w-]+ \s* = | $ )
        | (?: \s*/\s* | (?<=[\dk]) \s+ (?:-|to) \s+ (?=\d) | (?(listed) ,\s+ (?=\d) | (?!) )
            | (?!,[a-z]) \S )* ) ) )""",
    re.VERBOSE | re.IGNORECASE,
)


def read_host(text: str) -> dict[str, Any]:
    """Read `cash 5/10 seats 6 fast buy_in=200/500`, in any order. A number may precede its name.

    Several variants make a mix.
    """
    fields, settings = _read(text)
    if "club" in settings:
        fields["club"] = settings.pop("club") or ""
    if fields.pop("again", False):
        # As changes, so that `npcs 0` is not taken for an option that was left out.
        kept = {key: fields.pop(key) for key in ("people", "club") if key in fields}
        return kept | {"again": True, "settings": fields | settings}
    return fields | {"settings": settings}


def read_edit(text: str) -> dict[str, Any]:
    """Read the options of `host`, after any invite code."""
    code = _CODE.match(text)
    fields, settings = _read(text[code.end() :] if code else text)
    if not fields | settings:
        raise ValueError("Say what to change, as in 'edit 5/10'")
    return {"game": code and code[1], "settings": fields | settings}


def _read(text: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the fields of a `Host`, and apart from them, the keys of the config."""
    settings: dict[str, Any] = {}

    def take_setting(pair: re.Match[str]) -> str:
        typed, value = pair["key"].lower().replace("-", "_"), pair["value"] or ""
        key = _SHORT_KEYS.get(typed, typed)
        if key in (*_FILLERS, *_NUMBERS) and value[:1] not in ("", "["):
            return pair[0]
        if key == "bomb_pot_every" and value[:1].isdigit():
            return pair[0]
        settings[key] = _value(key, value)
        return ""

    fields = _read_options(_PAIR.sub(take_setting, text))
    return fields, fields.pop("settings", {}) | settings


def _value(key: str, text: str) -> object:
    if key in ("title", "club"):
        return text[1:-1] if re.fullmatch(r"([\"']).*\1|\u201c.*\u201d", text) else text or None
    if not (text := text.rstrip(",").replace("%", "")):
        return None
    if key in ("buy_in", "payouts") and text[0] != "[":
        numbers = re.split(r"\s*(?:[-/]|to|,(?!\d{3}))\s*", text)
        return numbers * 2 if key == "buy_in" and len(numbers) == 1 else numbers
    return _YES_OR_NO.get(text.lower(), toml_value(text))


def _read_options(text: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    spaced = re.sub(r"=|,(?!\d{3})", " ", re.sub(r"\s*/\s*", "/", text.lower()))
    for spoken, name in _SPOKEN_NAMES.items():
        spaced = re.sub(rf"\b{spoken.replace(' ', '[ -]+')}\b", name, spaced)
    words = deque(word for word in spaced.split() if word not in _FILLERS)
    while words:
        word = words.popleft()
        if word in _CHOICES:
            fields[_CHOICES[word]] = word
        elif word in _FLAGS:
            fields[word] = _FLAGS[word]
        elif word in NAMES:
            fields.setdefault("variant", []).append(word)
        elif word in _SWITCHES:
            is_on = _YES_OR_NO[words.popleft()] if words and words[0] in _YES_OR_NO else True
            fields.setdefault("settings", {})[_SWITCHES[word]] = is_on
        elif word in _NUMBERED_KEYS:
            number = _number(word, words.popleft() if words else "")
            fields.setdefault("settings", {})[_NUMBERED_KEYS[word]] = number
        elif word.count("/") == 1:
            fields["blinds"] = [parse_amount(part) for part in word.split("/")]
        else:
            name, amount = word, words.popleft() if words else ""
            if word[0].isdigit():
                name, amount = amount, name
            if not {name, f"{name}s"} & {*_NUMBERS}:
                raise ValueError(
                    f"{quoted(word)} is no option; 'help host' lists them, and any other setting "
                    f"goes as KEY=VALUE. The variants are {', '.join(NAMES)}"
                )
            fields[name if name in _NUMBERS else f"{name}s"] = _number(name, amount)
    return fields


def _number(option: str, text: str) -> int:
    if not text:
        raise ValueError(f"{quoted(option)} needs a number after it")
    return parse_amount(text)
