"""Opening a room's database, and bringing its schema up to date."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

DATABASE_FILE = "merlion.db"
_ROWS_AT_A_TIME = 200


class StoreError(Exception):
    """The stored data cannot be used. The message is for the operator."""


def connect(path: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        # An announced result must survive a power cut, and not only a killed process.
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA foreign_keys = ON")
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection for work outside play, whose failures become a StoreError."""
    try:
        db = connect(path)
        try:
            yield db
        finally:
            db.close()
    except (sqlite3.Error, StoreError) as error:
        raise StoreError(f"cannot use {path}: {error}") from error


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def insert_rows(db: sqlite3.Connection, statement: str, rows: Sequence[Sequence[object]]) -> None:
    """`statement` has {} for its values. `executemany` waits for the interpreter at each row."""
    for start in range(0, len(rows), _ROWS_AT_A_TIME):
        some = rows[start : start + _ROWS_AT_A_TIME]
        marks = ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some))
        db.execute(statement.format(marks), [value for row in some for value in row])


def migrations() -> list[str]:
    """The scripts in order. The nth takes the schema to version n."""
    folder = files(__package__).joinpath("migrations")
    names = sorted(script.name for script in folder.iterdir() if script.name.endswith(".sql"))
    return [folder.joinpath(name).read_text("utf-8") for name in names]


def schema_version(db: sqlite3.Connection, known: int) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > known:
        raise StoreError(f"a newer Merlion wrote it (schema {version}; this one knows {known})")
    return version


def require_current_schema(db: sqlite3.Connection) -> None:
    """For a reader, which leaves upgrades to the server."""
    known = len(migrations())
    if schema_version(db, known) < known:
        raise StoreError("its schema is out of date; start the server once to upgrade it")


def migrate(db: sqlite3.Connection, scripts: Sequence[str]) -> None:
    version = schema_version(db, len(scripts))
    for number, script in enumerate(scripts[version:], start=version + 1):
        with db:
            db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number};")
