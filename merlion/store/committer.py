"""Committing jobs in groups, and holding on to the ones that must not be lost."""

import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure

from merlion.protocol.errors import Code, Refusal
from merlion.store.database import transaction

T = TypeVar("T")
Job: TypeAlias = Callable[[sqlite3.Connection], T]

RETRY_SECONDS = 1

_log = Logger()


class Worker(Protocol):
    on_health: Callable[[bool], None]  # Told when the database fails, and when it is back.

    def run(self, job: Job[T], *, insist: bool = False) -> Deferred[T]:
        """Run `job` whole or not at all, after those before it. Fires once it is committed.

        While the database is failing, a job fails with a Refusal, unless we `insist`. It then
        waits, and keeps its place in the order.
        """


@frozen
class Task:
    job: Job[Any]
    insist: bool
    done: Deferred[Any]


class Committer:
    """While it `is_failing`, `commit` must be called every RETRY_SECONDS, with tasks or without."""

    def __init__(self) -> None:
        self.is_failing = False
        self._held: list[Task] = []

    def commit(
        self, connect: Callable[[], sqlite3.Connection], tasks: Sequence[Task]
    ) -> list[tuple[Task, Any]]:
        """The tasks that are settled, each with its result or Failure. One commit serves all."""
        group = [*self._held, *tasks]
        try:
            db = connect()
            with transaction(db):
                settled = [(task, _attempt(db, task.job)) for task in group]
                if self.is_failing:
                    _prove_writable(db)
        except sqlite3.Error as error:
            if not self.is_failing:
                _log.error("The database has failed, and play waits for it: {why}", why=error)
            self.is_failing, self._held = True, [task for task in group if task.insist]
            return [(task, Failure(unavailable())) for task in group if not task.insist]
        if self.is_failing:
            _log.warn("The database is back")
        self.is_failing, self._held = False, []
        return settled


def deliver(settled: Sequence[tuple[Task, Any]]) -> None:
    for task, outcome in settled:
        if isinstance(outcome, Failure):
            task.done.errback(outcome)
        else:
            task.done.callback(outcome)


def unavailable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "The room cannot reach its records. Try again shortly.")


def _attempt(db: sqlite3.Connection, job: Job[Any]) -> Any:
    """A fault of the job's own fails it alone. One of the disk's fails the group."""
    db.execute("SAVEPOINT job")
    try:
        outcome = job(db)
    except Exception as error:
        if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
            raise
        if not isinstance(error, Refusal):
            _log.failure("A database job failed")
        outcome = Failure(error if isinstance(error, Refusal) else unavailable())
        db.execute("ROLLBACK TO job")
    db.execute("RELEASE job")
    return outcome


def _prove_writable(db: sqlite3.Connection) -> None:
    """A group that only reads would commit on a full disk too."""
    db.execute(
        "INSERT INTO serials VALUES ('outage', 1) "
        "ON CONFLICT (name) DO UPDATE SET reserved = reserved + 1"
    )
