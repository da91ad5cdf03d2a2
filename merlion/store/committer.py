"""Committing jobs in groups, and holding on to the ones that must not be lost."""

import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure

from merlion.protocol.errors import Code, Refusal
from merlion.store.database import Connection, InDoubt, Outage, SharedDatabase, transaction

T = TypeVar("T")
Job: TypeAlias = Callable[[Connection], T]

RETRY_SECONDS = 1

_log = Logger()


class Worker(Protocol):
    on_health: Callable[[bool], None]  # Told when the database fails, and when it is back.

    def run(self, job: Job[T], *, insist: bool = False, **options: Any) -> Deferred[T]:
        """Run `job` whole or not at all, after those before it. Fires once it is committed.

        While the database is failing, a job fails with a Refusal, unless we `insist`. It then
        waits, and keeps its place in the order. The `options` are a Task's.
        """


class Fenced(Refusal):
    """A job's guard has refused it."""

    def __init__(self) -> None:
        super().__init__(Code.UNAVAILABLE, "That game has just moved. Try again.")


@frozen
class Task:
    """A job that touches only its own game's rows need not be `is_exclusive`.

    It is not run unless its `guard` passes, in the same transaction. One that `is_read_only` needs
    no guard and cannot `insist`. It sees every earlier job's work, and delays no later one.
    """

    job: Job[Any]
    insist: bool
    done: Deferred[Any]
    is_exclusive: bool = True
    guard: Job[bool] | None = None
    is_read_only: bool = False


Settled: TypeAlias = list[tuple[Task, Any]]


class Committer:
    """While it `is_failing`, `commit` must be called every RETRY_SECONDS, with tasks or without."""

    def __init__(self) -> None:
        self.is_failing = False
        self._held: list[Task] = []
        self._in_doubt: Settled = []

    def commit(self, connect: Callable[[], Connection], tasks: Sequence[Task]) -> Settled:
        """The tasks that are settled, each with its result or Failure. One commit serves all."""
        self._held += tasks
        settled: Settled = []
        try:
            db = connect()
            settled += self._settle_the_doubt(db)
            settled += self._commit_the_held(db)
        except (sqlite3.Error, Outage) as error:
            if not self.is_failing:
                _log.error("The database has failed, and play waits for it: {why}", why=error)
            settled += [(task, Failure(unavailable())) for task in self._held if not task.insist]
            self.is_failing, self._held = True, [task for task in self._held if task.insist]
        else:
            if self.is_failing:
                _log.warn("The database is back")
            self.is_failing = False
        return settled

    def commit_before_reads(
        self, connect: Callable[[], Connection], tasks: Sequence[Task]
    ) -> tuple[Settled, list[Task]]:
        """Commit the tasks that write. Return those settled, and the reads that may now be run."""
        reads = [task for task in tasks if task.is_read_only]
        writes = [task for task in tasks if not task.is_read_only]
        settled = self.commit(connect, writes) if writes or self.is_failing else []
        if self.is_failing:
            return settled + [(task, Failure(unavailable())) for task in reads], []
        return settled, reads

    def _commit_the_held(self, db: Connection) -> Settled:
        group, settled = self._held, []
        try:
            with transaction(db, is_exclusive=any(task.is_exclusive for task in group)):
                guards = {task.guard for task in group}
                passed = {guard for guard in guards if guard is None or guard(db)}
                settled = [
                    (task, _attempt(db, task.job) if task.guard in passed else Failure(Fenced()))
                    for task in group
                ]
                if self.is_failing:
                    _prove_writable(db)
        except InDoubt:
            # To run them again could pay twice, and to refuse them could lose a buy-in.
            self._in_doubt, self._held = settled, []
            raise
        self._held = []
        return settled

    def _settle_the_doubt(self, db: Connection) -> Settled:
        if not self._in_doubt:
            return []
        was_committed = isinstance(db, SharedDatabase) and db.was_committed()
        settled, self._in_doubt = self._in_doubt, []
        if not was_committed:
            self._held[:0] = [task for task, _ in settled]
        return settled if was_committed else []


def deliver(settled: Sequence[tuple[Task, Any]]) -> None:
    for task, outcome in settled:
        if isinstance(outcome, Failure):
            task.done.errback(outcome)
        else:
            task.done.callback(outcome)


def unavailable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "The room cannot reach its records. Try again shortly.")


def is_outage(error: Exception) -> bool:
    """True if the database itself has failed, and not just one job."""
    return type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError, Outage)


def failure_of(error: Exception) -> Failure:
    """Turn the error being handled into a job's outcome. Any but a Refusal is logged."""
    if isinstance(error, Refusal):
        return Failure(error)
    _log.failure("A database job failed")
    return Failure(unavailable())


def _attempt(db: Connection, job: Job[Any]) -> Any:
    """A fault of the job's own fails it alone. One of the disk's fails the group."""
    db.execute("SAVEPOINT job")
    try:
        outcome = job(db)
    except Exception as error:
        if is_outage(error):
            raise
        outcome = failure_of(error)
        db.execute("ROLLBACK TO job")
    db.execute("RELEASE job")
    return outcome


def _prove_writable(db: Connection) -> None:
    """A group that only reads would commit on a full disk too."""
    db.execute(
        "INSERT INTO serials (name, reserved) VALUES ('outage', 1) "
        "ON CONFLICT (name) DO UPDATE SET reserved = serials.reserved + 1"
    )
