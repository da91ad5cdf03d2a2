"""The real lobby, games and store on a fake clock, visited by clients that misbehave."""

import json
from collections import Counter
from random import Random

from twisted.internet.testing import StringTransport

from merlion.lobby.limits.addresses import KEYBOARD
from merlion.net.tcp import TcpAdapter
from merlion.poker.variants import mix_named
from merlion.store import ledger, progress, results
from tests.support.room import PlantedFault, Room, at_the_keyboard, cash, league, tournament

STARTING_CHIPS = 10_000
TOURNAMENT_STACKS = {"cup": 200, "home": 300}

ERRANDS = [
    *["join main", "join cup", "join fast", "join HOME"] * 4,
    *["back @main", "back @cup", "back @fast", "topup @main", "start HOME", "start HOME"],
    *["leave main", "leave cup", "leave cup confirm", "leave fast", "leave HOME confirm"],
    *["watch main", "watch cup", "watch fast", "watch HOME", "unwatch", "sitout @cup", "quit"],
    *["look @cup", "history 3", "standings cup", "standings fast", "fold @fast", "pause HOME"],
    *["subscribe", "sitout blind @main", "watch cup @1", "watch cup @2", "say hi @cup"],
]
CHOICES = ["straddle on @main", "twice on @main"] * 3 + ["straddle off @main", "twice off @main"]
HOSTS_ACTS = ["cancel HOME", "cancel HOME", "close HOME", "remove P2 HOME"]
OPERATORS_ACTS = ["pause cup", "pause fast", "pause main", "cancel cup", "cancel fast", "kick P1"]
OPERATORS_ACTS += ["start cup", "start fast", "start main"] * 2
RARE_OPERATORS_ACTS = ["close cup", "close fast", "close main", "close HOME", "cancel HOME"]
# Every write that settles play passes one of these.
WRITES = [(results, "save"), (progress, "save"), (ledger, "transfer")]
CLOCK_STEPS = [-3600, -5, 5, 3600]
RUBBISH = [b"\xff\xfe", b"{", b"[" * 500, b"raise -5", b'{"cmd": "call", "turn": 1}', b"x" * 5000]
MOVES = ["call"] * 4 + ["fold", "fold", "allin", "raise 60"]


def random_games(rng, variant, money):
    """With a `variant`, the cash table is full, so that the deck runs out, and has every option."""
    npcs = {"npc_mix": "{ random = 1, caller = 1 }", "pace": rng.choice([0.1, 1])}
    common = npcs | {"action_seconds": 5, "time_bank_seconds": 2, "grace_seconds": 20}
    table, in_league = {"seats": rng.randint(2, 4), "npcs": rng.randint(0, 1)}, "nlhe"
    if variant:
        mix = mix_named(variant)
        seats = mix.max_seats if "straddle" not in mix.house_options else 4
        options = {key: 3 if key == "bomb_pot_every" else True for key in mix.house_options}
        table = {"variant": variant, "seats": seats, "npcs": seats - 1, "buy_in": [3, 200]}
        table |= options | {"npc_mix": "{ random = 1, caller = 9 }", "pace": 0.1}
        has_blinds = len(mix.variants) == 1 and mix.variants[0].forced_bets == "blinds"
        in_league = variant if has_blinds else in_league
    return (
        cash(**common | table, away_seconds=40),
        tournament(
            **money,
            seats=rng.randint(2, 4),
            npcs=rng.randint(0, 9),
            stack=TOURNAMENT_STACKS["cup"],
            level_seconds=20,
            late_seconds=rng.choice([0, 40]),
            last_call_seconds=3,
            re_entries=1,
            paid_percent=rng.choice([15, 40]),
            break_after_seconds=30,
            break_seconds=rng.choice([0, 5]),
            reconnect_seconds=8,
            away_seconds=60,
            wait_seconds=10,
            balancing=rng.choice(["seats", "stacks"]),
            variant=variant or rng.choice(["nlhe", "nlhe", "flhe", "plo"]),
            **common,
        ),
        league(
            variant=in_league,
            seats=3,
            npcs=rng.choice([0, 3]),
            duration_seconds=12,
            **common | {"pace": 1},
        ),
    )


class Visitor(StringTransport):
    """One connection. Each message goes to the `witness` in the instant that it is written."""

    def __init__(self, room, name, witness):
        super().__init__()
        self.name, self.turns, self.last = name, {}, {}
        self._witness = witness
        self.protocol = TcpAdapter(room.lobby, room.clock)
        if name == KEYBOARD:
            at_the_keyboard(self.protocol)
        self.protocol.makeConnection(self)

    def write(self, data):
        channel, payload = json.loads(data)["merlion"]
        self.last[channel] = payload
        if channel == "your_turn":
            self.turns[payload["table"]] = payload
        elif channel in ("action", "drew", "hand_voided"):
            self.turns.pop(payload["table"], None)
        self._witness.hear(self.name, channel, payload, data)

    def send(self, line):
        """Without running the clock, so that a crash can come before anything follows."""
        self.protocol.dataReceived((line.encode() if isinstance(line, str) else line) + b"\n")

    def answer(self, choose, rng):
        for turn in list(self.turns.values()):
            verb, *amount = choose().split()
            fields = {"amount": int(amount[0])} if amount else {}
            if turn["draw"] and verb != "fold":
                count = rng.choice([turn["draw"], rng.randint(0, turn["draw"])])
                verb, fields = "draw", {"cards": rng.sample(turn["cards"], count)}
            self.send(json.dumps({"cmd": verb, "turn": turn["turn"], **fields}))


class World:
    def __init__(self, seed, witness, patch, variant=None):
        self.rng = rng = Random(seed)
        self.variant = variant
        self.done = Counter()
        self._faults_due = Counter()
        for module, name in WRITES:
            patch.setattr(module, name, self._fallible(getattr(module, name)))
        self.witness = witness
        self.room = Room(*random_games(rng, variant, self.money()), seed=seed)
        self.tokens = {f"P{n}": self.room.guest(f"P{n}").token for n in range(5)}
        self.visitors = {}
        self._reconnect_all()
        self.code = None
        self._host()

    def money(self):
        """More keys for `cup`."""
        return {}

    def home_options(self):
        tournament = f"tournament stack {TOURNAMENT_STACKS['home']} fast"
        return self.rng.choice(["cash", tournament, tournament])

    def _host(self):
        rng, host, kind = self.rng, self.visitors["P0"], self.home_options()
        host.send(f"host {kind} {self.variant or ''} seats 3 npcs {rng.randint(0, 2)}")
        self.room.wait(0)
        self.code = host.last.get("host", {"game": self.code})["game"]

    def _fallible(self, write):
        def write_or_fail(*args):
            # A refund at start-up that fails waits for the next start, which may never come here.
            if self._faults_due[write] and ledger.Kind.RECOVERY not in args:
                self._faults_due[write] -= 1
                self.done["failed save"] += 1
                raise PlantedFault
            return write(*args)

        self._faults_due[write] = 0
        return write_or_fail

    def misbehave(self):
        rng, worker, roll = self.rng, self.room.worker, self.rng.random()
        name = rng.choice(list(self.tokens))
        visitor = self.visitors[name]
        if roll < 0.015:
            self.crash()
        elif roll < 0.03:
            visitor.protocol.connectionLost()
        elif roll < 0.13:
            if visitor.disconnecting or not visitor.protocol.session or rng.random() < 0.1:
                self._connect(name)
        elif roll < 0.14:
            setattr(worker, rng.choice(["is_held", "is_broken"]), True)
        elif roll < 0.19:
            worker.is_broken = False
            worker.release()
        elif roll < 0.2:
            visitor.send(rng.choice(RUBBISH))
        elif roll < 0.24:
            self.interfere()
        elif roll < 0.39:
            visitor.send(rng.choice(ERRANDS).replace("HOME", self.code))
        elif roll < 0.55 and self.variant:
            self.use_the_house_options(visitor)
        else:
            self.play(lambda: rng.choice(MOVES), stalling=0.2)

    def use_the_house_options(self, visitor):
        visitor.send(f"join main {self.rng.choice([3, 7, 200])}")
        visitor.send(self.rng.choice(CHOICES))
        if self.rng.random() < 0.5:
            self.witness.asked_to_show(visitor.name)
            visitor.send(f"show @{self.rng.choice(['main', 'cup', 'fast'])}")

    def interfere(self):
        """Does something that only the operator, the host or the machine can."""
        rng, roll = self.rng, self.rng.random()
        if roll < 0.3:
            self.operate(rng.choice(OPERATORS_ACTS))
        elif roll < 0.35:
            self.operate(rng.choice(RARE_OPERATORS_ACTS).replace("HOME", self.code))
        elif roll < 0.5:
            self.visitors["P0"].send(rng.choice(HOSTS_ACTS).replace("HOME", self.code))
        elif roll < 0.6:
            if self.code not in [game.id for game in self.room.lobby.games]:
                self._host()
        elif roll < 0.85:
            self._faults_due[rng.choice(list(self._faults_due))] = rng.randint(1, 3)
        else:
            self.room.clock.wall_offset += rng.choice(CLOCK_STEPS)

    def play(self, choose, stalling=0):
        for visitor in self.visitors.values():
            if self.rng.random() >= stalling:
                visitor.answer(choose, self.rng)
        for _ in range(self.rng.randint(1, 6)):
            due = self.room.clock.next_time()
            if due is None or due > self.room.clock.seconds() + 2:
                self.room.wait(2)
                break
            self.room.clock.run_next()

    def operate(self, command):
        operator = Visitor(self.room, KEYBOARD, self.witness)
        operator.send(command)
        operator.protocol.end_input()

    def crash(self):
        self._faults_due = Counter(dict.fromkeys(self._faults_due, 0))
        self.room = self.room.after_a_crash(downtime=self.rng.choice([0, 5, 500]))
        self.witness.check_the_books(self.room)
        self._reconnect_all(share=0.7)

    def settle_down(self):
        """With no more faults, every game must end, and everyone get their chips back."""
        self._faults_due = Counter()
        self.room.worker.is_broken = False
        self.room.worker.release()
        self._reconnect_all()
        self.room.wait(0)
        games = [game.id for game in self.room.lobby.games]
        homes = [game for game in games if game not in ("cup", "fast", "main")]
        for game in games:
            self.operate(f"start {game}")
        for visitor in self.visitors.values():
            visitor.send("leave main")
        for _ in range(3000):
            rows = [row for game in self.room.lobby.games for row in game.summaries()]
            if not any(row.players and row.kind != "cash" for row in rows):
                break
            self.play(lambda: self.rng.choice(["allin", "call"]))
            for row in rows:
                if row.state == "registering" and row.players and row.id in homes:
                    self.operate(f"cancel {row.id}")
        else:
            raise AssertionError(f"a game never ended: {rows}")
        for game in games:
            self.operate(f"close {game}")
        self.room.wait(400)

    def _reconnect_all(self, share=1):
        for name in self.tokens:
            self.visitors[name] = Visitor(self.room, name, self.witness)
            if self.rng.random() < share:
                self._connect(name)
            else:
                self.visitors[name].protocol.connectionLost()

    def _connect(self, name):
        self.visitors[name] = Visitor(self.room, name, self.witness)
        self.visitors[name].send(f"resume {self.tokens[name]}")
