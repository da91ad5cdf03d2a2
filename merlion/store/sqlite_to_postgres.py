"""This copies a room from SQLite into PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from merlion.store import leases
from merlion.store.database import (
    SharedDatabase,
    StoreError,
    insert_rows,
    migrate,
    migrations,
    require_recent_sqlite,
    schema_version,
    transaction,
)

# Each table follows those that it refers to, and names its auto-increment column, if it has one.
TABLES = {
    "players": "id",
    "tokens": None,
    "transfers": "id",
    "entries": None,
    "balances": None,
    "table_totals": None,
    "corrections": None,
    "hands": "number",
    "hand_players": None,
    "serials": None,
    "runs": None,
    "finishes": None,
    "purchases": None,
    "awards": None,
    "tallies": None,
    "progress": "rowid",
    "made_games": "rowid",
    "closed_games": None,
    "clubs": None,
    "club_games": None,
    "invitations": None,
    "sanctions": None,
    "acts": "number",
}
_ROWS_AT_A_TIME = 2000


@contextmanager
def upgraded_copy(path: Path) -> Iterator[sqlite3.Connection]:
    """Yield a temporary copy of a room, with the current schema. The file itself is only read."""
    require_recent_sqlite()
    with closing(sqlite3.connect("", isolation_level=None)) as copy:
        try:
            with closing(sqlite3.connect(path)) as original:
                original.backup(copy)
            if not schema_version(copy, len(migrations(copy))):
                raise StoreError("there is no room in it")
            migrate(copy, migrations(copy))
        except (sqlite3.Error, StoreError) as error:
            raise StoreError(f"cannot use {path}: {error}") from error
        yield copy


def copy_room(source: sqlite3.Connection, target: SharedDatabase) -> dict[str, int]:
    """Copy every row in one transaction, and return how many each table had."""
    migrate(target, migrations(target))
    with transaction(target):
        if running := leases.live_nodes(target):
            raise StoreError(f"node {running[0].name} is running on it; stop every node first")
        if target.execute("SELECT 1 FROM players LIMIT 1").fetchone():
            raise StoreError("it has players of its own, and is left as it is")
        # Nodes leave rows even if no player has come, such as hands among NPCs.
        target.execute(f"TRUNCATE {', '.join(TABLES)}, leases")
        return {table: _copy_table(source, target, table) for table in TABLES}


def _copy_table(source: sqlite3.Connection, target: SharedDatabase, table: str) -> int:
    counter, count = TABLES[table], 0
    rows = source.execute(f"SELECT *{', rowid' * (counter == 'rowid')} FROM {table}")
    columns = ", ".join(column[0] for column in rows.description)
    while some := rows.fetchmany(_ROWS_AT_A_TIME):
        insert_rows(target, f"INSERT INTO {table} ({columns}) VALUES {{}}", some)
        count += len(some)
    if counter:
        # The id of a player who has been deleted must not be reused.
        (last,) = source.execute(
            f"SELECT MAX(n) FROM (SELECT MAX({counter}) AS n FROM {table} "
            "UNION SELECT seq FROM sqlite_sequence WHERE name = ?)",
            (table,),
        ).fetchone()
        restart = "SELECT setval(pg_get_serial_sequence(?, ?), ?, FALSE)"
        target.execute(restart, (table, counter, (last or 0) + 1))
    return count
