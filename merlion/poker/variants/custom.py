"""A custom variant is made at run time from a definition, as an ACPC game file gives one."""

from functools import cache
from typing import ClassVar

from msgspec import Struct

from merlion.poker.actions import Street
from merlion.poker.cards import deck_of
from merlion.poker.ranking import HIGH, PAIRS
from merlion.poker.stakes import Stakes
from merlion.poker.variants.variant import Betting, ForcedBets, Round, Variant

CUSTOM = "custom"


class Definition(Struct, frozen=True, kw_only=True):
    """This defines a game with a board. It is stored with hands, so rename no field.

    `blinds` go by position, from the button's left, which is 0 in `openers`. The other tuples go
    by round. `raises` do not count a blind. Without `bet_sizes`, the game is no limit.
    """

    ranks: int
    suits: int
    hole_cards: int
    board_cards: tuple[int, ...]
    blinds: tuple[int, ...]
    openers: tuple[int, ...]
    raises: tuple[int, ...]
    bet_sizes: tuple[int, ...] | None = None

    @property
    def stakes(self) -> Stakes:
        """These stand for the game's stakes. The big blind is the largest blind, and at least 1."""
        *_, small, big = sorted(self.blinds)
        sizes = self.bet_sizes or (big or 1,)
        return Stakes(small, big or 1, min_bet=sizes[0], big_bet=sizes[-1])


class CustomVariant(Variant):
    """This is the base of the classes that `custom_variant` makes, one for each definition."""

    name = CUSTOM
    title = "Custom game"
    short_title = "Custom"
    forced_bets = ForcedBets.BY_POSITION
    definition: ClassVar[Definition]

    def __reduce__(self) -> tuple[object, ...]:
        return custom_variant, (self.definition,)

    def least_bet(self, stakes: Stakes, street: Street) -> int:
        sizes = self.definition.bet_sizes
        return sizes[street] if sizes else stakes.min_bet

    @property
    def caps(self) -> tuple[int, ...]:
        first, *later = self.definition.raises
        return (first + any(self.blinds), *later)

    def raise_limit(self, least: int, pot_sized: int, all_in: int) -> int:
        return least if self.definition.bet_sizes else all_in


@cache
def custom_variant(definition: Definition) -> CustomVariant:
    deck, board = deck_of(definition.ranks, definition.suits), sum(definition.board_cards)
    layout = zip(Street, definition.board_cards, definition.openers, strict=False)
    data = {
        "definition": definition,
        "summary": (
            f"Make the best hand from your {definition.hole_cards} and the {board} on the board. "
            f"The deck has {len(deck)} cards, from {deck[0]} to {deck[-1]}."
        ),
        "betting": Betting.FIXED_LIMIT if definition.bet_sizes else Betting.NO_LIMIT,
        "blinds": definition.blinds,
        "deck": deck,
        "hole_cards": definition.hole_cards,
        "rounds": tuple(Round(s.name.lower(), board=n, opener=at) for s, n, at in layout),
        "ranking": HIGH if definition.hole_cards + board >= 5 else PAIRS,
        "max_seats": len(definition.blinds),
    }
    variant: CustomVariant = type(CustomVariant.__name__, (CustomVariant,), data)()
    return variant


def definition_of(variant: Variant) -> Definition | None:
    return variant.definition if isinstance(variant, CustomVariant) else None
