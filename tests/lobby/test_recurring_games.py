"""A club's recurring games open once each, and its calendar lists them.

The room's clock begins on Friday 15 January 2027, at 08:00 UTC.
"""

import re

import pytest

from tests.support.clubs import commit_unheard, founded, get, notices, open_games, wait_until
from tests.support.room import NO_LIMITS, Room

HOUR, DAY = 3600, 86_400


def next_start(client):
    return client.ask("club")["recurring"][0]["next_at"]


@pytest.mark.parametrize("start", ["sun 7:30pm", "Sunday 19:30"])
def test_a_tournament_opens_a_day_early_and_starts_by_itself(start):
    room, ann, bob = founded()
    ann.ask(f"schedule tournament start={start} title=Sunday night")
    wait_until(room, "2027-01-16T19:29:59Z")
    assert open_games(bob) == []
    room.wait(1)
    (game,) = open_games(bob)
    assert (game["starts_at"], next_start(bob)) == (
        "2027-01-17T19:30:00+00:00",
        "2027-01-24T19:30:00+00:00",
    )
    assert notices(bob, "club_game") == ["Riverside has a new game, Sunday night."]
    assert bob.last("notice")["hint"] == f"Type 'join {game['game']}'."
    for each in (ann, bob):
        each.ask(f"join {game['game']}")
    room.wait(DAY + 1)
    assert open_games(bob)[0]["state"] == "running"


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_crash_as_a_night_opens_neither_loses_nor_repeats_it(each_store, is_stored):
    room, ann, _ = founded()
    ann.ask("schedule start=Fri 09:00")
    room.worker.is_held = True
    room.wait(HOUR)
    if is_stored:
        commit_unheard(room)
    room = room.after_a_crash(downtime=5)
    room.wait(120)
    ann = room.resume(ann)
    assert (len(open_games(ann)), next_start(ann)) == (1, "2027-01-22T09:00:00+00:00")


@pytest.mark.parametrize("kind", ["cash", "tournament"])
@pytest.mark.parametrize(
    ("late", "games", "day"),
    [(HOUR - 1, 1, "01-24"), (HOUR + 1, 0, "01-24"), (21 * DAY + HOUR - 1, 1, "02-14")],
)
def test_a_missed_night_opens_within_the_hour_or_is_skipped(kind, late, games, day):
    room, ann, bob = founded()
    ann.ask(f"schedule {kind} start=Sun 08:00")
    room = room.after_a_crash(downtime=2 * DAY + late)
    ann, bob = room.resume(ann), room.resume(bob)
    assert (len(open_games(ann)), next_start(ann)) == (games, f"2027-{day}T08:00:00+00:00")
    for game in open_games(ann):
        for each in (ann, bob):
            each.ask(f"join {game['game']}")
        if kind == "tournament":
            ann.ask("start")
        assert room.play_hand(ann, bob)["game"] == game["game"]


def test_a_night_waits_for_a_failing_store_and_for_room_in_the_club():
    room, ann, _ = founded(Room(limits=f"{NO_LIMITS}[clubs]\ngames_per_club = 1\n"))
    ann.ask("schedule start=Fri 09:00 title=Weekly")
    code = ann.ask("host club")["game"]
    room.wait(HOUR + 600)
    ann.ask(f"close {code}")
    room.worker.is_broken = True
    room.wait(600)
    room.worker.is_broken = False
    room.wait(120)
    assert [game["title"] for game in open_games(ann)] == ["Weekly"]


def test_a_night_outlasts_the_manager_who_scheduled_it_but_not_unschedule():
    room, ann, bob = founded()
    ann.ask("role Bob manager")
    bob.ask("schedule start=Fri 09:00")
    ann.ask("expel Bob")
    room.wait(HOUR)
    assert ann.ask(f"info {open_games(ann)[0]['game']}")["host"] == "Ann"
    ann.ask("unschedule 1")
    room.wait(7 * DAY + 60)
    assert (open_games(ann), notices(bob, "club_game")) == ([], [])


def test_the_calendar_follows_daylight_saving_and_keeps_a_nights_id_when_it_opens():
    room, ann, bob = founded()
    ann.ask("clubset timezone=America/New_York")
    ann.ask("schedule tournament start=Sun 7:30pm title=Chips, dips; more")
    path = bob.ask("club")["calendar"]

    def values(key):
        return re.findall(
            rf"^{key}:(.*)\r$", get(room, path)[1].partition("VEVENT")[2], re.MULTILINE
        )

    starts, ids = values("DTSTART"), values("UID")
    assert (len(starts), starts[7:9]) == (26, ["20270308T003000Z", "20270314T233000Z"])
    assert set(values("SUMMARY")) == {r"Chips\, dips\; more"}
    room.wait(2 * DAY)
    assert (len(open_games(bob)), values("UID")[:26]) == (1, ids)


@pytest.mark.parametrize("end", ["resign", "expel Bob", "ban Bob"])
def test_a_calendars_address_works_only_for_a_present_member(end):
    room, ann, bob = founded()
    path = bob.ask("club")["calendar"]
    route, _, key = path.partition("=")
    for wrong in ("", "2", "2-", f"1{key[1:]}", f"{key}0", "%ff", "9" * 5000):
        assert get(room, f"{route}={wrong}")[0] == 404
    assert get(room, path)[0] == 200
    {"resign": bob, "expel Bob": ann, "ban Bob": room.keyboard()}[end].ask(end)
    assert get(room, path)[0] == 404
