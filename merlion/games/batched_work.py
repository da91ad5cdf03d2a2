"""Work that grows with the field is spread over turns of the reactor, so that play goes on."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from twisted.internet.interfaces import IReactorTime

from merlion.timer import Timer

T = TypeVar("T")

PLAYERS_PER_TURN = 40

# Long work rests between turns, to leave time for the store's thread and for slow links.
_TURNS_WITHOUT_REST = 10
_REST_SECONDS = 0.002
_NO_MORE = object()


class BatchedWork:
    """This does jobs in the order given, a batch at a time, starting before the call returns.

    Twisted's Cooperator would interleave the jobs, and start none until the reactor's next turn.
    """

    def __init__(self, clock: IReactorTime) -> None:
        self._queue: deque[tuple[Iterator[Any], Callable[[Any], object], int]] = deque()
        self._served = 0  # players, in this turn
        self._turns_behind = 0
        self._is_working = False
        self._next_turn = Timer(clock)

    def __bool__(self) -> bool:
        return bool(self._queue)

    def for_each(self, items: Iterable[T], work: Callable[[T], object], players: int = 1) -> None:
        """Queue `work` for each item, counting each as that many `players` toward a batch."""
        self._queue.append((iter(items), work, players))
        self._work()

    def then(self, work: Callable[[], object]) -> None:
        self.for_each([None], lambda _: work(), players=0)

    def stop(self) -> None:
        """Forget the jobs that are not yet done. New ones may still be given."""
        self._queue.clear()
        self._next_turn.cancel()
        self._served = 0

    def _work(self) -> None:
        if self._is_working:
            return
        self._is_working = True
        try:
            while self._queue:
                items, work, players = self._queue[0]
                if players and self._served >= PLAYERS_PER_TURN:
                    break
                if (item := next(items, _NO_MORE)) is _NO_MORE:
                    self._queue.popleft()
                else:
                    self._served += players
                    work(item)
        finally:  # A fault in one job must not strand the rest.
            self._is_working = False
            if (self._served or self._queue) and not self._next_turn.is_running:
                self._turns_behind = self._turns_behind + 1 if self._queue else 0
                rest = _REST_SECONDS if self._turns_behind > _TURNS_WITHOUT_REST else 0
                self._next_turn.start(rest, self._begin_turn)

    def _begin_turn(self) -> None:
        self._served = 0
        self._work()
