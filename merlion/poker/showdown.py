"""This module decides who shows, who mucks, and whose hand is best."""

from collections import deque
from collections.abc import Iterable, Mapping

from merlion.poker.cards import UNKNOWN, Cards
from merlion.poker.steps import Mucked, Shown
from merlion.poker.variants import Variant


class UnknownCards(Exception):
    """This is raised when a recorded hand reaches a showdown without the cards of `seat`."""

    def __init__(self, seat: int) -> None:
        super().__init__(f"the cards of seat {seat} are unknown")
        self.seat = seat


class Showdown:
    """This is one hand's showdown. `board` is the whole board, dealt yet or not."""

    def __init__(self, variant: Variant, hole_cards: Mapping[int, Cards], board: Cards) -> None:
        self.shown: list[int] = []
        self.mucked: list[int] = []
        self.to_reveal: deque[int] = deque()
        self.has_begun = False
        self._variant = variant
        self._hole_cards = hole_cards
        self._board = board
        self._all_must_show = False
        self._strengths: dict[int, int] = {}

    def begin(self, order: Iterable[int], *, all_must_show: bool) -> None:
        self.has_begun = True
        self.to_reveal.extend(order)
        self._all_must_show = all_must_show

    def reveal_next(self) -> Shown | Mucked:
        seat = self.to_reveal.popleft()
        if seat in self.mucked:
            return Mucked(seat)
        if not self._all_must_show and self._is_beaten(seat):
            self.mucked.append(seat)
            return Mucked(seat)
        self.shown.append(seat)
        return Shown(seat, self._hole_cards[seat])

    def judge(self, claimants: list[int]) -> tuple[list[int], int | None]:
        """Return the winners among `claimants`, in that order, and their strength if compared."""
        if len(claimants) == 1:
            return claimants, None
        # Where all have mucked, the last of them had already won the pot by default.
        standing = [seat for seat in claimants if seat not in self.mucked]
        standing = standing or [max(claimants, key=self.mucked.index)]
        if len(standing) == 1 and UNKNOWN in self._hole_cards[standing[0]]:
            return standing, None
        best = max(map(self._strength, standing))
        return [seat for seat in standing if self._strength(seat) == best], best

    def _is_beaten(self, seat: int) -> bool:
        return any(self._strength(rival) > self._strength(seat) for rival in self.shown)

    def _strength(self, seat: int) -> int:
        if seat not in self._strengths:
            hole = self._hole_cards[seat]
            if UNKNOWN in hole:
                raise UnknownCards(seat)
            self._strengths[seat] = self._variant.strength(hole, self._board)
        return self._strengths[seat]
