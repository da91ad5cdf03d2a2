"""A tournament's money is two lists: what its players bought, and what they were awarded."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple


class PurchaseKind(StrEnum):
    """This is what a player has paid for. Its values are stored."""

    ENTRY = auto()


class AwardKind(StrEnum):
    """This is what a player is paid for. Its values are stored."""

    PRIZE = auto()


class Purchase(NamedTuple):
    """These are chips that one player has paid into a run."""

    kind: PurchaseKind
    chips: int


class Award(NamedTuple):
    """These are chips that a run pays to one player when it finishes."""

    kind: AwardKind
    chips: int


def pool_of(purchases: Iterable[Purchase]) -> int:
    """Return what these purchases add to the prize pool. No other code works a pool out."""
    return total_of(purchases)


def total_of(rows: Iterable[Purchase | Award]) -> int:
    return sum(row.chips for row in rows)


def entries_in(purchases: Iterable[Purchase]) -> int:
    return sum(purchase.kind == PurchaseKind.ENTRY for purchase in purchases)
