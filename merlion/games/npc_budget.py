"""The NPCs of several games share a budget of processor time."""

from collections import deque
from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from merlion.timer import Timer

# They may run this far ahead of the budget, so that a few moves at once are not delayed.
_SECONDS_AHEAD = 0.25


class NpcBudget:
    """This runs NPCs' moves, and delays them once they take more than `cores`, unless that is 0.

    The games take turns, so a small one does not wait behind all the tables of a large one.
    """

    def __init__(self, clock: IReactorTime, cpu_seconds: Callable[[], float]) -> None:
        self.cores = 0.0
        self._clock = clock
        self._cpu_seconds = cpu_seconds
        self._waiting: dict[str, deque[Callable[[], None]]] = {}
        self._spent_until = 0.0
        self._next_move = Timer(clock)

    def run(self, game: str, move: Callable[[], None]) -> None:
        self._waiting.setdefault(game, deque()).append(move)
        if not self._next_move.is_running:
            self._run_what_is_affordable()

    def _run_what_is_affordable(self) -> None:
        while self._waiting:
            now = self._clock.seconds()
            if (wait := self._spent_until - _SECONDS_AHEAD - now) > 0:
                # A whole millisecond at least, or rounding could leave the wait never quite over.
                self._next_move.start(max(wait, 0.001), self._run_what_is_affordable)
                return
            before = self._cpu_seconds()
            self._take_next_move()()
            if self.cores:
                cost = (self._cpu_seconds() - before) / self.cores
                self._spent_until = max(self._spent_until, now) + cost

    def _take_next_move(self) -> Callable[[], None]:
        game = next(iter(self._waiting))
        moves = self._waiting.pop(game)
        if len(moves) > 1:
            self._waiting[game] = moves
        return moves.popleft()
