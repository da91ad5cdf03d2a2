"""This load generator puts many players in one tournament, half on TCP and half on WebSocket.

    python bots/swarm.py big --players 10000 --seconds 600

They come from one address, so the room must lift its limits on that: see docs/performance.md.
"""

import gc
import json
import random
import resource
import secrets
import sys
import time
from array import array
from collections import Counter
from typing import Any
from urllib.parse import urlsplit

import click
import msgspec
from attrs import frozen
from autobahn.twisted.websocket import WebSocketClientFactory, WebSocketClientProtocol
from twisted.internet import reactor as global_reactor
from twisted.internet.endpoints import TCP4ClientEndpoint, connectProtocol
from twisted.protocols.basic import LineOnlyReceiver

reactor: Any = global_reactor

SIGNING_UP_AT_ONCE = 20
SIGN_UP_SECONDS = 30
SECONDS_AWAY = (0.5, 3.0)
FOLDS, RAISES, BETS = 0.6, 0.08, 0.3
SPARE_FILES = 64


class Envelope(msgspec.Struct):
    """This is a message with its payload left as bytes.

    Most messages are only counted, and so their payloads are never parsed.
    """

    merlion: tuple[str, msgspec.Raw]


decode_envelope = msgspec.json.Decoder(Envelope).decode


@frozen(kw_only=True)
class Load:
    """These are the command line's options."""

    game: str
    players: int
    tcp: str
    websocket: str
    think: float
    drops: float
    standings: float
    shoves: float
    seconds: float
    hands: int | None
    seed: int


class Swarm:
    """This starts the players and gathers their statistics.

    Play is timed from the last player's entry.
    """

    def __init__(self, load: Load) -> None:
        self.load = load
        self.rng = random.Random(load.seed)
        self.counts: Counter[str] = Counter()
        self.errors: Counter[str] = Counter()
        self.latencies = array("f")
        self.hands = 0.0
        self.started_at = self.ended_at = 0.0
        self.websockets = WebSocketClientFactory(load.websocket)
        self.websockets.setProtocolOptions(openHandshakeTimeout=0, utf8validateIncoming=False)
        prefix = secrets.token_hex(2)
        self._pending = (Player(self, f"s{prefix}-{n}", n % 2 == 1) for n in range(load.players))

    def start(self) -> None:
        self._deadline = reactor.callLater(SIGN_UP_SECONDS, self.fail, "sign-up has stalled")
        for _ in range(SIGNING_UP_AT_ONCE):
            self._connect_next()

    def entered(self) -> None:
        self.counts["players"] += 1
        self._deadline.reset(SIGN_UP_SECONDS)
        self._connect_next()
        if self.counts["players"] == self.load.players:
            self.started_at = time.time()
            self._deadline.cancel()
            reactor.callLater(self.load.seconds, self.stop)

    def dealt(self, share_of_a_hand: float) -> None:
        self.hands += share_of_a_hand
        if self.load.hands and self.hands >= self.load.hands:
            self.stop()

    def saw_game_finish(self) -> None:
        self.counts["saw_game_finish"] += 1
        if self.counts["saw_game_finish"] == self.load.players:
            self.stop()

    def fail(self, problem: str) -> None:
        if not self.ended_at:
            self.errors[problem] += 1
        if not self.started_at:  # Without them all, the tournament may never start.
            self.stop()

    def stop(self) -> None:
        if not self.ended_at:
            self.record_end_time()
            reactor.stop()

    def record_end_time(self) -> None:
        self.ended_at = self.ended_at or time.time()

    def report(self) -> dict[str, Any]:
        waits = sorted(self.latencies) or [0]
        counted = ("players", "actions", "resumes", "standings", "eliminated", "time_outs")
        return {name: self.counts[name] for name in counted} | {
            "hands": round(self.hands),
            "finished": self.counts["saw_game_finish"] == self.load.players,
            "started_at": self.started_at,
            "seconds": round(self.started_at and self.ended_at - self.started_at, 2),
            "p50_ms": round(1000 * waits[len(waits) // 2], 2),
            "p99_ms": round(1000 * waits[len(waits) * 99 // 100], 2),
            "errors": dict(self.errors),
        }

    def _connect_next(self) -> None:
        if player := next(self._pending, None):
            player.connect()


class Player:
    """This is one simulated player, who bets at random and sometimes reconnects."""

    def __init__(self, swarm: Swarm, name: str, uses_websocket: bool) -> None:
        self._swarm = swarm
        self._name = name
        self._uses_websocket = uses_websocket
        self._token: str | None = None
        self._link: LineLink | WebSocketLink | None = None
        self._acted_at: float | None = None
        self._turn: dict[str, Any] | None = None

    def connect(self) -> None:
        swarm = self._swarm
        where = urlsplit(swarm.load.websocket if self._uses_websocket else f"//{swarm.load.tcp}")
        link = self._link = WebSocketLink() if self._uses_websocket else LineLink()
        link.player, link.factory = self, swarm.websockets
        endpoint = TCP4ClientEndpoint(reactor, where.hostname or "", where.port or 80)
        connectProtocol(endpoint, link).addErrback(
            lambda failure: swarm.fail(f"cannot connect to {where.netloc}: {failure.value}")
        )

    def disconnected(self, link: object) -> None:
        if link is self._link:
            self._link = None
            self._swarm.fail("the room closed a connection")

    def receive(self, data: bytes) -> None:
        channel, payload = decode_envelope(data).merlion
        if channel == "action":
            # It was our turn, so the first action since is our own.
            if self._acted_at is not None:
                self._swarm.latencies.append(time.perf_counter() - self._acted_at)
                self._swarm.counts["actions"] += 1
                self._acted_at = None
        elif handle := getattr(self, f"_on_{channel}", None):
            handle(msgspec.json.decode(payload))

    def _on_welcome(self, welcome: dict[str, Any]) -> None:
        if self._token:
            self._send(cmd="resume", token=self._token)
        else:
            self._send(cmd="guest", name=self._name)

    def _on_guest(self, reply: dict[str, Any]) -> None:
        self._token = reply["token"]
        self._send(cmd="join", game=self._swarm.load.game)

    def _on_join(self, reply: dict[str, Any]) -> None:
        self._swarm.entered()

    def _on_resume(self, reply: dict[str, Any]) -> None:
        self._swarm.counts["resumes"] += 1

    def _on_standings(self, reply: dict[str, Any]) -> None:
        self._swarm.counts["standings"] += 1

    def _on_hand_started(self, hand: dict[str, Any]) -> None:
        self._swarm.dealt(1 / len(hand["seats"]))

    def _on_your_turn(self, turn: dict[str, Any]) -> None:
        seconds = self._swarm.rng.uniform(0, 2 * self._swarm.load.think)
        self._turn = turn
        if seconds:
            reactor.callLater(seconds, self._act, turn)
        else:
            self._act(turn)

    def _on_eliminated(self, event: dict[str, Any]) -> None:
        self._swarm.counts["eliminated"] += event["name"] == self._name

    def _on_game_finished(self, event: dict[str, Any]) -> None:
        self._swarm.saw_game_finish()

    def _on_notice(self, notice: dict[str, Any]) -> None:
        self._swarm.counts["time_outs"] += notice["topic"] == "time_out"

    def _on_hand_voided(self, event: dict[str, Any]) -> None:
        self._swarm.fail(f"a hand was voided: {event['reason']}")

    def _on_error(self, error: dict[str, Any]) -> None:
        self._swarm.fail(f"{error['code']}: {error['message']}")

    def _act(self, turn: dict[str, Any]) -> None:
        load, rng, link = self._swarm.load, self._swarm.rng, self._link
        if turn is not self._turn or link is None:
            return
        if rng.random() < load.drops:
            self._link = None
            link.transport.abortConnection()
            reactor.callLater(rng.uniform(*SECONDS_AWAY), self.connect)
            return
        self._acted_at = time.perf_counter()
        self._send(**self._choose(turn), turn=turn["turn"])
        if rng.random() < load.standings:
            self._send(cmd="standings", game=load.game)

    def _choose(self, turn: dict[str, Any]) -> dict[str, Any]:
        roll, raises = self._swarm.rng.random(), turn["raise"]
        if raises and self._swarm.rng.random() < self._swarm.load.shoves:
            return {"cmd": "raise", "amount": raises[1]}
        if raises and roll < (RAISES if turn["call"] else BETS):
            return {"cmd": "raise", "amount": raises[0]}
        return {"cmd": "fold" if turn["call"] and roll > 1 - FOLDS else "call"}

    def _send(self, **command: object) -> None:
        if self._link:
            self._link.send(msgspec.json.encode(command))


class LineLink(LineOnlyReceiver):
    """This is a player's TCP connection."""

    delimiter = b"\n"
    MAX_LENGTH = 1 << 20
    player: Player
    factory: Any
    transport: Any

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)

    def send(self, data: bytes) -> None:
        self.sendLine(data)

    def lineReceived(self, line: bytes) -> None:
        self.player.receive(line)

    def connectionLost(self, reason: object = None) -> None:
        self.player.disconnected(self)


class WebSocketLink(WebSocketClientProtocol):
    """This is a player's WebSocket connection."""

    player: Player
    factory: Any
    transport: Any

    def send(self, data: bytes) -> None:
        self.sendMessage(data)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self.player.receive(payload)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        self.player.disconnected(self)


def raise_file_limit(players: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, players + SPARE_FILES), hard))
    except ValueError as error:
        raise click.ClickException(f"this system allows only {hard:,} open files") from error


SHARE = click.FloatRange(0, 1)


@click.command(context_settings={"show_default": True})
@click.argument("game")
@click.option("--players", "-n", type=click.IntRange(1), default=1000)
@click.option("--tcp", metavar="HOST:PORT", default="127.0.0.1:10001")
@click.option("--websocket", metavar="URL", default="ws://127.0.0.1:11111/ws")
@click.option("--think", type=click.FloatRange(0), default=2.0, help="Mean seconds to act.")
@click.option("--drops", type=SHARE, default=0.002, help="Share of turns: drop, then resume.")
@click.option("--standings", type=SHARE, default=0.01, help="Share of turns: ask for standings.")
@click.option("--shoves", type=SHARE, default=0.005, help="Share of turns: go all in.")
@click.option("--seconds", type=click.FloatRange(1), default=600.0, help="Stop after this long.")
@click.option("--hands", type=click.IntRange(1), help="Or after this many hands.")
@click.option("--seed", type=int, default=1)
def main(**options: Any) -> None:
    """Enter players in the tournament GAME, play, and print a report in JSON.

    Exits 1 if there was any error, or a turn timed out.
    """
    load = Load(**options)
    if not load.websocket.startswith("ws://"):
        raise click.BadParameter("it must start with ws://", param_hint="--websocket")
    if not load.tcp.rpartition(":")[2].isdecimal():
        raise click.BadParameter("it must be HOST:PORT", param_hint="--tcp")
    raise_file_limit(load.players)
    gc.disable()  # Its pauses would be measured as the room's.
    swarm = Swarm(load)
    reactor.callWhenRunning(swarm.start)
    reactor.addSystemEventTrigger("before", "shutdown", swarm.record_end_time)
    reactor.run()
    report = swarm.report()
    click.echo(json.dumps(report))
    sys.exit(1 if report["errors"] or report["time_outs"] else 0)


if __name__ == "__main__":
    main()
