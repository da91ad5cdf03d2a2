"""Reads must see what came before them, and must not hold up what comes after."""

from contextlib import closing
from functools import partial
from queue import SimpleQueue
from threading import Event

import pytest
from msgspec.structs import replace
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from merlion.history.export import FORMATS
from merlion.store import hands, statistics
from merlion.store.database import connect, migrate, migrations, transaction
from merlion.store.hands import HandFilter
from merlion.store.postgres import Postgres
from merlion.store.store import Store
from merlion.store.writer import Writer
from tests.support.cluster import empty_database
from tests.support.live import TIMEOUT
from tests.support.room import Room

ANN = 1


class Threads:
    """A real writer and reader, with the test in the reactor's place."""

    def __init__(self, link):
        self._calls = SimpleQueue()
        self.writer = Writer(link, lambda *call: self._calls.put(call))
        with closing(link()) as db:
            self.store = Store(db, self.writer, lambda: 0)
        self.writer.start()

    def outcome(self, deferred):
        outcomes = []
        deferred.addBoth(outcomes.append)
        while not outcomes:
            function, *arguments = self._calls.get(timeout=TIMEOUT)
            function(*arguments)
        return outcomes[0]


@pytest.fixture(params=["sqlite", "postgresql"])
def link(request, tmp_path):
    if request.param == "sqlite":
        return partial(connect, tmp_path / "db")
    return partial(Postgres, empty_database(request.getfixturevalue("postgres")))


@pytest.fixture
def db(link):
    with closing(link()) as db:
        migrate(db, migrations(db))
        yield db


@pytest.fixture
def threads(link):
    threads = Threads(link)
    yield threads
    threads.writer.stop()


@pytest.fixture(scope="module")
def hand():
    """Makes a hand of Ann's with any id and game."""
    room = Room()
    room.play_hand(*room.seat("Ann", "Bob"))
    (record,) = hands.latest(room.db, ANN, 1, None, None, None)
    return lambda number, game="main": replace(record, id=str(number), game=game)


@pytest.mark.parametrize(
    "ask",
    [
        lambda store: store.latest_hands(ANN, 10, repr),
        lambda store: store.text_page(HandFilter(ANN, None, None), FORMATS["phh"], 0, 10),
        lambda store: Deferred.fromCoroutine(store.tallies(ANN)),
    ],
    ids=["history and graph", "download", "stats"],
)
def test_a_hand_is_committed_while_a_read_is_stuck(threads, hand, monkeypatch, ask):
    began, may_end, decode = Event(), Event(), hands.decode_record

    def decode_slowly(text):
        began.set()
        may_end.wait(2 * TIMEOUT)
        return decode(text)

    for module in (hands, statistics):
        monkeypatch.setattr(module, "decode_record", decode_slowly)
    threads.store.games.save_hand(hand(1), None)
    reading = ask(threads.store)
    try:
        assert began.wait(TIMEOUT)
        assert threads.outcome(threads.store.games.save_hand(hand(2), None)) is None
        assert not reading.called
    finally:
        may_end.set()
    assert not isinstance(threads.outcome(reading), Failure)


def test_a_read_sees_a_hand_that_was_still_queued_when_it_was_asked_for(threads, hand):
    for number in range(20):
        threads.store.games.save_hand(hand(number), None)
        latest = threads.store.latest_hands(ANN, 1, lambda record: record.id)
        assert threads.outcome(latest) == [str(number)]


def test_a_read_cannot_write_and_the_next_read_works(threads, hand):
    threads.store.games.save_hand(hand(1), None)
    deleting = threads.writer.run(
        lambda db: db.execute("DELETE FROM hand_players"), is_read_only=True
    )
    assert threads.outcome(deleting).value.code == "unavailable"
    assert len(threads.outcome(threads.store.latest_hands(ANN, 1, repr))) == 1


def test_a_count_that_missed_a_hand_or_is_out_of_date_is_not_stored(db, hand):
    for number in (1, 2, 3):
        hands.save(db, hand(number))
    db.execute("DELETE FROM hand_players WHERE hand = 2")  # Another node has yet to commit it.
    with_a_gap = statistics.count(db, ANN)
    db.execute("INSERT INTO hand_players VALUES (?, 2, 'main')", (ANN,))
    statistics.save(db, with_a_gap)
    early = statistics.count(db, ANN)
    assert early.tallies["main"].hands == 3

    hands.save(db, hand(4))
    statistics.save(db, statistics.count(db, ANN))
    statistics.save(db, early)
    assert statistics.count(db, ANN).fresh == 0


def work_done(db, job):
    """The steps of SQLite's virtual machine, or the rows that PostgreSQL read."""
    if isinstance(db, Postgres):
        query = "SELECT SUM(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class "
        query += "WHERE relname LIKE 'hand%' AND pg_table_is_visible(oid)"
        db.execute("ANALYZE hands, hand_players")
        with transaction(db):
            before = db.execute(query).fetchone()[0]
            job()
            return db.execute(query).fetchone()[0] - before
    steps = []
    db.set_progress_handler(lambda: steps.append(1), 1)
    job()
    return len(steps)


def test_one_games_hands_are_found_without_reading_the_rest(db, hand):
    with transaction(db):
        for number in range(1500):
            hands.save(db, hand(number, "Side" if number in (0, 700) else "main"))

    def graph_and_download():
        graphed = hands.latest(db, ANN, 100, "Side", None, None)
        page = hands.page(db, HandFilter(ANN, "SIDE", None), 0, 25)
        assert [record.id for record in graphed + page.records] == ["700", "0", "0", "700"]
        assert hands.page(db, HandFilter(ANN, "none", None), 0, 25) == hands.HandPage([], None)

    assert 0 < work_done(db, graph_and_download) < 750
