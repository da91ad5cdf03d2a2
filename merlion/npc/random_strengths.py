"""This module says how common a strength is, which puts every ranking on one scale."""

from bisect import bisect_left
from functools import lru_cache
from random import Random

from merlion.poker.cards import Cards
from merlion.poker.ranking import Ranking


@lru_cache(maxsize=32)
def random_strengths(ranking: Ranking, deck: Cards, hole: int, board: int, count: int) -> list[int]:
    """Return the strengths of `count` random hands, from the weakest. They are always the same."""
    rng = Random(1)
    deals = [tuple(rng.sample(deck, hole + board)) for _ in range(count)]
    return sorted([ranking.rate(cards[:hole], cards[hole:]) for cards in deals])


def fraction_beaten(strengths: list[int], strength: int) -> float:
    return bisect_left(strengths, strength) / len(strengths)
