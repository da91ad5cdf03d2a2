import os
import signal
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings
from twisted.logger import formatEvent, globalLogPublisher

from merlion.sandbox import servers
from merlion.store.postgres import Postgres
from tests.support import room as rooms
from tests.support.cluster import empty_database, require, running
from tests.support.room import Room

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since the tests of real servers spend most of their time waiting."""
    return min(8, (os.cpu_count() or 1) + 1)


_FOLDERS_WITH_SOCKETS = {"browser", "cluster", "live"}
_SERVER_FIXTURES = {"postgres", "own_postgres", "redis"}


def pytest_configure(config):
    # A shell's background job ignores Ctrl-C, and so would the programs that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The tests start hundreds of servers, and each would otherwise compile the whole package.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    config.addinivalue_line("markers", "sockets: uses real sockets, so `make quick` leaves it out")
    config.addinivalue_line("markers", "installs: needs a package index, so `make installs` has it")


def pytest_collection_modifyitems(items):
    for item in items:
        needs_a_server = "postgresql" in item.name or _SERVER_FIXTURES & {*item.fixturenames}
        if needs_a_server or item.path.parent.name in _FOLDERS_WITH_SOCKETS:
            item.add_marker(pytest.mark.sockets)


@pytest.fixture(autouse=True)
def faults():
    """The failures logged so far. The room survives its faults, so a test must look for them."""
    logged = []

    def observe(event):
        if "log_failure" in event and not event["log_failure"].check(rooms.PlantedFault):
            logged.append(f"{formatEvent(event)}\n{event['log_failure'].getTraceback()}")

    globalLogPublisher.addObserver(observe)
    yield logged
    globalLogPublisher.removeObserver(observe)
    assert not logged, logged[0]


@pytest.fixture
def room():
    """A room with one cash table, `main`: six seats, blinds of 1/2, no NPCs."""
    return Room()


@pytest.fixture
def stack_the_deck(monkeypatch):
    """Fixes the next hands' cards: hole cards from the button's left, and then the board."""
    from merlion.poker import parse_cards, shuffled_deck
    from merlion.table import new_hand

    decks = []

    def deck(seed, count, cards):
        return parse_cards(decks.pop(0)) if decks else shuffled_deck(seed, count, cards)

    monkeypatch.setattr(new_hand, "shuffled_deck", deck)
    return decks.append


@contextmanager
def postgres_server(*settings):
    require("postgres")
    # Not under pytest's own folder, which the server's user may not be able to enter.
    with (
        TemporaryDirectory() as folder,
        running(servers.PostgresServer(Path(folder), *settings)) as server,
    ):
        yield server


@pytest.fixture(scope="session")
def postgres():
    with postgres_server("fsync=off") as server:
        yield server


@pytest.fixture
def own_postgres():
    """One that the test may stop."""
    with postgres_server() as server:
        yield server


@pytest.fixture(scope="session")
def redis(tmp_path_factory):
    require("redis-server")
    with running(servers.Redis(tmp_path_factory.mktemp("redis"))) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def each_store(request, monkeypatch):
    """Runs a test again with its rooms in PostgreSQL."""
    with ExitStack() as links:
        if request.param == "postgresql":
            server = request.getfixturevalue("postgres")
            monkeypatch.setattr(
                rooms,
                "new_database",
                lambda: links.enter_context(closing(Postgres(empty_database(server)))),
            )
        yield
