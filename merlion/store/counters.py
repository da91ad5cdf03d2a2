"""Counters give ids and run numbers that are never used twice, even across restarts.

They are stored in the table `serials`.
"""

from collections import deque
from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from merlion.store.database import Connection

BLOCK_SIZE = 100_000


def reserve(db: Connection, name: str, size: int = BLOCK_SIZE) -> range:
    (last,) = db.execute(
        "INSERT INTO serials (name, reserved) VALUES (?, ?) "
        "ON CONFLICT (name) DO UPDATE SET reserved = serials.reserved + excluded.reserved "
        "RETURNING reserved",
        (name, size),
    ).fetchone()
    return range(last - size + 1, last + 1)


def raise_to(db: Connection, name: str, number: int) -> None:
    db.execute(
        "INSERT INTO serials (name, reserved) VALUES (?, ?) "
        "ON CONFLICT (name) DO UPDATE SET reserved = excluded.reserved "
        "WHERE serials.reserved < excluded.reserved",
        (name, number),
    )


def named(db: Connection, prefix: str, only: str | None) -> dict[str, int]:
    """Return the counters that have the prefix, by the rest of their names."""
    query = "SELECT name, reserved FROM serials WHERE name LIKE ?"
    rows = db.execute(query, (prefix + (only or "%"),))
    return {name.removeprefix(prefix): number for name, number in rows}


class IdAllocator:
    """This counts through a reserved block of ids, and reserves the next when half is gone."""

    def __init__(self, name: str, first_block: range, run: Callable[..., Deferred[range]]) -> None:
        self._name = name
        self._run = run
        self._size = len(first_block)
        self._blocks = deque([first_block])
        self._is_reserving = False

    def __call__(self) -> int:
        if sum(map(len, self._blocks)) <= self._size // 2 and not self._is_reserving:
            self._is_reserving = True
            self._run(lambda db: reserve(db, self._name, self._size)).addBoth(self._reserved)
        if not self._blocks:
            raise RuntimeError(f"the database has not reserved any more {self._name} numbers")
        block = self._blocks.popleft()
        if len(block) > 1:
            self._blocks.appendleft(block[1:])
        return block[0]

    def _reserved(self, outcome: range | Failure) -> None:
        self._is_reserving = False
        if isinstance(outcome, range):
            self._blocks.append(outcome)
