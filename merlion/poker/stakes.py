"""This module defines what a hand costs to play."""

from attrs import Factory, evolve, field, frozen

from merlion.poker.whole_numbers import whole_number

_BIG_BLIND: int = Factory(lambda stakes: stakes.big_blind, takes_self=True)
_TWO_SMALL_BETS: int = Factory(lambda stakes: 2 * stakes.min_bet, takes_self=True)


@frozen
class Stakes:
    """These are a hand's blinds and antes.

    With `big_blind_ante`, the big blind alone pays `ante`. `min_bet` is the least bet, and fixed
    limit's small bet; `big_bet` is fixed limit's bet on the later streets. Stud has a `bring_in`.
    """

    small_blind: int = field(converter=whole_number)
    big_blind: int = field(converter=whole_number)
    ante: int = field(default=0, converter=whole_number, kw_only=True)
    big_blind_ante: bool = field(default=False, converter=bool, kw_only=True)
    min_bet: int = field(default=_BIG_BLIND, converter=whole_number, kw_only=True)
    big_bet: int = field(default=_TWO_SMALL_BETS, converter=whole_number, kw_only=True)
    bring_in: int = field(default=0, converter=whole_number, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if min(self.big_blind, self.min_bet, self.big_bet) < 1:
            raise ValueError("the big blind and the bet sizes must be at least 1")
        if not 0 <= self.small_blind <= self.big_blind:
            raise ValueError("the small blind must be between 0 and the big blind")
        if self.ante < 0:
            raise ValueError("the ante cannot be negative")
        if not 0 <= self.bring_in <= self.min_bet:
            raise ValueError("the bring-in must be between 0 and the small bet")

    def with_only_an_ante(self, ante: int) -> "Stakes":
        return evolve(self, ante=ante, big_blind_ante=False)
