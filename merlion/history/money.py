"""A tournament's money is two lists: what its players bought, and what they were awarded.

A cash table's is either its players' bankroll chips, or chips of its own.
"""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple


class CashTable(NamedTuple):
    """This names a cash table's chips. Its own are issued for the night, and touch no bankroll."""

    game: str
    has_own_chips: bool


class PurchaseKind(StrEnum):
    """This is what a player has paid for. Its values are stored.

    A BOUNTY is the part of the price of an entry or a rebuy that goes on their head.
    """

    ENTRY = auto()
    REBUY = auto()
    ADDON = auto()
    BOUNTY = auto()


class AwardKind(StrEnum):
    """This is what a player is paid for. Its values are stored. A DEAL takes a prize's place."""

    PRIZE = auto()
    DEAL = auto()
    BOUNTY = auto()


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
    return total_of(row for row in purchases if row.kind != PurchaseKind.BOUNTY)


def bounty_of(purchases: Iterable[Purchase]) -> int:
    return total_of(row for row in purchases if row.kind == PurchaseKind.BOUNTY)


def total_of(rows: Iterable[Purchase | Award]) -> int:
    return sum(row.chips for row in rows)


def count_of(kind: PurchaseKind, purchases: Iterable[Purchase]) -> int:
    return sum(purchase.kind == kind for purchase in purchases)
