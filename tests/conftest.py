import pytest
from hypothesis import HealthCheck, settings
from twisted.logger import formatEvent, globalLogPublisher

from tests.support.room import Room

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def faults():
    """The failures logged so far. The room survives its faults, so a test must look for them."""
    logged = []

    def observe(event):
        if "log_failure" in event:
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
    from merlion.games import table
    from merlion.poker import parse_cards, shuffled_deck

    decks = []

    def deck(seed, count):
        return parse_cards(decks.pop(0)) if decks else shuffled_deck(seed, count)

    monkeypatch.setattr(table, "shuffled_deck", deck)
    return decks.append
