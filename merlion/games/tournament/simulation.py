"""`merlion simulate` plays a tournament among NPCs on a fake clock, to try its structure."""

from collections.abc import Callable
from itertools import count
from random import Random
from statistics import median

from attrs import evolve, frozen
from twisted.internet.defer import Deferred, succeed

from merlion.fake_clock import FakeClock
from merlion.games.context import GameContext
from merlion.games.tournament.run import TournamentRun
from merlion.games.tournament.settings import TournamentSettings
from merlion.history.record import HandRecord
from merlion.history.result import RunResult


@frozen(kw_only=True)
class SimulationReport:
    """This sums up one run. `stack_spread` is the median hand's largest stack over its smallest."""

    players: int
    seconds: float
    level: int
    blinds: tuple[int, int]
    hands: int
    players_per_hand: float
    moves_per_player: float
    longest_wait_seconds: float
    stack_spread: float
    winner: str


class _CountingStore:
    """This stands in for the store, and keeps only what the report needs."""

    def __init__(self) -> None:
        self.spreads: list[float] = []
        self.seats_dealt = 0
        self.result: RunResult | None = None

    def save_hand(self, record: HandRecord, saved: object) -> Deferred[None]:
        stacks = [seat.starting_stack for seat in record.seats]
        self.spreads.append(max(stacks) / min(stacks))
        self.seats_dealt += len(stacks)
        return succeed(None)

    def save_progress(self, saved: object) -> Deferred[bool]:
        return succeed(True)

    def save_result(self, result: RunResult) -> Deferred[bool]:
        self.result = result
        return succeed(True)


class _NullSink:
    """This stands in for the lobby. With no people, a run only ever publishes."""

    def publish(self, event: object) -> None:
        pass


def simulate(
    settings: TournamentSettings,
    players: int,
    seed: int,
    on_progress: Callable[[int], None] = lambda left: None,
) -> SimulationReport:
    """Play one run. `on_progress` is told the number of players left, whenever it changes."""
    # At a pace of 0, hands would take no time, and the blinds would never rise.
    settings = evolve(
        settings, npcs=players, min_players=2, max_players=players, pace=settings.pace or 1
    )
    clock, tally = FakeClock(), _CountingStore()
    context = GameContext(
        clock=clock,
        entropy=Random(seed).randbytes,
        events=_NullSink(),  # type: ignore[arg-type]
        store=tally,  # type: ignore[arg-type]
        next_hand_id=count(1).__next__,
        next_turn=count(1).__next__,
    )
    run = TournamentRun(settings, 1, None, context, lambda _: None)
    run.start()
    left = players
    while not run.result and clock.run_next():
        if run.field.left != left:
            left = run.field.left
            on_progress(left)
    if tally.result is None:
        raise RuntimeError(f"the tournament stalled with {left} players left")
    tables = run.director.tables
    return SimulationReport(
        players=players,
        seconds=clock.seconds(),
        level=tally.result.level,
        blinds=tally.result.blinds,
        hands=len(tally.spreads),
        players_per_hand=tally.seats_dealt / len(tally.spreads),
        moves_per_player=tables.moves_made / players,
        longest_wait_seconds=tables.longest_wait,
        stack_spread=median(tally.spreads),
        winner=tally.result.finishes[0].name,
    )
