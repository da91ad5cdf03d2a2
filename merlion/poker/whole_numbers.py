"""Compiled code takes only Python's own integers, so numbers from outside are converted here."""

from typing import Any


def whole_number(number: Any) -> int:
    """Return a number such as NumPy's as an int. Raises ValueError, so as to lose no fraction."""
    if type(number) is int:
        return number
    whole = int(number)
    if whole != number:
        raise ValueError(f"{number!r} is not a whole number")
    return whole
