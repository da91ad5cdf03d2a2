"""The whole server on a fake clock, with an in-memory database and in-memory sockets."""

import json
import sqlite3
import tomllib
from random import Random

from argon2 import PasswordHasher
from twisted.internet.address import IPv4Address
from twisted.internet.defer import Deferred, execute
from twisted.internet.testing import StringTransport

from merlion.config import Config
from merlion.config.source import FileSource
from merlion.config.structuring import structure
from merlion.fake_clock import FakeClock
from merlion.lobby.auth.passwords import Passwords
from merlion.lobby.cluster import SingleProcess
from merlion.lobby.limits.addresses import KEYBOARD
from merlion.lobby.lobby import Lobby
from merlion.net.acpc import AcpcAdapter
from merlion.net.tcp import TcpAdapter
from merlion.store.audit import audit
from merlion.store.committer import RETRY_SECONDS, Committer, Task, deliver
from merlion.store.database import connect
from merlion.store.reader import read
from merlion.store.store import Store
from merlion.timer import Timer

NO_LIMITS = """
[limits]
connections_per_address = 0
commands_per_second = 0
sign_ups_per_address_hour = 0
chat_per_minute = 0
sign_in_seconds = 0
"""


START_OF_TIME = 1_800_000_000  # 15 January 2027, 08:00 UTC


class PlantedFault(Exception):
    """A test has made a write fail of its own accord, as after a bug, and expects it in the log."""


def new_database():
    return connect(":memory:")


def section(kind, keys):
    lines = (f"{key} = {v if key == 'npc_mix' else json.dumps(v)}" for key, v in keys.items())
    return f"[[{kind}]]\n" + "\n".join(lines) + "\n"


def cash(game="main", **keys):
    return section("cash", {"id": game, "npcs": 0} | keys)


def tournament(game="cup", **keys):
    """On demand, with no NPCs, and with stacks of 1,000 at blinds of 10/20 that never rise."""
    slow = {"stack": 1000, "levels": [[10, 20]], "level_seconds": 10**6, "break_seconds": 0}
    return section("tournament", {"id": game, "npcs": 0, "start": "on-demand"} | slow | keys)


def league(game="fast", **keys):
    return section("fastfold", {"id": game, "npcs": 0, "start": "on-demand"} | keys)


def match(game="duel", **keys):
    return section("match", {"id": game} | keys)


def at_the_keyboard(adapter):
    """Call before it is connected."""
    enter = adapter.enter
    adapter.enter = lambda handler, address: enter(handler, KEYBOARD)


class SlowWorker:
    """Commits on the clock's next tick, as the writer thread would. It can be held or broken."""

    def __init__(self, db, clock):
        self.is_held = False
        self.is_broken = False
        self.on_health = None
        self._db = db
        self._clock = clock
        self._queue = []
        self._committer = Committer()
        self._retry = Timer(clock)

    def run(self, job, *, must_commit=False, **options):
        self._queue.append(Task(job, must_commit, Deferred(), **options))
        self._clock.callLater(0, self._commit)
        return self._queue[-1].done

    def release(self):
        self.is_held = False
        self._clock.advance(0)
        self._commit()
        self._clock.advance(0)

    def _commit(self):
        was_failing = self._committer.is_failing
        if (self._queue or was_failing) and not self.is_held:
            group, self._queue = self._queue, []
            settled, reads = self._committer.commit_before_reads(self._connection, group)
            settled += [(task, read(self._connection, task.job)) for task in reads]
            if self._committer.is_failing != was_failing:
                self.on_health(was_failing)
            # Apart, so that a crash can come between a commit and its news.
            self._clock.callLater(0, deliver, settled)
        if self._committer.is_failing:
            self._retry.start(RETRY_SECONDS, self._commit)

    def _connection(self):
        if self.is_broken:
            raise sqlite3.OperationalError("database or disk is full")
        return self._db


class Room:
    def __init__(self, *sections, limits=NO_LIMITS, seed=1, db=None, now=START_OF_TIME, path=None):
        self._sections, self._limits = sections, limits
        config = structure(tomllib.loads("".join(sections or [cash()]) + limits), Config)
        self.clock = FakeClock(now)
        self.db = db or new_database()
        self.worker = SlowWorker(self.db, self.clock)
        self.store = Store(self.db, self.worker, self.clock.wall_time)
        passwords = Passwords(PasswordHasher(time_cost=1, memory_cost=8, parallelism=1), execute)
        self.news = []
        source = FileSource(config, path, lambda config: None)
        self.lobby = Lobby(
            config,
            source,
            self.store,
            passwords,
            self.clock,
            Random(seed).randbytes,
            lambda *news: self.news.append(news),
            SingleProcess(),
        )
        self.worker.on_health = self.lobby.set_storage_health
        self.store.games.refund_unresumed()

    def after_a_crash(self, *sections, downtime=0):
        """A new room on the same data. This one gets no chance to tidy up."""
        now = self.clock.wall_time() + downtime
        return Room(
            *(sections or self._sections), limits=self._limits, seed=now, db=self.db, now=now
        )

    def plug_in(self, protocol, host="127.0.0.1"):
        transport = StringTransport(peerAddress=IPv4Address("TCP", host, 50000))
        if host == KEYBOARD:
            at_the_keyboard(protocol)
        protocol.makeConnection(transport)
        return transport

    def connect(self, host="127.0.0.1"):
        return Client(self, host)

    def keyboard(self):
        """The operator's connection, in JSON for the tests' sake."""
        return Client(self, KEYBOARD)

    def guest(self, name):
        client = self.connect()
        reply = client.ask(f"guest {name}")
        client.name, client.token = reply["name"], reply["token"]
        return client

    def seat(self, *names, game="main"):
        """Guests who have joined, in seats 1, 2 and so on. No hand has started yet."""
        clients = [self.guest(name) for name in names]
        for client in clients:
            client.seat = client.ask(f"join {game}").get("seat")
        return clients

    def resume(self, old):
        client = self.connect()
        client.name, client.token, client.seat = old.name, old.token, old.seat
        client.ask(f"resume {old.token}")
        return client

    def wait(self, seconds):
        self.clock.advance(seconds)

    def run_until(self, condition, seconds=3600):
        end = self.clock.seconds() + seconds
        while not (outcome := condition()):
            due = self.clock.next_time()
            assert due is not None, "nothing more will happen"
            assert due <= end, "it did not happen in time"
            self.clock.advance(max(0, due - self.clock.seconds()))
        return outcome

    def to_act(self, *clients):
        """Whichever of the clients is next to be asked."""
        return self.run_until(lambda: next((c for c in clients if c.turn), None))

    def play_hand(self, *clients, move="call"):
        """Each makes the same move at every turn, until a hand ends. Returns `hand_finished`."""
        witness = clients[0]
        finished = len(witness.all("hand_finished"))

        def step():
            while client := next((c for c in clients if c.turn), None):
                client.send(move)
            return witness.all("hand_finished")[finished:]

        return self.run_until(step)[0]

    def audit(self):
        report = audit(self.db)
        assert report.problems == []
        return report


class Client:
    """Speaks JSON lines through the real TCP adapter."""

    name = token = seat = None

    def __init__(self, room, host):
        self._room = room
        self._messages = []
        self._turns = {}
        self.protocol = TcpAdapter(room.lobby, room.clock)
        self.transport = room.plug_in(self.protocol, host)

    @property
    def messages(self):
        for line in self.transport.value().splitlines():
            channel, payload = json.loads(line)["merlion"]
            self._messages.append((channel, payload))
            if channel == "your_turn":
                self._turns[payload["table"]] = payload
            elif channel in ("action", "drew", "hand_voided"):
                self._turns.pop(payload["table"], None)
        self.transport.clear()
        return self._messages

    @property
    def turn(self):
        """The open `your_turn`, if any."""
        return next(iter(self._turns.values()), None) if self.messages else None

    @property
    def is_closed(self):
        return self.transport.disconnecting

    def send(self, command):
        """Words, bytes or a dict. Returns the messages that came at once."""
        before = len(self.messages)
        if isinstance(command, dict):
            command = json.dumps(command)
        self.protocol.dataReceived(
            (command.encode() if isinstance(command, str) else command) + b"\n"
        )
        self._room.clock.advance(0)
        return self.messages[before:]

    def ask(self, command):
        """The reply to a command that must succeed."""
        name = command["cmd"] if isinstance(command, dict) else command.split()[0]
        answers = self.send(command)
        assert answers[0][0] == name, answers
        return answers[0][1]

    def refusal(self, command):
        """The error for a command that must fail, and do nothing else."""
        ((channel, error),) = self.send(command)
        assert channel == "error", error
        return error

    def all(self, channel):
        return [payload for name, payload in self.messages if name == channel]

    def last(self, channel):
        return self.all(channel)[-1]

    def chips(self):
        return self.ask("me")["chips"]

    def row(self, name=None):
        """A seat at the client's table as it stands now: its own, unless another is named."""
        self.ask("look")
        rows = self.last("table")["seats"]
        return next((row for row in rows if row["name"] == (name or self.name)), None)

    def drop(self):
        self.protocol.connectionLost()
        self._room.clock.advance(0)


class AcpcSocket:
    """An ACPC bot's connection to a `[[match]]`, through the real adapter."""

    def __init__(self, room, game="duel", greeting="VERSION:2.0.0"):
        self._room = room
        self.protocol = AcpcAdapter(room.lobby, room.clock, game)
        self.transport = room.plug_in(self.protocol)
        self.send(greeting)

    @property
    def lines(self):
        return self.transport.value().decode().split("\r\n")[:-1]

    def send(self, line):
        self.protocol.dataReceived(line.encode() + b"\r\n")
        self._room.clock.advance(0)

    def act(self, action):
        self.send(f"{self.lines[-1]}:{action}")

    def drop(self):
        self.protocol.connectionLost()
        self._room.clock.advance(0)
