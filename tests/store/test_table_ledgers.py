"""A released room gets its tables' ledgers when it is upgraded, and the audit checks them."""

import pytest

from merlion.store import table_ledgers
from merlion.store.audit import audit
from merlion.store.database import migrate, migrations
from tests.cluster.test_released_room import restored
from tests.games.cash.hosting import hosted, ledger
from tests.store.test_database import stored_by_schema
from tests.support.cluster import empty_database
from tests.support.room import Room


def totals(db, game):
    rows = table_ledgers.read(db, game, None).rows.values()
    return {row.name: (row.bought_in, row.cashed_out, row.stack, row.net) for row in rows}


def test_a_released_sqlite_room_gets_its_ledger_and_goes_on():
    db = stored_by_schema(1)
    migrate(db, migrations(db))
    assert totals(db, "main") == {"Ann": (200, 0, 400, 200), "Bob": (200, 0, 0, -200)}
    room = Room(db=db)
    assert ledger(room.guest("Cat"), "main")["Ann"] == (200, 400, 0, 200)
    room.audit()


def test_the_upgrade_counts_a_deleted_guest_and_not_a_deleted_hand():
    db = stored_by_schema(1)
    migrate(db, migrations(db)[:6])
    db.execute("PRAGMA foreign_keys = OFF")
    db.execute("UPDATE transfers SET kind = 'old_hand' WHERE kind = 'hand'")
    db.execute("DELETE FROM players WHERE name = 'Bob'")
    migrate(db, migrations(db))
    assert totals(db, "main") == {"Ann": (200, 0, 400, 200), "(deleted guest)": (200, 0, 0, -200)}


def test_a_released_postgresql_room_gets_its_ledgers(postgres):
    with restored(empty_database(postgres)) as db:
        migrate(db, migrations(db))
        for game in ("main", "9CT356"):
            assert sorted(totals(db, game).values()) == [(200, 0, 198, -2), (200, 0, 202, 2)]


@pytest.mark.usefixtures("each_store")
@pytest.mark.parametrize(
    ("tampering", "problem"),
    [
        ("UPDATE table_totals SET bought_in = 1 WHERE name = 'Ann'", "off by -199 bought in"),
        ("UPDATE table_totals SET cashed_out = 7 WHERE name = 'Ann'", "7 cashed out"),
        ("UPDATE table_totals SET corrected = 0", "-50 corrected"),
        ("DELETE FROM table_totals WHERE name = 'Bob'", "off by -250 bought in"),
        ("DELETE FROM corrections", "no host is named"),
        ("UPDATE transfers SET kind = 'buy_in' WHERE kind = 'correction'", "50 corrected"),
        ("UPDATE entries SET place = '' WHERE amount = -50", "whose chips are its own"),
    ],
)
def test_the_audit_finds_a_tampered_ledger(tampering, problem):
    room, ann, _ = hosted("own_chips=on")
    ann.ask("correct Bob +50")
    room.audit()
    room.db.execute(tampering)
    assert any(problem in found for found in audit(room.db).problems), audit(room.db).problems
