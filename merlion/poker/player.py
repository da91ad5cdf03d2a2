"""This module holds one seat's part in a hand."""

from mypy_extensions import mypyc_attr

from merlion.poker.cards import Cards


@mypyc_attr(serializable=True)
class HandPlayer:
    """This is one seat's chips, cards and status, which change as a hand is played."""

    def __init__(self, seat: int, stack: int, cards: Cards) -> None:
        self.seat = seat
        self.stack = stack
        self.cards = cards
        self.discards: Cards = ()
        self.bet = 0  # on this street
        self.staked = 0  # in the whole hand, less any dead ante
        self.folded = False
        self.acted_at = -1  # the price when they last acted on this street, if they have

    def pay(self, chips: int) -> None:
        self.stack -= chips
        self.bet += chips
        self.staked += chips

    def copy(self) -> "HandPlayer":
        twin = HandPlayer(self.seat, self.stack, self.cards)
        twin.discards, twin.bet, twin.staked = self.discards, self.bet, self.staked
        twin.folded, twin.acted_at = self.folded, self.acted_at
        return twin


def new_player(seat: int, stack: int, cards: Cards) -> HandPlayer:
    """Make a player for code that is not compiled, for which mypyc would skip `__init__`."""
    return HandPlayer(seat, stack, cards)
