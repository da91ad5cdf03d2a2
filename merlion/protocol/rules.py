"""A variant's rules are described to clients here, so that none needs a list of variants."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from merlion.poker.variants import NAMES, mix_named
from merlion.poker.variants.custom import Definition, definition_of
from merlion.poker.variants.variant import Betting, ForcedBets, Variant


class RoundRow(Struct, frozen=True):
    """This is a round of betting, and the cards dealt for it: to the board, and to each player."""

    name: str
    board: int
    down: int
    up: int
    draw: bool


class Rules(Struct, frozen=True, kw_only=True):
    """These are a variant's rules. With a `low_ranking`, pots are halved.

    Only a game from an ACPC game file has a `definition`.
    """

    name: str
    title: str
    summary: str
    betting: Betting
    forced_bets: ForcedBets
    rounds: tuple[RoundRow, ...]
    ranking: str
    low_ranking: str | None
    definition: Definition | None


class VariantRow(Struct, frozen=True, kw_only=True):
    """This is a variant or a mix that a host can choose, with the house options that it takes."""

    name: str
    title: str
    max_seats: int
    options: tuple[str, ...]


def variant_rows(names: Iterable[str] = NAMES) -> tuple[VariantRow, ...]:
    return tuple(
        VariantRow(
            name=mix.name, title=mix.title, max_seats=mix.max_seats, options=mix.house_options
        )
        for mix in map(mix_named, names)
    )


@lru_cache(maxsize=256)
def rules_of(variant: Variant) -> Rules:
    rounds = (
        RoundRow(each.name, each.board, each.down if n else variant.hole_cards, each.up, each.draw)
        for n, each in enumerate(variant.rounds)
    )
    return Rules(
        name=variant.name,
        title=variant.title,
        summary=variant.summary,
        betting=variant.betting,
        forced_bets=variant.forced_bets,
        rounds=tuple(rounds),
        ranking=variant.ranking.name,
        low_ranking=variant.low_ranking.name if variant.low_ranking else None,
        definition=definition_of(variant),
    )
