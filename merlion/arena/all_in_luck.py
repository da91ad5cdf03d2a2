"""This module takes out the luck of the cards that come after everyone is all in."""

from collections.abc import Sequence
from random import Random

from merlion.history.record import HandRecord
from merlion.poker import Street, Variant
from merlion.poker.cards import DECK, Cards
from merlion.poker.pots import layers
from merlion.poker.variants.holdem import BOARD_CARDS, BOARD_SIZES

# Sampling is unbiased, and this many boards leave under a two-hundredth of the variance.
_SAMPLED_BOARDS = 250


def expected_winnings(record: HandRecord, variant: Variant, seed: bytes) -> dict[int, float]:
    """Return each seat's mean net chips over the boards that could have followed the betting.

    The hand is one of a match, where there are no antes and every live hand is shown.
    """
    last_street = record.actions[-1].street
    if not record.shown or last_street == Street.RIVER:
        return {row.seat: row.finishing_stack - row.starting_stack for row in record.seats}

    staked = {row.seat: 0 for row in record.seats}
    for seat, _, chips in record.posts:
        staked[seat] += chips
    for action in record.actions:
        staked[action.seat] += action.added
    if record.returned:
        staked[record.returned.seat] -= record.returned.amount
    pots = list(layers(staked, list(record.shown), dead_money=0))

    known = record.board[: BOARD_SIZES[last_street]]
    dealt = {*known, *(card for row in record.seats for card in row.cards)}
    boards = _boards(known, [card for card in DECK if card not in dealt], seed)
    live = {row.seat: row.cards for row in record.seats if row.seat in record.shown}
    won = dict.fromkeys(staked, 0.0)
    for board in boards:
        strengths = {seat: variant.strength(cards, board) for seat, cards in live.items()}
        for amount, claimants in pots:
            best = max(strengths[seat] for seat in claimants)
            winners = [seat for seat in claimants if strengths[seat] == best]
            for seat in winners:
                won[seat] += amount / len(winners)
    return {seat: won[seat] / len(boards) - staked[seat] for seat in staked}


def _boards(known: Cards, unseen: Sequence[str], seed: bytes) -> list[Cards]:
    missing = BOARD_CARDS - len(known)
    if missing == 1:
        return [(*known, card) for card in unseen]
    rng = Random(seed)
    return [(*known, *rng.sample(unseen, missing)) for _ in range(_SAMPLED_BOARDS)]
