"""This module finds the variant that a PHH hand names, and the fields that size its bets."""

from collections.abc import Mapping
from typing import Any

import msgspec

from merlion.history.replay.script import BadHand
from merlion.poker import Street, Variant
from merlion.poker.betting import COMPETITION_ACTIONS
from merlion.poker.cards import RANKS, SUITS
from merlion.poker.variants import VARIANTS, mix_named, variant_named
from merlion.poker.variants.custom import CUSTOM, Definition
from merlion.poker.variants.variant import Betting, ForcedBets

CUSTOM_CODE = CUSTOM.upper()
USUAL_CAP = 5  # Card rooms differ on four or five bets a street, and PHH does not say which.

_NAMES = {variant.phh_code: name for name, variant in VARIANTS.items()}


def variant_of(fields: Mapping[str, Any]) -> Variant:
    code = str(fields["variant"]).strip().upper()
    if code == CUSTOM_CODE:
        return variant_named(CUSTOM, definition=_definition(fields.get("_definition")))
    if code not in _NAMES:
        raise BadHand(f"variant {code[:40]!r} is not supported; use one of {', '.join(_NAMES)}")
    is_competition = fields.get("_competition") is True  # A game file may set any cap.
    cap = fields.get("_bet_cap", COMPETITION_ACTIONS if is_competition else USUAL_CAP)
    if type(cap) is not int or cap < 1:
        raise BadHand("_bet_cap must be a whole number of bets")
    return mix_named(_NAMES[code], cap).variants[0]


def bet_keys(variant: Variant) -> tuple[str, ...]:
    """Return the keys of the bet sizes that a variant's hands must give."""
    if variant.betting is not Betting.FIXED_LIMIT:
        return ("min_bet",)
    bring_in = ("bring_in",) if variant.forced_bets is ForcedBets.BRING_IN else ()
    return (*bring_in, "small_bet", "big_bet")


def has_blinds(variant: Variant) -> bool:
    return variant.forced_bets in (ForcedBets.BLINDS, ForcedBets.BY_POSITION)


def _definition(table: object) -> Definition:
    try:
        game = msgspec.convert(table, Definition)
    except msgspec.ValidationError as error:
        raise BadHand(f"_definition: {error}") from error
    by_round = [game.board_cards, game.openers, game.raises, game.bet_sizes or game.raises]
    cards = len(game.blinds) * game.hole_cards + sum(game.board_cards)
    is_playable = (
        0 < game.ranks <= len(RANKS)
        and 0 < game.suits <= len(SUITS)
        and game.hole_cards > 0
        and cards <= game.ranks * game.suits
        and 0 < len(game.raises) <= len(Street)
        and all(len(numbers) == len(game.raises) and min(numbers) >= 0 for numbers in by_round)
        and max(game.openers) < len(game.blinds)
    )
    if not is_playable:
        raise BadHand("_definition is not of a game that can be dealt")
    return game
