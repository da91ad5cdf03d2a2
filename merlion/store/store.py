"""The store as the lobby and the games use it: each call is one transaction."""

from collections.abc import Callable, Container
from sqlite3 import Connection

from twisted.internet.defer import Deferred

from merlion.history.record import HandRecord
from merlion.history.result import LatestRuns, RunResult, StoredPage
from merlion.history.statistics import Tally
from merlion.store import accounts, hands, ledger, results, serials, tallies
from merlion.store.accounts import Account
from merlion.store.database import migrate, migrations, transaction
from merlion.store.hands import HandFilter, HandPage
from merlion.store.serials import Serials
from merlion.store.writer import Worker


class Store:
    def __init__(self, start_up: Connection, worker: Worker, now: Callable[[], float]) -> None:
        """Readies the database through `start_up`, a connection that is not kept."""
        self._run = worker.run
        self._now = now
        migrate(start_up, migrations())
        with transaction(start_up):
            ledger.return_chips_in_play(start_up, now())
            results.forget_expired(start_up, now())
            self._last_runs = results.last_runs(start_up, now())
            self.next_hand_id = Serials("hand", serials.reserve(start_up, "hand"), worker)
            self.next_turn = Serials("turn", serials.reserve(start_up, "turn"), worker)

    def account_named(self, name_key: str) -> Deferred[Account | None]:
        return self._run(lambda db: accounts.by_name(db, name_key))

    def account_with_token(self, token: str) -> Deferred[Account | None]:
        return self._run(lambda db: accounts.by_token(db, token))

    def create_account(
        self, name: str, name_key: str, password_hash: str | None, chips: int, token: str
    ) -> Deferred[Account]:
        now = self._now()

        def create(db: Connection) -> Account:
            account = accounts.create(db, name, name_key, password_hash, chips, now)
            accounts.note_sign_in(db, account.id, token, now)
            return account

        return self._run(create)

    def register_guest(self, guest: Account, password_hash: str) -> Deferred[Account]:
        return self._run(lambda db: accounts.register_guest(db, guest, password_hash))

    def note_sign_in(self, player: int, token: str) -> Deferred[None]:
        now = self._now()
        return self._run(lambda db: accounts.note_sign_in(db, player, token, now))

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
        return self._run(
            lambda db: ledger.move(db, ledger.Kind.CASH_OUT, source, target, chips, now)
        )

    def save_cash_hand(self, record: HandRecord) -> Deferred[None]:
        return self._run(lambda db: hands.save_cash_hand(db, record))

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

    def save_hand(self, record: HandRecord) -> Deferred[None]:
        return self._run(lambda db: hands.save(db, record))

    def pay_entry(self, player: int, game: str, run: int, fee: int) -> Deferred[None]:
        now = self._now()
        return self._run(lambda db: results.pay_entry(db, player, game, run, fee, now))

    def refund_entry(self, player: int, game: str, run: int, fee: int) -> Deferred[None]:
        source, target, now = ledger.entry(player, game, run), ledger.bankroll(player), self._now()
        return self._run(lambda db: ledger.move(db, ledger.Kind.REFUND, source, target, fee, now))

    def save_result(self, result: RunResult) -> Deferred[None]:
        return self._run(lambda db: results.save(db, result))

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
