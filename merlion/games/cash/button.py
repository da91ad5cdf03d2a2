"""The button and the blinds move round a cash table here."""

from collections.abc import Set
from random import Random

from attrs import evolve

from merlion.poker import Positions
from merlion.poker.positions import clockwise_from, is_between, next_positions, positions_for


class ButtonRotation:
    """This decides each hand's positions, who is dealt in, and who must wait for the big blind."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._last: Positions | None = None
        self._awaiting_big_blind: set[int] = set()
        self._never_posted: set[int] = set()
        self._names: dict[int, str] = {}
        self._last_poster: str | None = None

    def arrive(self, seat: int, name: str, *, owes_big_blind: bool) -> None:
        self._names[seat] = name
        self._never_posted.add(seat)
        if owes_big_blind:
            self._awaiting_big_blind.add(seat)

    def depart(self, seat: int) -> bool:
        """Empty a seat, and return whether its player owes a big blind if they come back."""
        owes = seat in self._awaiting_big_blind or seat in self._never_posted
        self._awaiting_big_blind.discard(seat)
        self._never_posted.discard(seat)
        return owes

    def resume_after(self, last: Positions) -> None:
        self._last = last

    def is_awaiting_big_blind(self, seat: int) -> bool:
        return seat in self._awaiting_big_blind

    def is_behind_the_button(self, seat: int) -> bool:
        """True when a newcomer there would miss the next hand."""
        last = self._last
        return last is not None and is_between(last.small_blind, seat, last.big_blind)

    def stay(self, willing: Set[int]) -> tuple[Positions, set[int]]:
        """Return the same for a hand with no blinds, which moves nothing and leaves nobody out."""
        self._last = self._last or self._random_positions(willing)
        return self._last, set(willing)

    def next_big_blind(self, willing: Set[int]) -> int:
        """Return the seat that `advance` would give the big blind."""
        self._last = self._last or self._random_positions(willing)
        return clockwise_from(self._past_last_poster(self._last, willing).big_blind, willing)[0]

    def advance(self, willing: Set[int], absent: Set[int]) -> tuple[Positions, set[int]]:
        """Move on to the next hand, given two or more `willing` seats."""
        last = self._past_last_poster(self._last or self._random_positions(willing), willing)
        awaiting = self._awaiting_big_blind
        positions, dealt = next_positions(last, willing - awaiting, willing & awaiting)
        if self._last:
            awaiting |= {s for s in absent if is_between(last.big_blind, s, positions.big_blind)}
        awaiting -= dealt
        self._never_posted.discard(positions.big_blind)
        self._last, self._last_poster = positions, self._names[positions.big_blind]
        return positions, dealt

    def _random_positions(self, willing: Set[int]) -> Positions:
        return positions_for(self._rng.choice(sorted(willing)), willing)

    def _past_last_poster(self, last: Positions, willing: Set[int]) -> Positions:
        """Skip someone who has left and come back to the next seat, or they would post twice."""
        due = clockwise_from(last.big_blind, willing)[0]
        return evolve(last, big_blind=due) if self._names[due] == self._last_poster else last
