"""This module works out the antes, blinds and straddles that are due, and takes them."""

from collections.abc import Sequence
from typing import Final

from merlion.poker.player import HandPlayer
from merlion.poker.positions import Positions, clockwise_from
from merlion.poker.stakes import Stakes
from merlion.poker.steps import Posted, PostKind
from merlion.poker.variants.variant import ForcedBets, Variant

ANTE: Final = PostKind.ANTE
STRADDLE: Final = PostKind.STRADDLE
_SMALL_BLIND: Final = PostKind.SMALL_BLIND
_BIG_BLIND: Final = PostKind.BIG_BLIND
_BLINDS: Final = ForcedBets.BLINDS


def antes_due(seats: list[int], ante: int) -> list[Posted]:
    return [Posted(seat, ANTE, ante) for seat in seats] if ante else []


def posts_due(
    variant: Variant, stakes: Stakes, positions: Positions, seats: list[int]
) -> list[Posted]:
    """Return a hand's usual forced bets, in the order paid. `seats` run from the button's left."""
    if variant.forced_bets is _BLINDS:
        if positions.big_blind not in seats or positions.big_blind == positions.small_blind:
            raise ValueError("the big blind must be dealt in, on a seat of its own")
        due = [] if stakes.big_blind_ante else antes_due(seats, stakes.ante)
        if positions.small_blind in seats:
            due.append(Posted(positions.small_blind, _SMALL_BLIND, stakes.small_blind))
        due.append(Posted(positions.big_blind, _BIG_BLIND, stakes.big_blind))
        if stakes.big_blind_ante:
            due.append(Posted(positions.big_blind, ANTE, stakes.ante))
        return due
    if variant.forced_bets is not ForcedBets.BY_POSITION:
        return antes_due(seats, stakes.ante)
    most = max(variant.blinds)
    blinds = zip(seats, variant.blinds, strict=True)
    return [Posted(s, _BIG_BLIND if n == most else _SMALL_BLIND, n) for s, n in blinds if n]


def straddle_due(stakes: Stakes, positions: Positions, stacks: dict[int, int]) -> Posted | None:
    """Return the straddle that is open to the seat left of the big blind, if it can pay in full."""
    seat, amount = clockwise_from(positions.big_blind, stacks)[0], 2 * stakes.big_blind
    ante = 0 if stakes.big_blind_ante else stakes.ante
    is_open = len(stacks) > 2 and stacks[seat] >= amount + ante
    return Posted(seat, STRADDLE, amount) if is_open else None


def take_posts(
    players: dict[int, HandPlayer], due: Sequence[Posted], antes_are_dead: bool
) -> tuple[Posted, ...]:
    """Take what each player owes, or as much as they have, and return what was paid."""
    paid = []
    for post in due:
        player, owed = players[post.seat], post.amount
        chips = owed if owed < player.stack else player.stack
        if post.kind is not ANTE:
            player.pay(chips)
        else:
            player.stack -= chips
            # A dead ante buys its payer no share of anyone else's chips.
            player.staked += 0 if antes_are_dead else chips
        if chips:
            paid.append(post if chips == owed else Posted(player.seat, post.kind, chips))
    return tuple(paid)
