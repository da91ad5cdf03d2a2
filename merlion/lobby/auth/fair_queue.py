"""Password hashing waits here, in a bounded queue in which addresses take turns."""

from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeVar

from twisted.internet.defer import Deferred

from merlion.protocol.errors import Code, Refusal

T = TypeVar("T")


class FairQueue:
    """This is a semaphore with `at_once` slots. Addresses take turns, and hold one at most."""

    def __init__(self, at_once: int, most_waiting: int) -> None:
        self._at_once = at_once
        self._most_waiting = most_waiting
        self._running: set[str] = set()
        self._waiting: dict[str, deque[Deferred[None]]] = {}  # in the order of their turns
        self._count = 0
        self._is_starting = False

    async def run(self, address: str, work: Callable[[], Awaitable[T]]) -> T:
        """Do the work when the address's turn comes, and return its result."""
        await self._acquire(address)
        try:
            return await work()
        finally:
            self._release(address)

    def _acquire(self, address: str) -> Deferred[None]:
        """Wait for a slot. If too many wait, the address with the most has its newest refused."""
        turn: Deferred[None] = Deferred()
        self._waiting.setdefault(address, deque()).append(turn)
        self._count += 1
        self._start_next()
        if self._count > self._most_waiting:
            greediest = max(reversed(self._waiting), key=lambda key: len(self._waiting[key]))
            refused = self._waiting[greediest].pop()
            self._note_removal(greediest)
            refused.errback(Refusal(Code.UNAVAILABLE, "The room is busy. Try again in a moment."))
        return turn

    def _release(self, address: str) -> None:
        self._running.remove(address)
        if address in self._waiting:
            self._waiting[address] = self._waiting.pop(address)  # To the back.
        self._start_next()

    def _start_next(self) -> None:
        if self._is_starting:  # Work that ends at once must not recurse through the whole queue.
            return
        self._is_starting = True
        while len(self._running) < self._at_once:
            address = next((key for key in self._waiting if key not in self._running), None)
            if address is None:
                break
            turn = self._waiting[address].popleft()
            self._note_removal(address)
            self._running.add(address)
            turn.callback(None)
        self._is_starting = False

    def _note_removal(self, address: str) -> None:
        self._count -= 1
        if not self._waiting[address]:
            del self._waiting[address]
