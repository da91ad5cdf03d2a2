"""This module imagines deals of the games with no draw: those with a board, and stud."""

from functools import lru_cache
from random import Random

from merlion.npc.equity.opponents import opponents_of
from merlion.npc.equity.ranges import Read, starting_score
from merlion.npc.equity.showdowns import Sample, share_of_pot, unseen_cards
from merlion.npc.random_strengths import fraction_beaten, random_strengths
from merlion.npc.starting_hands import best_first, percentiles
from merlion.poker import SeatView
from merlion.poker.cards import Card, Cards
from merlion.poker.variants.holdem import BOARD_CARDS

_DRAWS_FROM_A_RANGE = 8
_ORDER = 3  # The table size whose ranking of starting hands it uses.
_RANDOM_HANDS = 500


class DealtGameSampler:
    """This deals one decision's showdowns, with each rival's down cards taken from their range."""

    def __init__(self, view: SeatView, rng: Random) -> None:
        variant, rivals = view.variant, opponents_of(view)
        self.reads = [rival.read for rival in rivals]
        self._view, self._rng, self._unseen = view, rng, unseen_cards(view)
        self._up_cards = [[player.up_cards for player in rival.players] for rival in rivals]
        self._hidden = len(view.cards) - len(self._up_cards[0][0])

        later = variant.rounds[view.street + 1 :]
        self._each_to_come = sum(each.down + each.up for each in later)
        self._board_to_come = sum(each.board for each in later)
        spare = len(self._unseen) - len(rivals) * self._hidden
        while self._each_to_come and self._cards_to_come > spare:
            # There are too few to go round, so everyone shares one.
            self._each_to_come -= 1
            self._board_to_come += 1

        self._is_stud = self._hidden < len(view.cards)
        is_like_holdem = self._hidden == 2 and not self._is_stud
        self._ranked = _ranked_hands(variant.deck) if is_like_holdem else []
        self._scales = []
        if variant.low_ranking:
            sizes = len(view.cards) + self._each_to_come, len(view.board) + self._board_to_come
            self._scales = [
                (ranking, random_strengths(ranking, variant.deck, *sizes, _RANDOM_HANDS))
                for ranking in (variant.ranking, variant.low_ranking)
            ]

    def samples(self, count: int) -> list[Sample]:
        return [self._showdown() for _ in range(count)]

    @property
    def _cards_to_come(self) -> int:
        return self._board_to_come + self._each_to_come * (len(self.reads) + 1)

    def _showdown(self) -> Sample:
        view, each = self._view, self._each_to_come
        coming = tuple(self._rng.sample(self._unseen, self._cards_to_come))
        board, own = view.board + coming[: self._board_to_come], view.cards
        taken, dealt = {*view.cards, *view.board, *coming}, self._board_to_come + each
        own += coming[self._board_to_come : dealt]
        rivals = []
        for read, up_cards in zip(self.reads, self._up_cards, strict=True):
            rest, dealt = coming[dealt : dealt + each], dealt + each
            tries = int(read.tries + self._rng.random())
            hands = [
                self._down_cards(read, taken) + self._one_of(up_cards) + rest for _ in range(tries)
            ]
            rivals.append(max([(self._apparent_strength(hand, board), hand) for hand in hands]))
            taken.update(rivals[-1][1])
        share = share_of_pot(view.variant, own, [hand for _, hand in rivals], board)
        return Sample(share, max(rivals)[0])

    def _one_of(self, up_cards: list[Cards]) -> Cards:
        return self._rng.choice(up_cards) if len(up_cards) > 1 else up_cards[0]

    def _down_cards(self, read: Read, taken: set[Card]) -> Cards:
        rng, ranked = self._rng, self._ranked
        for _ in range(_DRAWS_FROM_A_RANGE if ranked else 0):
            hand = ranked[int(rng.random() * read.fraction * len(ranked))]
            if taken.isdisjoint(hand):
                return hand
        left = [card for card in self._unseen if card not in taken]
        if ranked or self._is_stud:
            return tuple(rng.sample(left, self._hidden))
        hands = [tuple(rng.sample(left, self._hidden)) for _ in range(read.starting_tries)]
        return max(hands, key=lambda hand: starting_score(self._view.variant, hand))

    def _apparent_strength(self, hand: Cards, whole_board: Cards) -> float:
        variant, board = self._view.variant, self._view.board
        if whole_board and not board and not self._is_stud:
            return -percentiles(_ORDER)[hand] if self._ranked else starting_score(variant, hand)
        # Omaha and hi-lo are games of draws, so a hand there is judged by what it will become.
        if not self._ranked or len(board) < 3:
            board = whole_board
        if not self._scales:
            # A stud hand is judged as it stands, but a ranking needs five cards.
            hand = hand[: max(5, len(self._view.cards))]
            return variant.strength(hand, board[:BOARD_CARDS])
        # Cubed, because a hand that is strong one way is worth more than one that is fair in both.
        return sum(
            fraction_beaten(strengths, ranking.rate(hand, board)) ** 3
            for ranking, strengths in self._scales
        )


@lru_cache(maxsize=16)
def _ranked_hands(deck: Cards) -> list[Cards]:
    """Return a deck's two-card hands, from best to worst."""
    return list(filter(set(deck).issuperset, best_first(_ORDER)))
