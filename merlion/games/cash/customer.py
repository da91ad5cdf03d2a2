"""A player's dealings with one cash table."""

from attrs import define

from merlion.games.cash.cashier import Terms
from merlion.games.ports import Player
from merlion.games.seat import Seat
from merlion.timer import Timer


@define(eq=False)
class Customer:
    """Without a `seat`, they are waiting for one or buying in."""

    player: Player
    terms: Terms
    absence: Timer
    seat: Seat | None = None
    is_connected: bool = True
    is_sitting_out: bool = False
    hands_dealt: int = 0

    @property
    def is_away(self) -> bool:
        is_broke = self.seat is not None and not self.seat.stack
        return self.is_sitting_out or is_broke or not self.is_connected
