"""This is the one thread that writes to the database while the room is open."""

from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from twisted.internet.defer import Deferred, fail

from merlion.store.committer import RETRY_SECONDS, Committer, Job, T, Task, deliver, unavailable
from merlion.store.database import Connection, on_demand
from merlion.store.reader import Reader


class Writer:
    """This commits jobs in order. Those that arrive during one commit share the next.

    A read-only job is passed to the Reader once the jobs before it are committed.
    """

    def __init__(
        self, connect: Callable[[], Connection], call_from_thread: Callable[..., object]
    ) -> None:
        self.on_health: Callable[[bool], None] = lambda is_healthy: None
        self._connect = connect
        self._call_from_thread = call_from_thread
        self._queue: SimpleQueue[Task | None] = SimpleQueue()
        self._reader = Reader(connect, call_from_thread)
        self._thread: Thread | None = None
        self._is_stopped = False

    def start(self) -> None:
        self._thread = Thread(target=self._work, name="merlion-writer", daemon=True)
        self._thread.start()
        self._reader.start()

    def stop(self) -> None:
        """Block until every job already accepted is committed, or has had one last try."""
        self._is_stopped = True
        self._queue.put(None)
        if self._thread:
            self._thread.join()
        self._reader.stop()

    def run(self, job: Job[T], *, must_commit: bool = False, **options: Any) -> Deferred[T]:
        done: Deferred[T] = Deferred()
        if not self._is_stopped:
            self._queue.put(Task(job, must_commit, done, **options))
        return fail(unavailable()) if self._is_stopped and not must_commit else done

    def _work(self) -> None:
        committer, is_last = Committer(), False
        with on_demand(self._connect) as connection:
            while not is_last:
                was_failing = committer.is_failing
                group = self._next_group(RETRY_SECONDS if was_failing else None)
                tasks, is_last = list(filter(None, group)), None in group
                outcomes, reads = committer.commit_before_reads(connection, tasks)
                if committer.is_failing != was_failing:
                    self._call_from_thread(self.on_health, was_failing)
                self._call_from_thread(deliver, outcomes)
                for task in reads:
                    self._reader.add(task)

    def _next_group(self, seconds: float | None) -> list[Task | None]:
        group = []
        with suppress(Empty):
            group.append(self._queue.get(timeout=seconds))
            while True:
                group.append(self._queue.get_nowait())
        return group
