"""This module defines what a bot is, and what it is given."""

from abc import ABC, abstractmethod

from msgspec import Struct

from merlion.poker import Acted, Action, PlayerView, SeatView
from merlion.poker.cards import Cards


class View(SeatView, frozen=True, kw_only=True):
    """This is all that your seat knows at its turn.

    `seconds` is your clock and your time bank together.
    """

    game: str
    table: str
    hand: str
    names: dict[int, str]
    seconds: float

    @property
    def me(self) -> PlayerView:
        return next(player for player in self.players if player.seat == self.seat)


class Outcome(Struct, frozen=True, kw_only=True):
    """This is how a hand ended for you. `won` is negative for a loss, and `shown` goes by seat."""

    game: str
    table: str
    hand: str
    seat: int
    names: dict[int, str]
    cards: Cards
    board: Cards
    actions: tuple[Acted, ...]
    shown: dict[int, Cards]
    won: int


class Bot(ABC):
    """This is the base class of a bot.

    Its methods are called one at a time, on the thread that called `play`.
    """

    @abstractmethod
    def act(self, view: View) -> Action:
        """Choose among `view.options`."""

    def hand_ended(self, outcome: Outcome) -> None:  # noqa: B027 (it is optional)
        """Override this to learn from each hand. In a league, your hand ends when you fold."""
