"""The thread that runs read-only jobs, on a connection of its own, so that no commit waits."""

import sqlite3
import time
from collections.abc import Callable
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any

from twisted.logger import Logger
from twisted.python.failure import Failure

from merlion.store.committer import Job, Task, deliver, failure_of, is_outage, unavailable
from merlion.store.database import Connection, snapshot

# The reactor and the writer share the interpreter's lock with this thread, so it must also rest.
_CORE_SHARE = 1 / 3
_BURST_SECONDS = 0.005

_log = Logger()


class Reader:
    """Runs jobs in order, each on its own snapshot, with at most a third of a core."""

    def __init__(
        self, connect: Callable[[], Connection], call_from_thread: Callable[..., object]
    ) -> None:
        self._connect = connect
        self._call_from_thread = call_from_thread
        self._queue: SimpleQueue[Task | None] = SimpleQueue()
        self._thread: Thread | None = None
        self._db: Connection | None = None
        self._stopping = Event()

    def start(self) -> None:
        self._thread = Thread(target=self._work, name="merlion-reader", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Block until the job in hand is done. Those that still wait are refused."""
        self._stopping.set()
        self._queue.put(None)
        if self._thread:
            self._thread.join()

    def add(self, task: Task) -> None:
        self._queue.put(task)

    def _work(self) -> None:
        rested_at = time.thread_time()
        while task := self._queue.get():
            if self._stopping.is_set():
                outcome = Failure(unavailable())
            else:
                outcome = read(self._connection, task.job)
            self._call_from_thread(deliver, [(task, outcome)])
            if (used := time.thread_time() - rested_at) > _BURST_SECONDS:
                self._stopping.wait(used / _CORE_SHARE - used)
                rested_at = time.thread_time()
        if self._db:
            self._db.close()

    def _connection(self) -> Connection:
        if self._db is None:
            self._db = self._connect()
            if isinstance(self._db, sqlite3.Connection):
                self._db.execute("PRAGMA query_only = ON")
        return self._db


def read(connect: Callable[[], Connection], job: Job[Any]) -> Any:
    """Run `job` on one snapshot, and return its result or a Failure that holds a Refusal."""
    try:
        db = connect()
        with snapshot(db):
            return job(db)
    except Exception as error:
        if not is_outage(error):
            return failure_of(error)
        _log.error("The database cannot be read: {why}", why=error)
        return Failure(unavailable())
