"""Reading `host cash 5/10 seats 6 npcs 2 fast`, whose words may come in any order."""

import re
from typing import Any

from merlion.protocol.amounts import parse_amount
from merlion.protocol.plain_text import quoted

_CHOICES = {
    **dict.fromkeys(("cash", "tournament"), "kind"),
    **dict.fromkeys(("nlhe", "flhe", "plo"), "variant"),
    **dict.fromkeys(("slow", "normal", "fast"), "speed"),
}
_NUMBERS = ("seats", "npcs", "entry", "stack")
_FILLERS = ("blinds", "speed", "variant", "kind", "game", "table", "with", "and")


def read_host_words(text: str) -> dict[str, Any]:
    """Raises ValueError. A number may stand before its name or after it."""
    fields: dict[str, Any] = {}
    spaced = re.sub(r"=|,(?!\d{3})", " ", re.sub(r"\s*/\s*", "/", text.lower()))
    words = iter(word for word in spaced.split() if word not in _FILLERS)
    for word in words:
        if word in _CHOICES:
            fields[_CHOICES[word]] = word
        elif word.count("/") == 1:
            fields["blinds"] = [parse_amount(part) for part in word.split("/")]
        else:
            name, number = word, next(words, "")
            if word[0].isdigit():
                name, number = number, name
            if not {name, f"{name}s"} & set(_NUMBERS):
                raise ValueError(f"{quoted(word)} is no option; 'help host' lists them")
            fields[name if name in _NUMBERS else f"{name}s"] = parse_amount(number)
    return fields
