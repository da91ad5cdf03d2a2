"""This module finds the cards worth keeping in a draw game, from the game's ranking alone.

A player keeps as many cards as can still become a good hand. The more draws are left, and the more
cards are missing, the better that hand must be.
"""

from functools import lru_cache
from itertools import combinations, combinations_with_replacement

from merlion.npc.random_strengths import fraction_beaten, random_strengths
from merlion.poker import Variant
from merlion.poker.cards import Cards
from merlion.poker.ranking import Ranking

# A good hand is among this fraction of all hands, by the draws left and the cards missing. In
# deuce-to-seven these are about a ten, a nine and an eight.
_GOOD_FRACTIONS = (0.055, 0.021, 0.008)
_RANDOM_HANDS = 5000


class DrawGuide:
    """This knows one game's good hands, and so what any cards are drawing to.

    It tells hands apart by their ranks and their number of suits. That is enough, since a good
    hand has either one suit, or no two cards of a suit, or suits that do not matter.
    """

    def __init__(self, ranking: Ranking, deck: Cards, size: int) -> None:
        self.size = size
        self._strengths = random_strengths(ranking, deck, size, 0, _RANDOM_HANDS)
        self._targets = [self._strengths[-int(f * _RANDOM_HANDS)] for f in _GOOD_FRACTIONS]
        self._goals: dict[tuple[str, int], int] = {}
        # For some ranks, each good hand that has them, as its strength by its number of suits.
        self._good_hands: dict[str, list[dict[int, int]]] = {}
        suits = sorted({card[1] for card in deck})
        for ranks in combinations_with_replacement(sorted({card[0] for card in deck}), size):
            by_suits = {
                count: ranking.rate(tuple([r + suits[n % count] for n, r in enumerate(ranks)]), ())
                for count in range(max(map(ranks.count, ranks)), min(size, len(suits)) + 1)
            }
            if max(by_suits.values(), default=0) >= self._targets[0]:
                for part in {part for n in range(size + 1) for part in combinations(ranks, n)}:
                    self._good_hands.setdefault("".join(part), []).append(by_suits)
        self._are_pairs_good = any(len(set(ranks)) < len(ranks) for ranks in self._good_hands)

    def goal(self, kept: Cards) -> int:
        """Return the strength that these cards are drawing to, or 0 if that is no good hand.

        It is the second best that they can make, so that one lucky rank does not count as a draw.
        """
        letters = "".join(kept)
        shape = ranks, suits = "".join(sorted(letters[::2])), len(set(letters[1::2]))
        if shape not in self._goals:
            missing = self.size - len(kept)
            reachable = [
                max([by_suits.get(suits + added, 0) for added in range(missing + 1)])
                for by_suits in self._good_hands.get(ranks, ())
            ]
            self._goals[shape] = sorted([0, 0, *reachable])[-2 if missing else -1]
        return self._goals[shape]

    def target(self, draws_left: int, missing: int) -> int:
        """Return the least goal that is worth drawing `missing` cards to, or standing pat on."""
        return self._targets[min(max(0, draws_left + missing - 2), len(self._targets) - 1)]

    def best_part(self, cards: Cards, count: int) -> Cards:
        return max(combinations(cards, count), key=self.goal)

    def cards_to_keep(self, cards: Cards, draws_left: int) -> Cards:
        if paired := self._pairs_to_keep(cards):
            return paired
        for count in range(self.size, 0, -1):
            if self._is_worth_keeping(kept := self.best_part(cards, count), draws_left):
                return kept
        return ()

    def extended(self, kept: Cards, new: Cards, draws_left: int) -> Cards:
        """Add each new card that fits. This is a quick `cards_to_keep`, for imagined hands."""
        if paired := self._pairs_to_keep(kept + new):
            return paired
        for card in new:
            if self._is_worth_keeping((*kept, card), draws_left):
                kept += (card,)
        return kept

    def promise(self, kept: Cards) -> float:
        """Rate a draw by the cards that it has, and then by its goal."""
        return len(kept) + fraction_beaten(self._strengths, self.goal(kept))

    def _pairs_to_keep(self, cards: Cards) -> Cards:
        """Return the matched cards, in a game won by high hands. Their kickers only cost draws."""
        ranks = "".join(cards)[::2] if self._are_pairs_good else ""
        return tuple([card for card in cards if ranks.count(card[0]) > 1]) if ranks else ()

    def _is_worth_keeping(self, kept: Cards, draws_left: int) -> bool:
        return self.goal(kept) >= self.target(draws_left, self.size - len(kept))


_cached_guide = lru_cache(maxsize=16)(DrawGuide)


def guide_for(variant: Variant) -> DrawGuide:
    return _cached_guide(variant.ranking, variant.deck, variant.hole_cards)
