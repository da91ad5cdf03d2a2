"""This module defines the variants, each by the rules in which it differs from no-limit hold'em."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import ClassVar

from attrs import frozen

from merlion.poker.actions import Street
from merlion.poker.cards import Cards
from merlion.poker.ranking import best_five_strength, omaha_strength
from merlion.poker.stakes import Stakes

BOARD_CARDS = 5
BOARD_SIZES = (0, 3, 4, BOARD_CARDS)  # by street


@frozen
class Variant:
    """This is the base class of the variants. Its rules are those of no-limit hold'em."""

    name: ClassVar[str]
    hole_cards: ClassVar[int] = 2

    def cards_needed(self, players: int) -> int:
        return players * self.hole_cards + BOARD_CARDS

    def strength(self, hole: Cards, board: Cards) -> int:
        """Rate a hand. The greater wins at a showdown. The board has at least three cards."""
        return best_five_strength(hole + board)

    def least_bet(self, stakes: Stakes, street: Street) -> int:
        return stakes.min_bet

    def is_full_raise(self, increase: int, least_raise: int) -> bool:
        return increase >= least_raise

    @property
    def caps(self) -> tuple[int, ...] | None:
        """This is the number of bets allowed on each street, if there is a limit."""
        return None

    def raise_limit(self, least: int, pot_sized: int, all_in: int) -> int:
        """Return the most that a player may raise to, before their stack is counted."""
        return all_in


@frozen
class NoLimitHoldem(Variant):
    """This is no-limit Texas hold'em."""

    name = "nlhe"


@frozen
class FixedLimitHoldem(Variant):
    """This is fixed-limit hold'em.

    `cap` is the bets allowed on a street, or on each of the four. The big blind is the first.
    """

    name = "flhe"
    cap: int | tuple[int, ...] = 4

    def least_bet(self, stakes: Stakes, street: Street) -> int:
        return stakes.big_bet if street >= Street.TURN else stakes.min_bet

    def is_full_raise(self, increase: int, least_raise: int) -> bool:
        return 2 * increase >= least_raise

    @property
    def caps(self) -> tuple[int, ...]:
        return (self.cap,) * len(Street) if isinstance(self.cap, int) else self.cap

    def raise_limit(self, least: int, pot_sized: int, all_in: int) -> int:
        return least


@frozen
class PotLimitOmaha(Variant):
    """This is pot-limit Omaha, where a hand uses exactly two of its four hole cards."""

    name = "plo"
    hole_cards = 4

    def strength(self, hole: Cards, board: Cards) -> int:
        if len(board) == BOARD_CARDS:
            return omaha_strength(hole, board)
        fives = product(combinations(hole, 2), combinations(board, 3))
        return max(best_five_strength(two + three) for two, three in fives)

    def raise_limit(self, least: int, pot_sized: int, all_in: int) -> int:
        return max(least, pot_sized)


def variant_named(name: str, caps: Sequence[int] | None = None) -> Variant:
    """Return the variant of this name, or no-limit hold'em if there is none.

    `caps` are fixed limit's bets allowed on each street.
    """
    if name == FixedLimitHoldem.name:
        caps = caps or FixedLimitHoldem().caps
        return FixedLimitHoldem(caps[0] if len(set(caps)) == 1 else tuple(caps))
    return PotLimitOmaha() if name == PotLimitOmaha.name else NoLimitHoldem()
