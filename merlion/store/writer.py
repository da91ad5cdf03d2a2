"""The one thread that touches the database while the room is open."""

import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, Protocol, TypeAlias, TypeVar

from twisted.internet.defer import Deferred, fail
from twisted.logger import Logger
from twisted.python.failure import Failure

from merlion.protocol.errors import Code, Refusal
from merlion.store.database import connect, transaction

T = TypeVar("T")
Job: TypeAlias = Callable[[sqlite3.Connection], T]

_log = Logger()


class Worker(Protocol):
    def run(self, job: Job[T]) -> Deferred[T]:
        """Run `job` whole or not at all, after those before it. Fires once it is committed."""


def commit_group(db: sqlite3.Connection, jobs: Sequence[Job[Any]]) -> list[Any]:
    """Each job's result, or its Failure. One commit serves them all."""
    try:
        with transaction(db):
            return [_attempt(db, job) for job in jobs]
    except sqlite3.Error:
        _log.failure("The database could not commit")
        return [Failure(_unavailable()) for _ in jobs]


def _attempt(db: sqlite3.Connection, job: Job[Any]) -> Any:
    db.execute("SAVEPOINT job")
    try:
        outcome = job(db)
    except Exception as error:
        if not isinstance(error, Refusal):
            _log.failure("A database job failed")
        outcome = Failure(error if isinstance(error, Refusal) else _unavailable())
        db.execute("ROLLBACK TO job")
    db.execute("RELEASE job")
    return outcome


def _unavailable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "The room cannot reach its records. Try again shortly.")


class Writer:
    """Jobs that arrive during one commit share the next, so the reactor never waits for a disk."""

    def __init__(self, path: Path, call_from_thread: Callable[..., object]) -> None:
        self._path = path
        self._call_from_thread = call_from_thread
        self._queue: SimpleQueue[tuple[Job[Any], Deferred[Any]] | None] = SimpleQueue()
        self._thread: Thread | None = None
        self._is_stopped = False

    def start(self) -> None:
        self._thread = Thread(target=self._work, name="merlion-writer", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Blocks until every job already accepted is committed."""
        self._is_stopped = True
        self._queue.put(None)
        if self._thread:
            self._thread.join()

    def run(self, job: Job[T]) -> Deferred[T]:
        if self._is_stopped:
            return fail(_unavailable())
        done: Deferred[T] = Deferred()
        self._queue.put((job, done))
        return done

    def _work(self) -> None:
        db = connect(self._path)
        while True:
            group = [self._queue.get()]
            while not self._queue.empty():
                group.append(self._queue.get())
            accepted = [item for item in group if item is not None]
            outcomes = commit_group(db, [job for job, _ in accepted])
            self._call_from_thread(deliver, [done for _, done in accepted], outcomes)
            if len(accepted) < len(group):
                db.close()
                return


def deliver(waiting: Sequence[Deferred[Any]], outcomes: Sequence[Any]) -> None:
    for done, outcome in zip(waiting, outcomes, strict=True):
        if isinstance(outcome, Failure):
            done.errback(outcome)
        else:
            done.callback(outcome)
