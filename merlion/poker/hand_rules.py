"""This module asks a variant for its rules once, where a hand would ask on every action."""

from collections.abc import Callable
from typing import Any, Final, SupportsInt

from mypy_extensions import mypyc_attr

from merlion.poker.actions import STREETS
from merlion.poker.stakes import Stakes
from merlion.poker.variants.variant import Betting, ForcedBets, Variant
from merlion.poker.whole_numbers import whole_number

UNCAPPED: Final = -1


@mypyc_attr(serializable=True)
class StreetRules:
    """This is one `Round` of a variant, with its bet sizes."""

    def __init__(self, variant: Variant, stakes: Stakes, number: int) -> None:
        this_round, later = variant.rounds[number], variant.rounds[number + 1 :]
        # A program's own variant may answer with any kind of number.
        rules: Any = variant
        self.number = number
        self.street = STREETS[number]
        self.least_bet = whole_number(rules.least_bet(stakes, self.street))
        self.cap = whole_number(rules.caps[number]) if rules.caps else UNCAPPED
        self.opener = this_round.opener
        self.board_cards = this_round.board
        self.cards_each = this_round.down + this_round.up
        self.has_draw = this_round.draw
        self.has_later_draw = any(each.draw for each in later)
        self.is_last = not later


@mypyc_attr(serializable=True)
class HandRules:
    """These are a variant's rules for a number of players at given stakes. They never change."""

    def __init__(self, variant: Variant, table_stakes: Stakes, players: int) -> None:
        rules: Any = variant
        self.variant = variant
        self.table_stakes = table_stakes
        self.players = players
        self.stakes = variant.stakes_at(table_stakes)
        self.streets = [StreetRules(variant, self.stakes, n) for n in range(len(variant.rounds))]
        self.hole_cards = whole_number(rules.hole_cards)
        self.cards_needed = whole_number(rules.cards_needed(players))
        self.cards_in_deck = frozenset(variant.deck_for(players))
        self.is_stud = variant.forced_bets is ForcedBets.BRING_IN
        self.has_blinds = variant.forced_bets is ForcedBets.BLINDS
        self.is_fixed_limit = variant.betting is Betting.FIXED_LIMIT
        self.has_low_half = variant.low_ranking is not None
        # A call out of compiled code takes a tenth of an action, so no limit's are not made.
        self._raise_limit: Callable[[int, int, int], SupportsInt] | None = _override_of(
            variant, "raise_limit"
        )
        self._is_full_raise: Callable[[int, int], object] | None = _override_of(
            variant, "is_full_raise"
        )

    def raise_limit(self, least: int, pot_sized: int, all_in: int) -> int:
        limit = self._raise_limit
        return all_in if limit is None else whole_number(limit(least, pot_sized, all_in))

    def is_full_raise(self, increase: int, least_raise: int) -> bool:
        is_full = self._is_full_raise
        return increase >= least_raise if is_full is None else bool(is_full(increase, least_raise))


_LAST_USED: Final[dict[type[Variant], HandRules]] = {}


def rules_for(variant: Variant, stakes: Stakes, players: int) -> HandRules:
    """Return the rules, which are those of the variant's last hand if nothing has changed."""
    rules = _LAST_USED.get(type(variant))
    if rules is not None and rules.players == players:
        # Comparing is the slow way, and most callers pass the very same objects.
        is_same_variant = rules.variant is variant
        if is_same_variant and (rules.table_stakes is stakes or rules.table_stakes == stakes):
            return rules
    rules = _LAST_USED[type(variant)] = HandRules(variant, stakes, players)
    return rules


def _override_of(variant: Variant, method: str) -> Any:
    """Return the variant's method, or None if it is the base class's."""
    is_inherited = getattr(type(variant), method) is getattr(Variant, method)
    return None if is_inherited else getattr(variant, method)
