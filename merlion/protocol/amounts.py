"""Numbers of chips, as people type them."""

import re
from fractions import Fraction

from merlion.protocol.plain_text import quoted

# Sums of such amounts stay exact in SQLite and in JavaScript.
MAX_CHIPS = 10**12

_AMOUNT = re.compile(
    r"""\$? (?P<whole> [-+]? (?: \d{1,3} (?:[, _]\d{3}){1,6} | \d{1,20} ) )?
        (?P<fraction> \.\d{1,9} )? [ ]? (?P<unit> [km]? ) (?: [ ]?chips? )?""",
    re.VERBOSE,
)
_UNITS = {"": 1, "k": 1_000, "m": 1_000_000}


def parse_amount(text: str) -> int:
    """Read "300", "1,200" or "1.2k". Raises ValueError for anything but a whole number."""
    found = _AMOUNT.fullmatch(" ".join(text.lower().split()))
    if found and (found["whole"] or found["fraction"]):
        fraction = found["fraction"] or ""
        digits = re.sub("[, _]", "", found["whole"] or "0")
        amount = Fraction(digits + fraction) * _UNITS[found["unit"]]
        # "1.000" is one to some people and a thousand to others.
        is_ambiguous = len(fraction) == len(".000") and not found["unit"]
        if amount.denominator == 1 and not is_ambiguous:
            return int(amount)
    raise ValueError(f"{quoted(text)} is not a whole number such as 300, 1,200 or 1.2k")
