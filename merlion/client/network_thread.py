"""The thread that minds the connection, so that a slow decision never stalls it."""

import logging
import random
import time
from collections import deque
from queue import SimpleQueue
from threading import Event, Lock, Thread

from merlion.client.agent import Agent
from merlion.client.bot import Outcome
from merlion.client.connection import ClientError, RoomConnection
from merlion.client.tables import OpenTurn
from merlion.protocol.tracker import Payload

_TICK_SECONDS = 0.05
_FIRST_WAIT, _LONGEST_WAIT = 0.1, 5
_FAREWELL_SECONDS = 2

_log = logging.getLogger("merlion.client")


class NetworkThread:
    """`news` ends with None, or with the exception that stopped play."""

    def __init__(self, host: str, port: int, reconnect_seconds: float) -> None:
        self.news: SimpleQueue[OpenTurn | Outcome | Exception | None] = SimpleQueue()
        self._host, self._port = host, port
        self._reconnect_seconds = reconnect_seconds
        self._link: RoomConnection | None = None
        self._unsent: deque[Payload] = deque()
        self._flushing = Lock()
        self._stopping = Event()
        self._thread: Thread | None = None

    def start(self, agent: Agent) -> None:
        self._thread = Thread(target=self._run, args=[agent], name="merlion-client", daemon=True)
        self._thread.start()

    def send(self, command: Payload) -> None:
        """With no link it is dropped: a turn that is still open is asked again on resuming."""
        if link := self._link:
            link.send(command)

    def send_soon(self, command: Payload) -> None:
        """With the next `flush`, or within a tick: many tables' answers then cost one write."""
        self._unsent.append(command)

    def flush(self) -> None:
        with self._flushing:
            commands = [self._unsent.popleft() for _ in range(len(self._unsent))]
            if commands and (link := self._link):
                link.send(*commands)

    def stop(self) -> None:
        """Quitting frees a cash seat at once, where a dropped link would hold it."""
        self._stopping.set()
        self.flush()
        self.send({"cmd": "quit"})
        if self._thread:
            self._thread.join(_FAREWELL_SECONDS)
        if link := self._link:
            link.interrupt()

    def _run(self, agent: Agent) -> None:
        try:
            self._stay_connected(agent)
        except Exception as error:
            self.news.put(error)

    def _stay_connected(self, agent: Agent) -> None:
        wait, give_up_at = _FIRST_WAIT, None
        while not self._stopping.is_set():
            sign_ins = agent.sign_ins
            try:
                self._converse(agent)
            except OSError as error:
                if agent.sign_ins > sign_ins or give_up_at is None:
                    wait, give_up_at = _FIRST_WAIT, time.monotonic() + self._reconnect_seconds
                problem = f"No connection to {self._host}:{self._port}: {error.strerror or error}"
                if agent.is_match or not agent.token or time.monotonic() >= give_up_at:
                    raise ClientError(problem) from error
                if not self._stopping.is_set():
                    _log.warning("%s. Trying again.", problem)
            # At random, so that a room that restarts is not met by all its bots at once.
            self._stopping.wait(wait * random.uniform(0.5, 1))
            wait = min(2 * wait, _LONGEST_WAIT)

    def _converse(self, agent: Agent) -> None:
        link = self._link = RoomConnection(self._host, self._port)
        try:
            while True:
                for channel, message in link.read(_TICK_SECONDS):
                    if news := agent.receive(channel, message):
                        self.news.put(news)
                    if agent.is_finished:
                        self.news.put(None)
                self.flush()
                agent.retry_what_is_due()
        finally:
            self._link = None
            link.close()
