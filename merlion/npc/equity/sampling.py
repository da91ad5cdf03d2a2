"""This module samples showdowns by Monte Carlo."""

from random import Random
from typing import NamedTuple

from merlion.npc.equity.ranges import Read, omaha_starting_score, read_of
from merlion.npc.starting_hands import best_first, percentiles
from merlion.poker import SeatView
from merlion.poker.cards import Card, Cards

# Opposing hands drawn for one decision. A count and not a time, so that a seed repeats; it keeps a
# decision to a few milliseconds at any table.
BUDGET = 240
_LEAST_SHOWDOWNS = 16
_DRAWS_FROM_A_RANGE = 8
_ORDER = 3  # The table size whose ranking of starting hands it uses.


class Sample(NamedTuple):
    """This is our `share` of one pot, and how good the best rival looked before the run-out."""

    share: float
    opposition: float


def sample_showdowns(view: SeatView, rng: Random) -> list[Sample]:
    rivals = [p.seat for p in view.players if not p.folded and p.seat != view.seat]
    reads = [read_of(view, seat) for seat in rivals]
    seen = {*view.cards, *view.board}
    seen.update(*[p.up_cards for p in view.players], *[drew.discards for drew in view.draws])
    unseen = [card for card in view.variant.deck_for(len(view.players)) if card not in seen]
    draws = sum(read.tries for read in reads) * view.variant.hole_cards / 2
    count = max(_LEAST_SHOWDOWNS, int(BUDGET / draws))
    if view.variant.has_flop and len(view.variant.deck) == 52 and not view.variant.low_ranking:
        return [_showdown(view, reads, unseen, rng) for _ in range(count)]
    return [_against_random_cards(view, unseen, rng) for _ in range(count)]


def _against_random_cards(view: SeatView, unseen: list[Card], rng: Random) -> Sample:
    variant, stock = view.variant, rng.sample(unseen, len(unseen))
    hands = [view.cards] + [
        p.up_cards + tuple([stock.pop() for _ in view.cards[len(p.up_cards) :]])
        for p in view.players
        if not p.folded and p.seat != view.seat
    ]
    board = view.board
    for later in variant.rounds[view.street + 1 :]:
        board += tuple([stock.pop() for _ in range(later.board)])
        for _ in range(later.down + later.up):
            if len(stock) < len(hands):
                board += (stock.pop(),)
            else:
                hands = [(*hand, stock.pop()) for hand in hands]
    highs = [variant.strength(hand, board) for hand in hands]
    lows = [variant.low_strength(hand, board) for hand in hands]
    halves = [highs, lows] if any(lows) else [highs]
    share = sum((half[0] == max(half)) / half.count(max(half)) for half in halves) / len(halves)
    return Sample(share, max(highs[1:]))


def _showdown(view: SeatView, reads: list[Read], unseen: list[Card], rng: Random) -> Sample:
    board = view.board + tuple(rng.sample(unseen, view.variant.board_cards - len(view.board)))
    taken = {*view.cards, *board}
    rivals = []
    for read in reads:
        tries = int(read.tries + rng.random())
        hands = [_starting_hand(view, read, unseen, taken, rng) for _ in range(tries)]
        rivals.append(max([(_apparent_strength(view, hand, board), hand) for hand in hands]))
        taken.update(rivals[-1][1])

    own = view.variant.strength(view.cards, board)
    strengths = [view.variant.strength(hand, board) for _, hand in rivals]
    share = 0 if max(strengths) > own else 1 / (1 + strengths.count(own))
    return Sample(share, max(rivals)[0])


def _starting_hand(
    view: SeatView, read: Read, unseen: list[Card], taken: set[Card], rng: Random
) -> Cards:
    size = view.variant.hole_cards
    if size == 2:
        ranked = best_first(_ORDER)
        for _ in range(_DRAWS_FROM_A_RANGE):
            hand = ranked[int(rng.random() * read.fraction * len(ranked))]
            if taken.isdisjoint(hand):
                return hand
    left = [card for card in unseen if card not in taken]
    choices = 1 if size == 2 else min(3, round(0.5 / read.fraction) or 1)
    return max((tuple(rng.sample(left, size)) for _ in range(choices)), key=omaha_starting_score)


def _apparent_strength(view: SeatView, hand: Cards, whole_board: Cards) -> float:
    is_holdem = len(hand) == 2
    if not view.board:
        return -percentiles(_ORDER)[hand] if is_holdem else omaha_starting_score(hand)
    # Omaha is a game of draws, so a hand there is judged by what it will become.
    return view.variant.strength(hand, view.board if is_holdem else whole_board)
