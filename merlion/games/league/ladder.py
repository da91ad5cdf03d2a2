"""Everyone who has played in a run, in the order of the standings."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import TYPE_CHECKING

from attrs import Factory, define
from sortedcontainers import SortedKeyList

from merlion.games.occupants import Occupant

if TYPE_CHECKING:
    from merlion.games.league.deals import Deal


@define(eq=False)
class Member:
    """It outlasts leaving the pool, so the score and the wait for the big blind are kept."""

    occupant: Occupant
    order: int
    bank_seconds: float
    score: int = 0
    hands: int = 0  # finished ones, so that neither figure gives an early fold away
    saved_score: int = 0  # these two run ahead of those, by the hands that are still a secret
    saved_hands: int = 0
    hands_without_big_blind: float = inf
    time_outs_in_a_row: int = 0
    deal: "Deal | None" = None  # their present hand
    unshown_folds: list["Deal"] = Factory(list)  # hands that they have left, unknown to the table
    last_fold_at: float = -inf
    has_joined: bool = True
    is_connected: bool = True
    is_sitting_out: bool = False

    @property
    def wants_hands(self) -> bool:
        return self.has_joined and self.is_connected and not self.is_sitting_out


class Ladder:
    """Whoever has too few hands to be ranked comes after everyone who has enough."""

    def __init__(self, min_hands: int) -> None:
        self._min_hands = min_hands
        self._members: SortedKeyList[Member, tuple[int, ...]] = SortedKeyList(
            key=lambda member: (*self._rank(member), member.order)
        )

    def __len__(self) -> int:
        return len(self._members)

    def __iter__(self) -> Iterator[Member]:
        return iter(self._members)

    def add(self, member: Member) -> None:
        self._members.add(member)

    def remove(self, member: Member) -> None:
        self._members.remove(member)

    def count_hand(self, member: Member, result: int) -> None:
        self._members.remove(member)
        member.score += result
        member.hands += 1
        self._members.add(member)

    def find(self, search: str) -> Sequence[Member]:
        """Those whose names hold it, in order."""
        if not search:
            return self._members
        return [member for member in self._members if search in member.occupant.name.casefold()]

    def place(self, member: Member) -> int | None:
        if member.hands < self._min_hands:
            return None
        return self._members.bisect_key_left(self._rank(member)) + 1

    def _rank(self, member: Member) -> tuple[int, int]:
        return member.hands < self._min_hands, -member.score
