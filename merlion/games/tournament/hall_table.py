"""One of a run's tables, with who is at it."""

from random import Random
from typing import TYPE_CHECKING

from merlion.games.table import Table
from merlion.games.tournament.balancing.seating import Sitter, TableView
from merlion.poker import Positions
from merlion.poker.positions import next_positions, positions_for
from merlion.timer import Timer

if TYPE_CHECKING:
    from merlion.games.tournament.field import Entrant


class HallTable:
    """A new table is `held_for` the hands that its first players are still in."""

    def __init__(self, number: int, table: Table) -> None:
        self.number = number
        self.table = table
        self.entrants: dict[int, Entrant] = {}
        self.positions: Positions | None = None
        self.held_for: set[HallTable] = set()
        self.next_hand = Timer(table.surroundings.clock)
        self.view = TableView(number, {})

    @property
    def id(self) -> str:
        return self.table.address["table"]

    @property
    def can_deal(self) -> bool:
        is_free = not self.held_for and self.table.dealer is None
        are_all_in_play = all(entrant.is_in and entrant.stack for entrant in self.entrants.values())
        return len(self.entrants) > 1 and is_free and are_all_in_play

    def add(self, entrant: "Entrant", seat: int) -> None:
        """The table is not told."""
        entrant.table, entrant.seat.number = self, seat
        self.table.place(entrant.seat)
        self.entrants[seat] = entrant
        self.refresh_view()

    def remove(self, entrant: "Entrant") -> None:
        self.table.stand(entrant.seat)
        del self.entrants[entrant.seat.number]
        entrant.table = None
        self.refresh_view()

    def move_the_button(self, rng: Random) -> tuple[Positions, set[int]]:
        """The next hand's positions, and the seats dealt in."""
        seats = set(self.entrants)
        if self.positions is None:
            self.positions = positions_for(rng.choice(sorted(seats)), seats)
        else:
            self.positions, seats = next_positions(self.positions, seats)
        return self.positions, seats

    def refresh_view(self) -> None:
        """Done as the table changes, or a pass would stop to rebuild the whole hall."""
        sitters = {
            seat: Sitter(e.name, e.stack, e.waiting_since)
            for seat, e in sorted(self.entrants.items())
        }
        self.view = TableView(self.number, sitters, self.positions, self.table.dealer is not None)
