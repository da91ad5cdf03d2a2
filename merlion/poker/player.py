"""This module holds one seat's part in a hand."""

from attrs import define


@define(eq=False)
class HandPlayer:
    """This is one seat's chips and status, which change as a hand is played."""

    seat: int
    stack: int
    bet: int = 0  # on this street
    staked: int = 0  # in the whole hand, less any dead ante
    folded: bool = False
    acted_at: int | None = None  # the price when they last acted on this street

    def pay(self, chips: int) -> None:
        self.stack -= chips
        self.bet += chips
        self.staked += chips
