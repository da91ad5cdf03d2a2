"""The engine counts whole chips, and a file may count dollars and cents. This converts them."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Self, TypeAlias

from attrs import frozen

Amount: TypeAlias = int | Decimal

_LIMIT = 10**18
_MOST_PLACES = 8  # Any further digits are the noise of a writer that used floats.
_CENTS = 2


def checked_amount(value: object) -> Amount:
    """Return a file's number, as an int if it is whole. Raises ValueError for anything else."""
    if type(value) is int and abs(value) < _LIMIT:
        return value
    if isinstance(value, Decimal) and value.is_finite() and -_LIMIT < value < _LIMIT:
        return simplified(round(value, _MOST_PLACES))
    advice = "; write a number, with no quotes" if isinstance(value, str) else ""
    raise ValueError(f"{str(value)[:40]!r} is not an amount{advice}")


def simplified(amount: Amount) -> Amount:
    return Decimal(amount).normalize() if amount % 1 else int(amount)


@frozen
class Units:
    """These are a hand's units. One chip of the engine's is a 1 in the last of `places`."""

    places: int = 0

    @classmethod
    def of(cls, amounts: Iterable[Amount]) -> Self:
        """Return whole chips if all of these are whole, and otherwise cents or finer."""
        fractions = [each for each in amounts if isinstance(each, Decimal)]
        return cls(max((max(_CENTS, -int(f.as_tuple().exponent)) for f in fractions), default=0))

    def chips(self, amount: Amount) -> int:
        return int(amount * 10**self.places)

    def amount(self, chips: int) -> Amount:
        return simplified(Decimal(chips).scaleb(-self.places)) if self.places else chips
