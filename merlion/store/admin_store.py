"""Operators' commands reach the database through this. An act is logged with its effect."""

from collections.abc import Callable

from twisted.internet.defer import Deferred

from merlion.protocol.amounts import MAX_CHIPS
from merlion.protocol.errors import Code, Refusal
from merlion.store import accounts, invitations, ledger
from merlion.store.accounts import Account
from merlion.store.committer import Job, T, Worker
from merlion.store.database import Connection
from merlion.store.invitations import StoredInvitation


def log_action(db: Connection, operator: str, act: str, now: float) -> None:
    db.execute("INSERT INTO acts (made_at, operator, act) VALUES (?, ?, ?)", (now, operator, act))


def _sanctions(db: Connection) -> list[tuple[str, str, float | None]]:
    return list(db.execute("SELECT kind, target, until FROM sanctions"))


class AdminStore:
    """This keeps bans and mutes, grants, resets, invitations, and the log of operators' acts."""

    def __init__(self, startup_db: Connection, worker: Worker, now: Callable[[], float]) -> None:
        self.sanctions_at_start = _sanctions(startup_db)
        self.had_admin_at_start = invitations.has_admin(startup_db)
        self._run = worker.run
        self._now = now

    def log(self, operator: str, act: str) -> Deferred[None]:
        """Log an act that has already happened. The write waits out a failing disk."""
        now = self._now()
        return self._run(lambda db: log_action(db, operator, act, now), must_commit=True)

    def latest_actions(self, limit: int) -> Deferred[list[tuple[float, str, str]]]:
        query = "SELECT made_at, operator, act FROM acts ORDER BY number DESC LIMIT ?"
        return self._run(lambda db: db.execute(query, (limit,)).fetchall(), is_read_only=True)

    def sanctions(self) -> Deferred[list[tuple[str, str, float | None]]]:
        return self._run(_sanctions, must_commit=True)

    def add_sanction(self, kind: str, target: str, until: float | None) -> Deferred[object]:
        insert = (
            "INSERT INTO sanctions (kind, target, until) VALUES (?, ?, ?) "
            "ON CONFLICT (kind, target) DO UPDATE SET until = excluded.until"
        )
        return self._run(lambda db: db.execute(insert, (kind, target, until)), must_commit=True)

    def remove_sanction(self, kind: str, target: str) -> Deferred[object]:
        delete = "DELETE FROM sanctions WHERE kind = ? AND target = ?"
        return self._run(lambda db: db.execute(delete, (kind, target)), must_commit=True)

    def grant(self, player: int, chips: int, operator: str, act: str) -> Deferred[int]:
        """Add to a player's bankroll, and return what it then holds."""
        now, bankroll = self._now(), ledger.bankroll(player)

        def pay(db: Connection) -> int:
            if ledger.balance(db, bankroll) + chips > MAX_CHIPS:
                raise Refusal(Code.NOT_ALLOWED, f"A grant may bring {MAX_CHIPS:,} chips at most.")
            ledger.move(db, ledger.Kind.GRANT, ledger.HOUSE, bankroll, chips, now)
            return ledger.balance(db, bankroll)

        return self._run_logged(pay, operator, act)

    def take(self, player: int, chips: int, operator: str, act: str) -> Deferred[int]:
        """Take from a player's bankroll, and return what it then holds."""
        now, bankroll = self._now(), ledger.bankroll(player)

        def take(db: Connection) -> int:
            if (held := ledger.balance(db, bankroll)) < chips:
                raise Refusal(Code.NOT_ENOUGH_CHIPS, f"They have {held:,} away from the tables.")
            ledger.move(db, ledger.Kind.TAKEN, bankroll, ledger.HOUSE, chips, now)
            return held - chips

        return self._run_logged(take, operator, act)

    def accounts(
        self, text: str, limit: int
    ) -> Deferred[tuple[int, list[tuple[Account, int, float]]]]:
        return self._run(lambda db: accounts.search(db, text, limit), is_read_only=True)

    def named_sanctions(self, limit: int) -> Deferred[list[tuple[str, str, float | None]]]:
        """Return the bans and mutes in force, each with its player's name or its address."""
        query = (
            "SELECT kind, COALESCE(name, target), until FROM sanctions "
            "LEFT JOIN players ON CAST(id AS TEXT) = target WHERE until IS NULL OR until > ? "
            "ORDER BY kind, target LIMIT ?"
        )
        now = self._now()
        return self._run(lambda db: db.execute(query, (now, limit)).fetchall(), is_read_only=True)

    def invite(self, invitation: StoredInvitation, operator: str, act: str) -> Deferred[None]:
        now = self._now()
        return self._run_logged(lambda db: invitations.add(db, invitation, now), operator, act)

    def invite_first_admin(self, invitation: StoredInvitation) -> Deferred[None]:
        now = self._now()
        return self._run(lambda db: invitations.add(db, invitation, now), must_commit=True)

    def claim(self, code: str, player: int, operator: str, act: str) -> Deferred[None]:
        now = self._now()
        return self._run_logged(lambda db: invitations.claim(db, code, player, now), operator, act)

    def uninvite(self, code: str, operator: str, act: str) -> Deferred[None]:
        return self._run_logged(lambda db: invitations.revoke(db, code), operator, act)

    def open_invitations(self) -> Deferred[list[StoredInvitation]]:
        now = self._now()
        return self._run(lambda db: invitations.all_open(db, now), is_read_only=True)

    def reset(self, account: Account, hashed: str, operator: str, act: str) -> Deferred[Account]:
        now = self._now()
        return self._run_logged(
            lambda db: accounts.set_password(db, account, hashed, reset_at=now), operator, act
        )

    def _run_logged(self, job: Job[T], operator: str, act: str) -> Deferred[T]:
        now = self._now()

        def log_and_run(db: Connection) -> T:
            log_action(db, operator, act, now)
            return job(db)

        return self._run(log_and_run)
