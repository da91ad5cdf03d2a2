"""This module samples showdowns by Monte Carlo, within a budget."""

from math import comb
from random import Random

from merlion.npc.equity.dealt_games import DealtGameSampler
from merlion.npc.equity.draw_games import DrawGameSampler
from merlion.npc.equity.opponents import equity_kept, yet_to_enter
from merlion.npc.equity.ranges import Read
from merlion.npc.equity.showdowns import Sample
from merlion.poker import SeatView, Variant
from merlion.poker.cards import Cards
from merlion.poker.ranking import HIGH

# Opposing hold'em hands drawn for one decision. A count and not a time, so that a seed repeats; it
# keeps a decision to a few milliseconds at any table.
BUDGET = 240
_LEAST_SHOWDOWNS = 16
# Starting hands are close in equity, so it takes more showdowns to tell a good one from a bad one.
_LEAST_SHOWDOWNS_TO_ENTER = 40


def sample_showdowns(view: SeatView, rng: Random) -> list[Sample]:
    sampler = (DrawGameSampler if view.variant.has_draws else DealtGameSampler)(view, rng)
    count, kept = _showdown_count(view.variant, sampler.reads), equity_kept(view)
    if yet_to_enter(view):
        count = max(count, _LEAST_SHOWDOWNS_TO_ENTER)
    return [Sample(share * kept, opposition) for share, opposition in sampler.samples(count)]


def best_cards_to_keep(view: SeatView, rng: Random) -> Cards:
    sampler = DrawGameSampler(view, rng)
    return sampler.best_draw(_showdown_count(view.variant, sampler.reads))[0]


def _showdown_count(variant: Variant, reads: list[Read]) -> int:
    """Return the showdowns that fit the budget. More cards, draws and a low half cost more."""
    cards = variant.hole_cards + sum(each.down + each.draw for each in variant.rounds)
    cost = max(2, cards) / 2 * (1.5 if variant.low_ranking else 1)
    if variant.ranking is HIGH:
        # The evaluator takes seven cards, so it tries each seven of a custom game's larger hand.
        cost *= max(1, comb(variant.hole_cards + variant.board_cards, 7) / 4)
    return max(_LEAST_SHOWDOWNS, int(BUDGET / (sum(read.tries for read in reads) * cost)))
