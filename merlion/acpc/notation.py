"""This module writes a hand's betting and cards as ACPC strings."""

from collections.abc import Iterable

from merlion.poker import Move
from merlion.poker.cards import Cards
from merlion.poker.variants.holdem import BOARD_SIZES

_LETTERS = {Move.FOLD: "f", Move.CHECK: "c", Move.CALL: "c"}


class Betting:
    """This builds a hand's betting `text` move by move.

    A no-limit raise names the player's total for the whole hand.
    """

    def __init__(self, *, is_limit: bool) -> None:
        self.text = ""
        self.is_limit = is_limit
        self.earlier_streets = 0  # what each player who can still bet has put in on those
        self._price = 0
        self._street = 0

    def reach(self, board: int) -> None:
        """Move on to the street that has `board` cards, if the betting is not yet there."""
        street = BOARD_SIZES.index(board)
        if street > self._street:
            self.text += "/" * (street - self._street)
            self.earlier_streets += self._price
            self._street, self._price = street, 0

    def add(self, move: Move, street_total: int) -> None:
        if letter := _LETTERS.get(move):
            self.text += letter
        else:
            self.text += "r" if self.is_limit else f"r{self.earlier_streets + street_total}"
        self._price = max(self._price, street_total)


def cards_text(hole_cards: Iterable[Cards], board: Cards) -> str:
    """Return the cards of a state.

    `hole_cards` run in order of position, and are empty where unknown.
    """
    streets = filter(None, (board[:3], board[3:4], board[4:]))
    return "/".join(["|".join(map("".join, hole_cards)), *map("".join, streets)])
