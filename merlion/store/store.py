"""The store as the lobby and the games use it: each call is one transaction."""

from collections.abc import Callable, Container
from sqlite3 import Connection

from attrs import evolve
from twisted.internet.defer import Deferred

from merlion.history.record import HandRecord
from merlion.history.result import LatestRuns, RunResult, StoredPage
from merlion.history.saved import MadeGame, Progress
from merlion.history.statistics import Tally
from merlion.store import hands, ledger, progress, results, retention, serials, tallies
from merlion.store.account_store import AccountStore
from merlion.store.committer import Job, Worker
from merlion.store.database import migrate, migrations, transaction
from merlion.store.hands import HandFilter, HandPage
from merlion.store.office import Office
from merlion.store.serials import Serials


class Store:
    def __init__(self, start_up: Connection, worker: Worker, now: Callable[[], float]) -> None:
        """Readies the database through `start_up`, a connection that is not kept."""
        self.worker = worker
        self.accounts = AccountStore(worker, now)
        self._run = worker.run
        self._now = now
        migrate(start_up, migrations())
        with transaction(start_up):
            self.office = Office(start_up, worker, now)
            self.made_games = progress.load_games(start_up)
            self._saved_runs = progress.load(start_up)
            self._stacks_left = ledger.cash_stacks(start_up)
            self._taken_up: set[tuple[str, int]] = set()
            results.forget_expired(start_up, now())
            self._last_runs = results.last_runs(start_up, now())
            self.next_hand_id = Serials("hand", serials.reserve(start_up, "hand"), worker)
            self.next_turn = Serials("turn", serials.reserve(start_up, "turn"), worker)

    def bankroll(
        self, player: int, *, refill_below: int, refill_to: int, playing: Container[str]
    ) -> Deferred[int]:
        """The chips that a player has away from the tables, after any refill that is due."""
        now = self._now()

        def refill_and_count(db: Connection) -> int:
            ledger.refill(db, player, refill_below, refill_to, playing, now)
            return ledger.balance(db, ledger.bankroll(player))

        return self._run(refill_and_count)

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

    def latest_hands(
        self,
        player: int,
        limit: int,
        *,
        game: str | None = None,
        before: str | None = None,
        only: str | None = None,
    ) -> Deferred[list[HandRecord]]:
        """`before` and `only` are the ids of hands."""
        return self._run(lambda db: hands.latest(db, player, limit, game, before, only))

    def hand_page(self, wanted: HandFilter, after: int, size: int) -> Deferred[HandPage]:
        return self._run(lambda db: hands.page(db, wanted, after, size))

    def save_hand(self, record: HandRecord, saved: Progress | None) -> Deferred[None]:
        return self._insist(lambda db: hands.save(db, record), saved)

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
        return self._insist(lambda db: results.note_run(db, saved.game, saved.number), saved)

    def save_result(self, result: RunResult) -> Deferred[None]:
        if result.run >= self.last_run(result.game)[0]:
            self._last_runs[result.game] = result.run, evolve(result, finishes=())
        return self._insist(lambda db: results.save(db, result))

    def saved_runs(self, game: str) -> list[Progress]:
        return [saved for saved in self._saved_runs if saved.game == game]

    def stacks_left_at(self, game: str) -> list[tuple[int, str, int]]:
        return self._stacks_left.get(game, [])

    def take_up(self, game: str, run: int) -> None:
        self._taken_up.add((game, run))

    def refund_the_rest(self) -> Deferred[None]:
        """Call once every game has been opened, for what none of them has taken up."""
        kept, now = set(self._taken_up), self._now()
        dropped = {(saved.game, saved.number) for saved in self._saved_runs} - kept
        self._saved_runs, self._stacks_left = [], {}

        def refund(db: Connection) -> None:
            ledger.return_chips_in_play(db, kept, now)
            for game, run in dropped:
                progress.forget(db, game, run)

        return self._insist(refund)

    def save_game(self, game: MadeGame) -> Deferred[None]:
        return self._insist(lambda db: progress.save_game(db, game))

    def forget_game(self, game: str) -> Deferred[None]:
        return self._insist(lambda db: progress.forget_game(db, game))

    def last_run(self, game: str) -> tuple[int, RunResult | None]:
        return self._last_runs.get(game, (0, None))

    def latest_stored_runs(self, game: str, player: int | None) -> Deferred[LatestRuns]:
        now = self._now()
        return self._run(lambda db: results.latest(db, game, player, now))

    def stored_result(
        self, game: str, run: int, viewer: int | None, rows: slice, search: str
    ) -> Deferred[StoredPage | None]:
        now = self._now()
        return self._run(lambda db: results.page(db, game, run, viewer, rows, search, now))

    def latest_results(self, player: int, limit: int) -> Deferred[list[RunResult]]:
        now = self._now()
        return self._run(lambda db: results.of_player(db, player, limit, now))

    async def tallies(self, player: int) -> dict[str, Tally]:
        """By game. It takes several transactions if many hands are uncounted."""
        while (counted := await self._run(lambda db: tallies.catch_up(db, player))) is None:
            pass
        return counted

    def clear_hands(self, finished_before: float) -> Deferred[bool]:
        return self._run(lambda db: retention.clear_hands(db, finished_before))

    def clear_guests(
        self, seen_before: float, spared: set[int], after: int
    ) -> Deferred[int | None]:
        now = self._now()
        return self._run(lambda db: retention.clear_guests(db, seen_before, spared, after, now))

    def _insist(self, job: Job[None], saved: Progress | None = None) -> Deferred[None]:
        def with_progress(db: Connection) -> None:
            job(db)
            if saved:
                progress.save(db, saved)

        return self._run(with_progress, insist=True)
