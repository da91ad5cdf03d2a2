"""Low hands are rated here. As with high hands, the greater number wins."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import Final

from merlion.poker.cards import LOW_RANK_OF, RANKS, Card
from merlion.poker.ranking import high, pairs
from merlion.poker.ranking.category import Category

_LETTERS: Final = " A" + RANKS  # by rank, with an ace at both ends

# A set of different ranks is a mask with a bit for each. The lesser mask is the lower hand.
_ABOVE_EIGHT: Final = 1 << 9
_ABOVE_KING: Final = 1 << 14

_WHEEL: Final = frozenset("A2345")
_ABOVE_HIGH_HANDS: Final = 2 * (high.DISTINCT_HANDS + 1)


def ace_to_five(hole: Sequence[Card], board: Sequence[Card]) -> int:
    """Rate the lowest five cards. Aces are low, and straights and flushes do not count."""
    ranks = [LOW_RANK_OF[card] for card in [*hole, *board]]
    different = sorted(set(ranks))
    if len(different) >= 5:
        return pairs.LIMIT - pairs.rate_ranks(different[:5])
    fives = set(combinations(sorted(ranks), min(5, len(ranks))))
    return pairs.LIMIT - min([pairs.rate_ranks(list(five)) for five in fives])


def ace_to_five_label(strength: int) -> str:
    rating = pairs.LIMIT - strength
    category = pairs.category_in(rating)
    return category.label if category else f"{_spelled(pairs.ranks_in(rating))} low"


def eight_or_better(hole: Sequence[Card], board: Sequence[Card]) -> int:
    """Rate the lowest five different ranks of eight or below, or give 0 if there are fewer."""
    ranks = _low_ranks([*hole, *board])
    return _ABOVE_EIGHT - _mask(ranks[:5]) if len(ranks) >= 5 else 0


def omaha_eight(hole: Sequence[Card], board: Sequence[Card]) -> int:
    """Rate the best low of exactly two hole cards and three of the board, or give 0."""
    on_board, least = _low_ranks(board), _ABOVE_EIGHT
    if len(on_board) >= 3:
        for first, second in combinations(_low_ranks(hole), 2):
            others = [rank for rank in on_board if rank != first and rank != second]
            if len(others) >= 3:
                least = min(least, _mask([first, second, *others[:3]]))
    return _ABOVE_EIGHT - least


def eight_or_better_label(strength: int) -> str:
    return f"{_spelled(_ranks_in(_ABOVE_EIGHT - strength))} low"


def deuce_to_seven(hole: Sequence[Card], board: Sequence[Card]) -> int:
    """Rate five cards as the reverse of a high hand, in which an ace is only high."""
    cards = [*hole, *board]
    if {card[0] for card in cards} == _WHEEL:
        # Strengths are doubled to leave it a place, just ahead of A-6-4-3-2.
        return deuce_to_seven([card.replace("5", "6") for card in cards], []) + 1
    return _ABOVE_HIGH_HANDS - 2 * high.best_five_strength(cards)


def deuce_to_seven_label(strength: int) -> str:
    ranks = _unpaired_hands().get(strength)
    return f"{ranks} low" if ranks else high.label((_ABOVE_HIGH_HANDS + 1 - strength) // 2)


@cache
def _unpaired_hands() -> dict[int, str]:
    """Return the ranks of each deuce-to-seven hand that is no straight, by its strength."""
    hands = {}
    for ranks in combinations(RANKS[::-1], 5):
        cards = [ranks[0] + "s", *[rank + "h" for rank in ranks[1:]]]
        is_straight = high.category_of(high.best_five_strength(cards)) is Category.STRAIGHT
        if not is_straight or set(ranks) == _WHEEL:
            hands[deuce_to_seven(cards, [])] = "-".join(ranks)
    return hands


def badugi(hole: Sequence[Card], board: Sequence[Card]) -> int:
    """Rate the most cards of different ranks and suits, and then the lowest. Aces are low."""
    # Each is a set of such cards, as the masks of its ranks and its suits, and its size.
    sets = [(0, 0, 0)]
    for card in [*hole, *board]:
        rank, suit = 1 << LOW_RANK_OF[card], 1 << ord(card[1]) % 32
        sets += [(r | rank, s | suit, n + 1) for r, s, n in sets if not (r & rank or s & suit)]
    return max([(size + 1) * _ABOVE_KING - ranks for ranks, _, size in sets])


def badugi_label(strength: int) -> str:
    ranks = _ranks_in(-strength % _ABOVE_KING)
    kind = ("one-card hand", "two-card hand", "three-card hand", "badugi")[len(ranks) - 1]
    return f"{_spelled(ranks)} {kind}"


def _low_ranks(cards: Sequence[Card]) -> list[int]:
    return sorted({LOW_RANK_OF[card] for card in cards if LOW_RANK_OF[card] <= 8})


def _mask(ranks: list[int]) -> int:
    return sum([1 << rank for rank in ranks])


def _ranks_in(mask: int) -> list[int]:
    return [rank for rank in range(13, 0, -1) if mask >> rank & 1]


def _spelled(ranks: Iterable[int]) -> str:
    return "-".join([_LETTERS[rank] for rank in ranks])
