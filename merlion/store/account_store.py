"""The store as signing in uses it: each call is one transaction."""

from collections.abc import Callable

from twisted.internet.defer import Deferred

from merlion.store import accounts
from merlion.store.accounts import NO_PASSWORD, Account
from merlion.store.committer import Worker
from merlion.store.database import Connection


class AccountStore:
    def __init__(self, worker: Worker, now: Callable[[], float]) -> None:
        self._run = worker.run
        self._now = now

    def named(self, name_key: str) -> Deferred[Account | None]:
        return self._run(lambda db: accounts.by_name(db, name_key))

    def with_token(self, token: str, used_since: float) -> Deferred[Account | None]:
        return self._run(lambda db: accounts.by_token(db, token, used_since))

    def resume(self, token: str, used_since: float) -> Deferred[Account | None]:
        """In one step, so that a token cannot be renewed just after it is revoked."""
        now = self._now()

        def find_and_renew(db: Connection) -> Account | None:
            if account := accounts.by_token(db, token, used_since):
                accounts.note_sign_in(db, account.id, token, now)
            return account

        return self._run(find_and_renew)

    def create(
        self, name: str, name_key: str, password_hash: str | None, chips: int, token: str
    ) -> Deferred[Account]:
        now = self._now()
        return self._sign_in(
            lambda db: accounts.create(db, name, name_key, password_hash, chips, now), token
        )

    def log_in(self, account: Account, token: str) -> Deferred[Account]:
        def check(db: Connection) -> Account:
            if account.is_reset:
                return accounts.set_password(db, account, NO_PASSWORD)
            accounts.require_unchanged(db, account)
            return account

        return self._sign_in(check, token)

    def set_password(self, account: Account, password_hash: str, token: str) -> Deferred[Account]:
        """Then `token` is the account's only one."""
        return self._sign_in(lambda db: accounts.set_password(db, account, password_hash), token)

    def revoke_tokens(self, player: int) -> Deferred[None]:
        return self._run(lambda db: accounts.revoke_tokens(db, player))

    def _sign_in(self, find: Callable[[Connection], Account], token: str) -> Deferred[Account]:
        now = self._now()

        def find_and_note(db: Connection) -> Account:
            account = find(db)
            accounts.note_sign_in(db, account.id, token, now)
            return account

        return self._run(find_and_note)
