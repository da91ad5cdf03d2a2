"""Colour is carried as marks of no width, which become escape codes or nothing on output.

The marks are control characters, which are stripped from all that a player types.
"""

import unicodedata

from rich.cells import cell_len

from merlion.poker.cards import Cards

BOLD, DIM, RED, GREEN, YELLOW, CYAN, _END = "\x01\x02\x03\x04\x05\x06\x0e"

_SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_CODES = {BOLD: "1", DIM: "2", RED: "1;31", GREEN: "32", YELLOW: "1;33", CYAN: "36", _END: "0"}
_IN_COLOUR = str.maketrans({mark: f"\x1b[{code}m" for mark, code in _CODES.items()})
_IN_ASCII = str.maketrans(
    {
        **dict.fromkeys(_CODES, ""),
        **{symbol: suit for suit, symbol in _SUITS.items()},
        **dict(zip("╭╮╰╯─│…▁▂▃▄▅▆▇█", "..''-|~_.,-=+*#", strict=True)),
    }
)


def marked(mark: str, text: str) -> str:
    return f"{mark}{text}{_END}" if text else ""


def cards(held: Cards) -> str:
    return " ".join(marked(RED if c[1] in "hd" else BOLD, c[0] + _SUITS[c[1]]) for c in held)


def in_colour(text: str) -> str:
    return text.translate(_IN_COLOUR)


def in_ascii(text: str) -> str:
    """Return the text in ASCII. Each character keeps its width, so columns stay in line."""
    text = text.translate(_IN_ASCII)
    return text if text.isascii() else "".join(map(_nearest_ascii, text))


def _nearest_ascii(character: str) -> str:
    base = unicodedata.normalize("NFD", character)[0]
    return base if base.isascii() else "?" * cell_len(character)
