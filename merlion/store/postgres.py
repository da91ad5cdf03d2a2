"""PostgreSQL, for a room of several nodes."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from enum import Enum
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.numeric import IntLoader

from merlion.store.database import InDoubt, Outage, SharedDatabase, StoreError

# The server ends the transaction of a node that has stopped in one, and so frees its locks.
IDLE_SECONDS = 4

_LINK = {
    "application_name": "merlion",
    "client_encoding": "utf8",
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}
_ROOM_LOCK = "hashtext('merlion:' || current_schema())"
_OUTAGES = (psycopg.OperationalError, psycopg.InterfaceError, errors.ReadOnlySqlTransaction)


class Postgres(SharedDatabase):
    """It connects when it must. A node is `is_brisk`: it never rests within a transaction."""

    def __init__(self, url: str, *, is_brisk: bool = False) -> None:
        try:
            self._options: dict[str, Any] = _LINK | conninfo_to_dict(url)
        except psycopg.Error:  # Whose message would quote any password.
            raise StoreError("cluster.database is not a PostgreSQL URL") from None
        self._is_brisk = is_brisk
        self._link: psycopg.Connection | None = None
        self._is_in_transaction = False
        self._name, self._commits = secrets.token_hex(8), 0

    def __str__(self) -> str:
        host, port, name = (self._options.get(key, "") for key in ("host", "port", "dbname"))
        return f"PostgreSQL at {host or 'localhost'}:{port or 5432}/{name}"

    def execute(self, sql: str, parameters: Sequence[Any] = (), /) -> Any:
        if parameters:
            sql = sql.replace("%", "%%").replace("?", "%s")
        try:
            link = self._link = self._link or self._connect()
            return link.execute(sql, [_plain(value) for value in parameters] or None)
        except psycopg.Error as error:
            is_broken = self._link is None or self._link.closed
            is_outage = isinstance(error, _OUTAGES) and not (error.sqlstate or "").startswith("54")
            if not (is_broken or is_outage):  # Class 54 is a value too large, which will not pass.
                raise
            self.close()
            raise Outage(str(error).strip().partition("\n")[0]) from error

    @contextmanager
    def transaction(self, *, is_exclusive: bool) -> Iterator[None]:
        """The lock lets the store's jobs read and then write, just as they do in SQLite."""
        lock = "pg_advisory_xact_lock" if is_exclusive else "pg_advisory_xact_lock_shared"
        with self._begun(f"BEGIN; SELECT {lock}({_ROOM_LOCK})"):
            yield
            self._commit()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with self._begun("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"):
            yield
            self.execute("COMMIT")

    def was_committed(self) -> bool:
        # The lock is not ours until the doubtful transaction has ended, one way or the other.
        with self._begun(f"BEGIN; SELECT pg_advisory_xact_lock({_ROOM_LOCK})"):
            query = "SELECT number FROM commits WHERE writer = ?"
            last = self.execute(query, (self._name,)).fetchone()
            self.execute("COMMIT")
        return bool(last == (self._commits,))

    def version(self) -> int:
        if self.execute("SELECT to_regclass('room')").fetchone() == (None,):
            return 0
        return int(self.execute("SELECT version FROM room").fetchone()[0])

    def close(self) -> None:
        link, self._link = self._link, None
        if link:
            link.close()

    def _connect(self) -> psycopg.Connection:
        if self._is_in_transaction:
            raise Outage("the link broke during a transaction")
        link = psycopg.connect(**self._options, autocommit=True)
        link.adapters.register_loader("numeric", IntLoader)  # The type of a SUM.
        # Whatever the server's default, a statement must see what was committed while it waited for
        # a lock, and a lease's renewal must not fail because it has raced with another node's.
        link.execute("SET default_transaction_isolation = 'read committed'")
        if self._is_brisk:
            link.execute(f"SET idle_in_transaction_session_timeout = '{IDLE_SECONDS}s'")
        return link

    @contextmanager
    def _begun(self, statements: str) -> Iterator[None]:
        is_old_link = self._link is not None
        try:
            self.execute(statements)
        except Outage:
            if not is_old_link:
                raise
            self.execute(statements)  # The server may have restarted since it was last needed.
        self._is_in_transaction = True
        try:
            yield
        except BaseException:
            with suppress(Outage):
                self.execute("ROLLBACK")
            raise
        finally:
            self._is_in_transaction = False

    def _commit(self) -> None:
        self._commits += 1
        try:
            # A transaction that has only read leaves no mark, and so does not wait for the disk.
            self.execute(
                f"INSERT INTO commits (writer, number) SELECT '{self._name}', {self._commits} "
                "WHERE pg_current_xact_id_if_assigned() IS NOT NULL ON CONFLICT (writer) "
                "DO UPDATE SET number = excluded.number, made_at = now(); COMMIT"
            )
        except Outage as error:
            raise InDoubt(str(error)) from error


@contextmanager
def opened(url: str) -> Iterator[Postgres]:
    """A connection for work outside play, whose failures become a StoreError."""
    with closing(Postgres(url)) as db:
        try:
            yield db
        except (psycopg.Error, StoreError) as error:
            raise StoreError(f"cannot use {db}: {error}") from error


def _plain(value: object) -> object:
    """As SQLite would store it, but for NUL, which no name holds and PostgreSQL refuses."""
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, str):
        return value.replace("\0", "\ufffd")
    return int(value) if isinstance(value, bool) else value
