"""Everyone who has entered a run, in the order of the standings."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from operator import attrgetter
from typing import TYPE_CHECKING

from attrs import define
from sortedcontainers import SortedKeyList

from merlion.games.seat import Seat
from merlion.games.tournament.payouts import places_paid, prizes, shares_by_chips
from merlion.games.tournament.settings import TournamentSettings

if TYPE_CHECKING:
    from merlion.games.tournament.hall_table import HallTable

_IN, _OUT = 0, 1


@define(eq=False)
class Entrant:
    """One row of the standings. The `seat` goes with them from table to table, clocks and all."""

    seat: Seat
    order: int
    entries: int = 0
    stack: int = 0  # as of their last finished hand
    rank: tuple[int, int, int] = (_OUT, 0, 0)  # the lower the better; equal ranks share a place
    table: "HallTable | None" = None
    waiting_since: float | None = None  # in seconds of play: from an entry or a move, to cards

    @property
    def name(self) -> str:
        return self.seat.occupant.name

    @property
    def player(self) -> int | None:
        return self.seat.occupant.player

    @property
    def is_in(self) -> bool:
        return self.rank[0] == _IN

    @property
    def exit(self) -> tuple[int, int] | None:
        """The number of the moment at which they went out, and the stack that ranks them in it."""
        return None if self.is_in else (-self.rank[1], -self.rank[2])


class Field:
    """Kept sorted as it changes, so that no hand and no page of standings scans the field."""

    def __init__(self, settings: TournamentSettings) -> None:
        self.people: dict[int, Entrant] = {}
        self.by_name: dict[str, Entrant] = {}  # by the name with its case folded
        self.left = 0
        self.entries = 0
        self.chips = 0
        self._settings = settings
        self._ranking: SortedKeyList[Entrant, tuple[int, ...]] = SortedKeyList(
            key=lambda entrant: (*entrant.rank, entrant.order)
        )
        self._orders = count()
        self._last_exit = 0

    def __len__(self) -> int:
        return len(self._ranking)

    def __iter__(self) -> Iterator[Entrant]:
        return iter(self._ranking)

    @property
    def pool(self) -> int:
        return self.entries * self._settings.entry

    @property
    def places_paid(self) -> int:
        return places_paid(len(self), self._settings.paid_percent)

    @property
    def prizes(self) -> tuple[int, ...]:
        return prizes(self.pool, self.places_paid, self._settings.entry)

    def enter(self, seat: Seat) -> Entrant:
        """A first entry, or another on the same row."""
        entrant = self.by_name.get(seat.occupant.name.casefold())
        if entrant is None:
            entrant = self.by_name[seat.occupant.name.casefold()] = Entrant(
                seat, next(self._orders)
            )
            self._ranking.add(entrant)
            if entrant.player is not None:
                self.people[entrant.player] = entrant
        entrant.seat = seat
        entrant.entries += 1
        self.entries += 1
        self.left += 1
        self.update(entrant)
        return entrant

    def restore(self, seat: Seat, entries: int, out: tuple[int, int] | None) -> Entrant:
        entrant = self.enter(seat)
        entrant.entries, self.entries = entries, self.entries + entries - 1
        if out:
            self._rerank(entrant, 0, (_OUT, -out[0], -out[1]))
            self._last_exit, self.left = max(self._last_exit, out[0]), self.left - 1
        else:
            self._rerank(entrant, seat.stack, (_IN, -seat.stack, 0))
        return entrant

    def unregister(self, player: int) -> None:
        """Before the start, as if they had never entered."""
        entrant = self.people.pop(player)
        del self.by_name[entrant.name.casefold()]
        self._ranking.remove(entrant)
        self.entries -= 1
        self.left -= 1
        self.chips -= entrant.stack

    def update(self, entrant: Entrant) -> None:
        """Take up the stack in their seat."""
        if entrant.seat.stack != entrant.stack:
            self._rerank(entrant, entrant.seat.stack, (_IN, -entrant.seat.stack, 0))

    def put_out(self, together: Iterable[tuple[Entrant, int]]) -> None:
        """Players who go at one moment, each with the stack that ranks them among the others."""
        moment = self._last_exit = self._last_exit + 1
        for entrant, stack in together:
            self._rerank(entrant, 0, (_OUT, -moment, -stack))
            self.left -= 1

    def page(self, offset: int, limit: int) -> list[Entrant]:
        return list(self._ranking.islice(min(offset, len(self)), min(offset + limit, len(self))))

    def find(self, search: str) -> Sequence[Entrant]:
        """Those whose names hold it, in order."""
        if not search:
            return self._ranking
        found = (entrant for name, entrant in self.by_name.items() if search in name)
        return sorted(found, key=attrgetter("rank", "order"))

    def place(self, entrant: Entrant) -> int:
        return self._ranking.bisect_key_left(entrant.rank) + 1

    def prize(self, entrant: Entrant) -> int:
        """For their place as it stands. Those who share a place split the prizes that it spans."""
        first = self.place(entrant) - 1
        if first >= self.places_paid:
            return 0
        end = self._ranking.bisect_key_left((*entrant.rank, sys.maxsize))
        each, odd_chips = divmod(sum(self.prizes[first:end]), end - first)
        return each + (self._ranking.index(entrant) - first < odd_chips)

    def shares_by_chips(self) -> dict[Entrant, int]:
        """Share among those still in what their places would pay, in proportion to their chips."""
        left = self.page(0, self.left)
        shares = shares_by_chips(sum(self.prizes[: self.left]), [e.stack for e in left])
        return dict(zip(left, shares, strict=True))

    def _rerank(self, entrant: Entrant, stack: int, rank: tuple[int, int, int]) -> None:
        self._ranking.remove(entrant)
        self.chips += stack - entrant.stack
        entrant.stack, entrant.rank = stack, rank
        self._ranking.add(entrant)
