"""The NPCs of several games share a budget of processor time."""

from collections import deque
from collections.abc import Callable

from merlion.clock import Clock
from merlion.timer import Timer

# They may run this far ahead of the budget, so that a few moves at once are not delayed.
_SECONDS_AHEAD = 0.25
_ROUNDING_SECONDS = 0.001


class NpcBudget:
    """This runs NPCs' moves, and delays them once they take more than `cores`, unless that is 0.

    The games take turns, so a small one does not wait behind all the tables of a large one.
    """

    def __init__(self, clock: Clock) -> None:
        self.cores = 0.0
        self._clock = clock
        self._waiting: dict[str, deque[Callable[[], None]]] = {}
        self._spent_until = 0.0
        self._next_move = Timer(clock)

    def run(self, game: str, move: Callable[[], None]) -> None:
        self._waiting.setdefault(game, deque()).append(move)
        if not self._next_move.is_running:
            self._run_next_move()

    def _run_next_move(self) -> None:
        """Run one move at most, so that everyone else has a turn of the reactor before the next."""
        now = self._clock.seconds()
        if self._spent_until - _SECONDS_AHEAD <= now + _ROUNDING_SECONDS:
            before = self._clock.cpu_seconds()
            self._take_next_move()()
            if self.cores:
                cost = (self._clock.cpu_seconds() - before) / self.cores
                self._spent_until = max(self._spent_until, now) + cost
        if self._waiting:
            wait = max(0, self._spent_until - _SECONDS_AHEAD - self._clock.seconds())
            self._next_move.start(wait, self._run_next_move)

    def _take_next_move(self) -> Callable[[], None]:
        game = next(iter(self._waiting))
        moves = self._waiting.pop(game)
        if len(moves) > 1:
            self._waiting[game] = moves
        return moves.popleft()
