"""Numbers, such as amounts of chips, are parsed here as people type them."""

import re
from contextlib import suppress
from fractions import Fraction

from merlion.protocol.plain_text import quoted

# Sums of such amounts stay exact in SQLite and in JavaScript.
MAX_CHIPS = 10**12

_AMOUNT = re.compile(
    r"""\$? (?P<whole> [-+]? (?: \d{1,3} (?:[, _]\d{3}){1,6} | \d{1,20} ) )?
        (?P<fraction> \.\d{1,20} )? [ ]? (?P<unit> [km]? ) (?: [ ]?chips? )?""",
    re.VERBOSE,
)
_UNITS = {"": 1, "k": 1_000, "m": 1_000_000}


class AmbiguousNumber(ValueError):
    """The text is a number such as "1.000", which is one to some and a thousand to others."""


def parse_number(text: str) -> Fraction:
    """Read "1.5", "1,200" or "1.2k". Raises ValueError."""
    found = _AMOUNT.fullmatch(" ".join(text.lower().split()))
    if not found or not (found["whole"] or found["fraction"]):
        raise ValueError(f"{quoted(text)} is not a number such as 1.5, 1,200 or 1.2k")
    digits, fraction = re.sub("[, _]", "", found["whole"] or "0"), found["fraction"] or ""
    if len(fraction) == len(".000") and 0 < abs(int(digits)) < 1000 and not found["unit"]:
        small = f"{digits}{fraction}".rstrip("0").rstrip(".")
        small += "0" if small.endswith(fraction) else ""  # A fourth place settles it.
        raise AmbiguousNumber(
            f"can be read two ways as {quoted(text)}; write {small} or {digits}{fraction[1:]}"
        )
    return Fraction(digits + fraction) * _UNITS[found["unit"]]


def parse_amount(text: str) -> int:
    """Read "300", "1,200" or "1.2k". Raises ValueError for anything but a whole number."""
    with suppress(ValueError):
        if (amount := parse_number(text)).denominator == 1:
            return int(amount)
    raise ValueError(f"{quoted(text)} is not a whole number such as 300, 1,200 or 1.2k")
