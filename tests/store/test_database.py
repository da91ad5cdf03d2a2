import sqlite3
from pathlib import Path
from queue import SimpleQueue
from threading import Event
from types import SimpleNamespace

import pytest

from merlion.protocol.errors import Code, Refusal
from merlion.store import data_lock
from merlion.store.committer import Committer, Task
from merlion.store.counters import IdAllocator, reserve
from merlion.store.database import StoreError, connect, migrate, migrations
from merlion.store.writer import Writer
from tests.support.room import Room, cash, tournament


def schema(db):
    return sorted(db.execute("SELECT name, sql FROM sqlite_schema").fetchall())


def stored_by_schema(version):
    db, dump = connect(":memory:"), Path(__file__).with_name(f"schema_{version}.sql").read_text()
    db.executescript(f"PRAGMA foreign_keys = OFF; {dump} PRAGMA foreign_keys = ON")
    return db


def test_an_upgraded_database_equals_a_fresh_one():
    old, fresh = stored_by_schema(1), connect(":memory:")
    for db in (old, fresh):
        migrate(db, migrations(db))
    assert schema(old) == schema(fresh)


def test_a_room_stored_by_schema_1_opens_whole():
    room = Room(cash(), db=stored_by_schema(1))
    ann = room.connect()
    assert ann.ask("login Ann secret")["chips"] == 10_200
    (hand,) = ann.ask("history")["hands"]
    assert (hand["cards"], hand["pots"][0]["amount"]) == (["As", "Ad"], 400)
    assert room.audit().hands == 1


def test_a_room_stored_by_schema_4_goes_on():
    room = Room(tournament(start="full", max_players=2), db=stored_by_schema(4))
    ann, bob = room.connect(), room.connect()
    (code,) = ann.ask("login Ann secret")["hosting"]
    assert bob.ask("login Bob secret")["games"] == ["cup"]
    assert (ann.ask(f"info {code}")["members"], ann.ask("stats")["hands"]) == (["Ann", "Bob"], 1)
    assert [row["stack"] for row in ann.ask("standings cup")["standings"]] == [1010, 990]
    assert "muted" in bob.refusal("say hello")["message"]
    room.play_hand(ann, bob)
    assert (len(ann.ask("history")["hands"]), room.audit().hands) == (2, 2)


def test_a_migration_that_fails_changes_nothing():
    db = connect(":memory:")
    with pytest.raises(sqlite3.OperationalError):
        migrate(db, ["CREATE TABLE a (x)", "CREATE TABLE b (x); NONSENSE"])
    assert ([name for name, _ in schema(db)], db.in_transaction) == (["a"], False)
    migrate(db, ["CREATE TABLE a (x)", "CREATE TABLE b (x)"])
    assert db.execute("PRAGMA user_version").fetchone() == (2,)


def test_a_commit_goes_past_the_drives_cache_on_macos():
    assert connect(":memory:").execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_the_data_can_be_locked_only_once_at_a_time(tmp_path, monkeypatch, platform):
    monkeypatch.setattr(data_lock, "sys", SimpleNamespace(platform=platform))
    unlock = data_lock.lock_data(tmp_path)
    with pytest.raises(BlockingIOError):
        data_lock.lock_data(tmp_path)
    unlock()
    data_lock.lock_data(tmp_path)()


def test_a_newer_schema_is_refused():
    db = connect(":memory:")
    db.execute("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer Merlion"):
        migrate(db, migrations(db))


@pytest.mark.usefixtures("each_store")
def test_a_refused_job_is_undone_without_harm_to_its_group(room):
    db = room.db
    db.execute("CREATE TABLE t (x INTEGER)")

    def insert(value, then_refuse=False):
        def job(db):
            db.execute("INSERT INTO t VALUES (?)", (value,))
            if then_refuse:
                raise Refusal(Code.NOT_ALLOWED, "No.")

        return job

    jobs = [insert(1), insert(2, then_refuse=True), insert(3)]
    settled = Committer().commit(lambda: db, [Task(job, False, None) for job in jobs])
    assert settled[1][1].value.message == "No."
    assert db.execute("SELECT x FROM t").fetchall() == [(1,), (3,)]


def test_jobs_that_queue_behind_a_commit_share_the_next_and_stopping_waits_for_them(tmp_path):
    deliveries, results, began, may_end = SimpleQueue(), [], Event(), Event()
    writer = Writer(lambda: connect(tmp_path / "db"), lambda *call: deliveries.put(call))
    writer.start()
    writer.run(lambda db: began.set() or may_end.wait())
    began.wait()
    for number in range(3):
        writer.run(lambda db, number=number: number).addCallback(results.append)
    may_end.set()
    writer.stop()

    groups = [deliveries.get() for _ in range(deliveries.qsize())]
    assert [len(settled) for _, settled in groups if settled] == [1, 3]
    for deliver, *arguments in groups:
        deliver(*arguments)
    assert results == [0, 1, 2]


@pytest.mark.usefixtures("each_store")
def test_ids_never_repeat_even_when_two_draw_on_one_database(room):
    sources = [IdAllocator("test", reserve(room.db, "test", 4), room.worker.run) for _ in range(2)]
    drawn = []
    for source in sources * 50:
        drawn.append(source())
        room.wait(0)
    assert len(set(drawn)) == 100
