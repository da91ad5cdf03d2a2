"""This module decides who shows, who mucks, and whose hand is best."""

from typing import Any, TypeAlias

from mypy_extensions import mypyc_attr

from merlion.poker.cards import UNKNOWN, Cards
from merlion.poker.player import HandPlayer
from merlion.poker.steps import Mucked, Shown
from merlion.poker.variants.variant import Variant

# Ours are ints, but a program's own variant may rate hands with anything that compares.
Strength: TypeAlias = Any


@mypyc_attr(native_class=False)
class UnknownCards(Exception):
    """This is raised when a recorded hand reaches a showdown without the cards of `seat`."""

    def __init__(self, seat: int) -> None:
        super().__init__(f"the cards of seat {seat} are unknown")
        self.seat = seat


@mypyc_attr(serializable=True)
class Showdown:
    """This is one hand's showdown. It rates hands only once they, and the board, are whole."""

    def __init__(self, variant: Variant, players: dict[int, HandPlayer]) -> None:
        self.shown: list[int] = []
        self.mucked: list[int] = []
        self.to_reveal: list[int] = []
        self.has_begun = False
        self.has_low_half = variant.low_ranking is not None
        self._variant = variant
        self._players = players
        self._all_must_show = False
        self._strengths: dict[int, Strength] = {}  # of the high hands on the first board

    def begin(self, order: list[int], all_must_show: bool) -> None:
        self.has_begun, self.to_reveal, self._all_must_show = True, order, all_must_show

    def reveal_next(self, board: Cards) -> Shown | Mucked:
        seat = self.to_reveal.pop(0)
        if seat in self.mucked:
            return Mucked(seat)
        if not self._all_must_show and not self._can_win_a_share(seat, board):
            self.mucked.append(seat)
            return Mucked(seat)
        self.shown.append(seat)
        return Shown(seat, self._players[seat].cards)

    def standing(self, claimants: list[int]) -> list[int]:
        """Return those who have not mucked. If all have, the last had already won by default."""
        standing = [seat for seat in claimants if seat not in self.mucked]
        return standing or [[seat for seat in self.mucked if seat in claimants][-1]]

    def is_known(self, seat: int) -> bool:
        return UNKNOWN not in self._players[seat].cards

    def best(
        self, seats: list[int], board: Cards, is_low: bool, is_first_board: bool
    ) -> tuple[list[int], Strength]:
        """Return the best of these seats, in the same order, and their strength."""
        winners: list[int] = []
        best: Strength = None
        for seat in seats:
            strength = self._strength(seat, board, is_low, is_first_board)
            if best is None or strength > best:
                winners, best = [seat], strength
            elif strength == best:
                winners.append(seat)
        return winners, best

    def copy(self, twins: dict[int, HandPlayer]) -> "Showdown":
        twin = Showdown(self._variant, twins)
        twin.shown, twin.mucked = self.shown.copy(), self.mucked.copy()
        if self.has_begun:
            twin.begin(self.to_reveal.copy(), self._all_must_show)
        return twin

    def _can_win_a_share(self, seat: int, board: Cards) -> bool:
        """Nobody is all in here, so there is one pot and one board."""
        rivals = [seat, *self.shown]
        if not self.shown or seat in self.best(rivals, board, False, True)[0]:
            return True
        if not self.has_low_half:
            return False
        winners, low = self.best(rivals, board, True, True)
        return bool(low) and seat in winners

    def _strength(self, seat: int, board: Cards, is_low: bool, is_first_board: bool) -> Strength:
        is_kept = is_first_board and not is_low
        if is_kept and seat in self._strengths:
            return self._strengths[seat]
        if not self.is_known(seat):
            raise UnknownCards(seat)
        cards = self._players[seat].cards
        variant: Any = self._variant
        strength = variant.low_strength(cards, board) if is_low else variant.strength(cards, board)
        if is_kept:
            self._strengths[seat] = strength
        return strength
