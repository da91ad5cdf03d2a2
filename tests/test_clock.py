"""A wall clock that is set moves dates and scheduled starts, and no duration."""

import time
from datetime import datetime

import pytest
from twisted.internet.selectreactor import SelectReactor

from merlion.clock import Clock
from tests.support.room import Room, cash, league, tournament
from tests.support.tournaments import listed, started

HOUR = 3600


@pytest.mark.parametrize("step", [-HOUR, HOUR])
def test_a_real_reactors_timers_ignore_the_wall_clock(step, monkeypatch):
    wall, steady, fired = [1_800_000_000.0], [5.0], []
    for module_or_class, name in ((time, "time"), (SelectReactor, "seconds")):
        monkeypatch.setattr(module_or_class, name, lambda *_: wall[0])
    monkeypatch.setattr(time, "monotonic", lambda: steady[0])
    reactor = SelectReactor()
    reactor.callLater(10, fired.append, "set before")
    clock = Clock(reactor)
    clock.callLater(10, fired.append, "set after")
    wall[0] += step
    steady[0] += 9
    reactor.runUntilCurrent()
    assert (fired, clock.wall_time()) == ([], 1_800_000_000 + step)
    steady[0] += 1
    reactor.runUntilCurrent()
    assert sorted(fired) == ["set after", "set before"]


@pytest.mark.parametrize("step", [-HOUR, HOUR])
def test_turns_levels_and_a_leagues_end_keep_their_lengths(step):
    room = Room(tournament(level_seconds=600), league(npcs=6, duration_seconds=600))
    ann, bob = started(room, 2)
    (cat,) = room.seat("Cat", game="fast")
    room.wait(10)
    room.clock.wall_offset = step
    room.wait(1)
    assert ann.ask("standings cup")["next_level_seconds"] == 589
    assert cat.ask("standings fast")["seconds_left"] == 599
    assert room.resume(room.to_act(ann, bob)).turn["seconds"] == 9
    ends_at = next(row["ends_at"] for row in cat.ask("list")["games"] if row["id"] == "fast")
    assert datetime.fromisoformat(ends_at).timestamp() == room.clock.wall_time() + 599


def test_dates_follow_the_wall_clock():
    room = Room(cash())
    room.clock.wall_offset = 5 * HOUR
    ann, bob = room.seat("Ann", "Bob")
    room.play_hand(ann, bob, move="fold")
    assert ann.last("welcome")["time"] == pytest.approx(room.clock.wall_time(), abs=10)
    assert ann.ask("history")["hands"][0]["finished_at"].startswith("2027-01-15T13:00")
    (made_at,) = room.db.execute("SELECT MIN(made_at) FROM transfers").fetchone()
    assert made_at == ann.last("welcome")["time"]


@pytest.mark.parametrize(("step", "wait"), [(HOUR, HOUR), (-HOUR, 3 * HOUR)])
def test_a_scheduled_start_follows_the_wall_clock(step, wait):
    room = Room(tournament(start="10:00"))  # It is 08:00.
    ann, _ = room.seat("Ann", "Bob", game="cup")
    room.clock.wall_offset = step
    room.wait(wait - 1)
    assert listed(ann) == [(1, "registering", 2)]
    room.wait(1)
    assert listed(ann)[0] == (1, "running", 2)
