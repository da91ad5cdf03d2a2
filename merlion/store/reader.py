"""This thread runs read-only jobs on a connection of its own, so that no commit waits."""

import sqlite3
import time
from collections.abc import Callable
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any

from attrs import Factory, define
from twisted.logger import Logger
from twisted.python.failure import Failure

from merlion.store.committer import Job, Task, deliver, failure_of, is_outage, unavailable
from merlion.store.database import Connection, on_demand, snapshot

# The reactor and the writer share the interpreter's lock with this thread, so it must also rest.
_CORE_SHARE = 1 / 3
_BURST_SECONDS = 0.005

_log = Logger()


@define
class Reader:
    """This runs jobs in order, each on its own snapshot, with at most a third of a core."""

    _connect: Callable[[], Connection]
    _call_from_thread: Callable[..., object]
    _queue: SimpleQueue[Task | None] = Factory(SimpleQueue)
    _thread: Thread | None = None
    _stopping: Event = Factory(Event)

    def start(self) -> None:
        self._thread = Thread(target=self._work, name="merlion-reader", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Block until the running job is done. Those that still wait are refused."""
        self._stopping.set()
        self._queue.put(None)
        if self._thread:
            self._thread.join()

    def add(self, task: Task) -> None:
        self._queue.put(task)

    def _work(self) -> None:
        rested_at = time.thread_time()
        with on_demand(self._connect_read_only) as connection:
            while task := self._queue.get():
                is_refused = self._stopping.is_set()
                outcome = Failure(unavailable()) if is_refused else read(connection, task.job)
                self._call_from_thread(deliver, [(task, outcome)])
                if (used := time.thread_time() - rested_at) > _BURST_SECONDS:
                    self._stopping.wait(used / _CORE_SHARE - used)
                    rested_at = time.thread_time()

    def _connect_read_only(self) -> Connection:
        db = self._connect()
        if isinstance(db, sqlite3.Connection):
            db.execute("PRAGMA query_only = ON")
        return db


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
