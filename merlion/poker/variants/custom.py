"""A custom variant is made at run time from a definition, as an ACPC game file gives one."""

from functools import cache
from typing import ClassVar

from msgspec import Struct

from merlion.poker.actions import Street
from merlion.poker.cards import deck_of
from merlion.poker.ranking import HIGH, PAIRS, Ranking
from merlion.poker.stakes import Stakes
from merlion.poker.variants.variant import Betting, ForcedBets, Round, Variant

CUSTOM = "custom"
UNCAPPED = 64  # Under competition rules, no round has room for this many raises.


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
        if sizes := self.bet_sizes:
            return Stakes(small, big or 1, min_bet=sizes[0], big_bet=sizes[-1])
        return Stakes(small, big or 1)


class CustomVariant(Variant):
    """This is the base of the classes that `custom_variant` makes, one for each definition."""

    name = CUSTOM
    title = "Custom game"
    short_title = "Custom"
    forced_bets = ForcedBets.BY_POSITION
    definition: ClassVar[Definition]

    def __reduce__(self) -> tuple[object, ...]:
        return custom_variant, (self.definition,)

    def __repr__(self) -> str:
        return f"custom_variant({self.definition!r})"

    def least_bet(self, stakes: Stakes, street: Street) -> int:
        sizes = self.definition.bet_sizes
        return sizes[street] if sizes else stakes.min_bet

    @property
    def caps(self) -> tuple[int, ...] | None:
        if not self.definition.bet_sizes and min(self.definition.raises) >= UNCAPPED:
            return None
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
        "ranking": _ranking_for(definition.hole_cards + board),
        "max_seats": len(definition.blinds),
    }
    variant: CustomVariant = type(CustomVariant.__name__, (CustomVariant,), data)()
    return variant


def definition_of(variant: Variant) -> Definition | None:
    return variant.definition if isinstance(variant, CustomVariant) else None


def equivalent_definition(variant: Variant, stakes: Stakes, players: int) -> Definition | None:
    """Return the definition that plays as any variant does at this table, if there is one."""
    if isinstance(variant, CustomVariant):
        return variant.definition
    stakes, deck, rounds = variant.stakes_at(stakes), variant.deck_for(players), variant.rounds
    ranks, suits = len({card[0] for card in deck}), len({card[1] for card in deck})
    if (
        variant.betting is Betting.POT_LIMIT
        or variant.ranking is not _ranking_for(variant.hole_cards + variant.board_cards)
        or variant.low_ranking
        or any(each.down or each.up or each.draw for each in rounds)
        or deck != deck_of(ranks, suits)
    ):
        return None
    sizes = [variant.least_bet(stakes, street) for street in list(Street)[: len(rounds)]]
    raises, openers = list(variant.caps or [UNCAPPED] * len(rounds)), [0] * len(rounds)
    blinds = [stakes.ante] * players
    if variant.forced_bets is ForcedBets.BLINDS:
        small, big = stakes.small_blind, stakes.big_blind
        blinds = [big, small] if players == 2 else [small, big, *[0] * (players - 2)]
        openers[0], sizes[0] = 1 if players == 2 else 2, max(sizes[0], big)
        raises[0] -= bool(variant.caps)  # A cap counts the big blind.
    return Definition(
        ranks=ranks,
        suits=suits,
        hole_cards=variant.hole_cards,
        board_cards=tuple(each.board for each in rounds),
        blinds=tuple(blinds),
        openers=tuple(openers),
        raises=tuple(raises),
        bet_sizes=tuple(sizes) if variant.betting is Betting.FIXED_LIMIT else None,
    )


def _ranking_for(cards: int) -> Ranking:
    """Straights and flushes need five cards."""
    return HIGH if cards >= 5 else PAIRS
