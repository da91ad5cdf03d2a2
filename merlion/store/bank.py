"""The store as the games use it: each call is one transaction."""

from collections.abc import Callable
from typing import Any, Protocol, Self

from attrs import Factory, define, evolve
from twisted.internet.defer import Deferred

from merlion.history.record import HandRecord
from merlion.history.result import LatestRuns, RunResult, StoredPage
from merlion.history.saved import Progress
from merlion.store import hands, ledger, progress, results
from merlion.store.committer import Job, T
from merlion.store.database import Connection


class Run(Protocol):
    def __call__(self, job: Job[T], *, insist: bool = False, **options: Any) -> Deferred[T]: ...


@define
class Remains:
    """What one `game`, or with None every game, left behind when it last stopped."""

    game: str | None = None
    runs: list[Progress] = Factory(list)
    stacks: dict[str, list[tuple[int, str, int]]] = Factory(dict)
    last_runs: dict[str, tuple[int, RunResult | None]] = Factory(dict)
    starts_used: dict[str, int] = Factory(dict)

    @classmethod
    def load(cls, db: Connection, game: str | None, now: float) -> Self:
        runs, stacks = progress.load(db, game), ledger.cash_stacks(db, game)
        last_runs, starts = results.last_runs(db, game, now), results.last_starts_used(db, game)
        return cls(game, runs, stacks, last_runs, starts)


class StoredBank:
    def __init__(self, run: Run, now: Callable[[], float], remains: Remains) -> None:
        self._run = run
        self._now = now
        self._remains = remains
        self._taken_up: set[tuple[str, int]] = set()

    def require_chips(self, player: int, least: int) -> Deferred[int]:
        return self._run(lambda db: ledger.require(db, player, least))

    def buy_in(self, player: int, game: str, least: int, most: int) -> Deferred[int]:
        now = self._now()
        return self._run(lambda db: ledger.buy_in(db, player, game, least, most, now))

    def cash_out(self, player: int, game: str, chips: int) -> Deferred[None]:
        source, target, now = ledger.stack(player, game), ledger.bankroll(player), self._now()
        return self._insist(
            lambda db: ledger.move(db, ledger.Kind.CASH_OUT, source, target, chips, now)
        )

    def save_cash_hand(self, record: HandRecord, saved: Progress | None) -> Deferred[None]:
        return self._insist(lambda db: hands.save_cash_hand(db, record), saved)

    def save_hand(self, record: HandRecord, saved: Progress | None) -> Deferred[None]:
        return self._insist(lambda db: hands.save(db, record), saved, is_exclusive=False)

    def pay_entry(self, player: int, fee: int, saved: Progress) -> Deferred[None]:
        now = self._now()

        def pay(db: Connection) -> None:
            results.pay_entry(db, player, saved.game, saved.number, fee, now)
            progress.save(db, saved)

        return self._run(pay)

    def refund_entry(
        self, player: int, game: str, run: int, fee: int, saved: Progress | None
    ) -> Deferred[None]:
        source, target, now = ledger.entry(player, game, run), ledger.bankroll(player), self._now()
        return self._insist(
            lambda db: ledger.move(db, ledger.Kind.REFUND, source, target, fee, now), saved
        )

    def save_progress(self, saved: Progress) -> Deferred[None]:
        return self._insist(
            lambda db: results.note_run(db, saved.game, saved.number), saved, is_exclusive=False
        )

    def save_result(self, result: RunResult) -> Deferred[None]:
        if result.run >= self.last_run(result.game)[0]:
            self._remains.last_runs[result.game] = result.run, evolve(result, finishes=())
        return self._insist(lambda db: results.save(db, result))

    def saved_runs(self, game: str) -> list[Progress]:
        return [saved for saved in self._remains.runs if saved.game == game]

    def stacks_left_at(self, game: str) -> list[tuple[int, str, int]]:
        return self._remains.stacks.get(game, [])

    def take_up(self, game: str, run: int) -> None:
        self._taken_up.add((game, run))

    def refund_the_rest(self) -> Deferred[None]:
        """Call once every game has been opened, for what none of them has taken up."""
        kept, now = set(self._taken_up), self._now()
        dropped = {(saved.game, saved.number) for saved in self._remains.runs} - kept
        self._remains.runs, self._remains.stacks = [], {}

        def refund(db: Connection) -> None:
            ledger.return_chips_in_play(db, self._remains.game, kept, now)
            for game, run in dropped:
                progress.forget(db, game, run)

        return self._insist(refund)

    def last_run(self, game: str) -> tuple[int, RunResult | None]:
        return self._remains.last_runs.get(game, (0, None))

    def use_start(self, game: str, due_at: float) -> Deferred[None]:
        return self._insist(lambda db: results.use_start(db, game, due_at))

    def last_start_used(self, game: str) -> float:
        return self._remains.starts_used.get(game, 0)

    def latest_stored_runs(self, game: str, player: int | None) -> Deferred[LatestRuns]:
        now = self._now()
        return self._run(lambda db: results.latest(db, game, player, now))

    def stored_result(
        self, game: str, run: int, viewer: int | None, rows: slice, search: str
    ) -> Deferred[StoredPage | None]:
        now = self._now()
        return self._run(lambda db: results.page(db, game, run, viewer, rows, search, now))

    def _insist(
        self, job: Job[None], saved: Progress | None = None, *, is_exclusive: bool = True
    ) -> Deferred[None]:
        def with_progress(db: Connection) -> None:
            job(db)
            if saved:
                progress.save(db, saved)

        return self._run(with_progress, insist=True, is_exclusive=is_exclusive)
