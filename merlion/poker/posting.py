"""This module posts antes and blinds."""

from collections.abc import Mapping

from merlion.poker.player import HandPlayer
from merlion.poker.positions import Positions
from merlion.poker.stakes import Stakes
from merlion.poker.steps import Posted, PostKind


def post_forced_bets(
    players: Mapping[int, HandPlayer], stakes: Stakes, positions: Positions
) -> tuple[Posted, ...]:
    """Take what each player owes, or as much as they have."""
    posts = []
    if stakes.ante and not stakes.big_blind_ante:
        for player in players.values():
            posts.append(_post(player, PostKind.ANTE, stakes.ante))
            player.bet = 0
    if positions.small_blind in players:
        small_blind = players[positions.small_blind]
        posts.append(_post(small_blind, PostKind.SMALL_BLIND, stakes.small_blind))
    big_blind = players[positions.big_blind]
    posts.append(_post(big_blind, PostKind.BIG_BLIND, stakes.big_blind))
    if stakes.big_blind_ante:
        # Dead money: it buys its payer no share of anyone else's chips.
        ante = min(stakes.ante, big_blind.stack)
        big_blind.stack -= ante
        posts.append(Posted(big_blind.seat, PostKind.ANTE, ante))
    return tuple(post for post in posts if post.amount)


def blind_shortfall(players: Mapping[int, HandPlayer], stakes: Stakes, positions: Positions) -> int:
    """Return what short blinds failed to post. Pot limit counts it before the flop."""
    missing = stakes.big_blind - players[positions.big_blind].bet
    if positions.small_blind in players:
        missing += stakes.small_blind - players[positions.small_blind].bet
    return missing


def _post(player: HandPlayer, kind: PostKind, due: int) -> Posted:
    chips = min(due, player.stack)
    player.pay(chips)
    return Posted(player.seat, kind, chips)
