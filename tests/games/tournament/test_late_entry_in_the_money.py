"""Nobody can buy a prize by entering once every place that is left is paid."""

from tests.support.room import Room, tournament
from tests.support.tournaments import always_wins, shove, started

LATE = {"late_seconds": 1000, "re_entries": 1}


def test_entry_closes_when_the_field_is_in_the_money(monkeypatch):
    always_wins(monkeypatch, "Ann")
    room = Room(tournament(paid_percent=50, **LATE))
    ann, bob, cat, dan = players = started(room, 4)
    shove(room, players, ann, bob, cat)
    assert (bob.last("eliminated")["final"], bob.last("eliminated")["can_re_enter"]) == (
        True,
        False,
    )
    assert "too late" in bob.refusal("join cup:1")["message"]
    assert dan.ask("list")["games"][0]["late_until"] is None


def test_a_newcomer_cannot_add_the_paid_place_that_they_would_take(monkeypatch):
    always_wins(monkeypatch, "Ann")
    room = Room(tournament(paid_percent=30, **LATE))
    players = started(room, 4)  # One place is paid among four, and two would be among five.
    shove(room, players, *players)
    assert "too late" in room.guest("Eve").refusal("join cup:1")["message"]
    assert players[1].ask("join cup")["entries"] == 2
