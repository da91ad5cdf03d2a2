"""This module takes out the luck of the board cards that come after everyone is all in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import comb
from random import Random

from merlion.history.record import HandRecord
from merlion.poker import Variant
from merlion.poker.cards import Cards
from merlion.poker.player import HandPlayer, new_player
from merlion.poker.pots import settle_face_up

# Sampling is unbiased, and this many boards leave under a two-hundredth of the variance.
_SAMPLED_BOARDS = 250


def is_adjustable(variant: Variant) -> bool:
    """True unless players get more cards of their own after the deal, as in stud and draw."""
    return not any(each.down or each.up or each.draw for each in variant.rounds[1:])


def expected_winnings(record: HandRecord, variant: Variant, seed: bytes) -> dict[int, float]:
    """Return each seat's mean net chips over the boards that could have followed the betting.

    The hand is one of a match, where every live hand is shown. Where the variant is not
    adjustable, this is the result as it fell.
    """
    known = record.board[: variant.board_size(record.actions[-1].street if record.actions else 0)]
    if not record.shown or known == record.board or not is_adjustable(variant):
        return {row.seat: row.finishing_stack - row.starting_stack for row in record.seats}

    dealt = {*known, *(card for row in record.seats for card in row.cards)}
    unseen = [card for card in variant.deck_for(len(record.seats)) if card not in dealt]
    boards = [(*known, *run) for run in _runouts(unseen, len(record.board) - len(known), seed)]
    players = _players(record)
    live = [player.cards for player in players.values() if not player.folded]
    # Boards that put the hands in the same order pay the same, so one of each kind is settled.
    alike = defaultdict(list)
    for board in boards:
        alike[_order(variant, live, board)].append(board)
    won = Counter[int]()
    for same in alike.values():
        result = settle_face_up(variant, players, same[0])
        for row in record.seats:
            won[row.seat] += (result.stacks[row.seat] - row.starting_stack) * len(same)
    return {seat: chips / len(boards) for seat, chips in won.items()}


def _runouts(unseen: Sequence[str], count: int, seed: bytes) -> list[Sequence[str]]:
    if comb(len(unseen), count) <= _SAMPLED_BOARDS:
        return list(combinations(unseen, count))
    rng = Random(seed)
    return [rng.sample(unseen, count) for _ in range(_SAMPLED_BOARDS)]


def _players(record: HandRecord) -> dict[int, HandPlayer]:
    """Return the players as the betting left them."""
    players = {r.seat: new_player(r.seat, r.starting_stack, r.cards) for r in record.seats}
    for post in record.posts:
        players[post.seat].pay(post.amount)
    for action in record.actions:
        players[action.seat].pay(action.added)
    for seat, player in players.items():
        player.folded = seat not in record.shown
    return players


def _order(variant: Variant, hands: list[Cards], board: Cards) -> tuple[int, ...]:
    """Return how many hands each one beats for the high, and then for any low (-1 for none)."""
    highs = [variant.strength(hand, board) for hand in hands]
    order = tuple(map(sorted(highs).index, highs))
    if not variant.low_ranking:
        return order
    lows = [variant.low_strength(hand, board) for hand in hands]
    return order + tuple(sorted(lows).index(low) if low else -1 for low in lows)
