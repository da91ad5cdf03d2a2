"""Schedules are read as people say them, and keep local time across daylight saving."""

import re
import tomllib
from datetime import UTC, datetime, time, timedelta
from itertools import takewhile
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from merlion.cluster.startup_checks import config_summary
from merlion.config import Config
from merlion.config.structuring import BadSettings, structure
from merlion.games.schedule import Schedule, zone_named
from merlion.protocol.rows import iso_time
from tests.support.room import Room, league, tournament

NEW_YORK = "America/New_York"
MANUAL = (Path(__file__).parents[2] / "docs/schedules.md").read_text("utf-8")


def at(text):
    return datetime.fromisoformat(text).timestamp()


def starts(schedule, moment):
    while (moment := schedule.next_after(moment)) is not None:
        yield moment


def configured(section):
    return structure(tomllib.loads(section), Config)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Friday 19:30", "Fridays at 19:30"),
        ("every Friday 7pm", "Fridays at 19:00"),
        (" FRI.\u00a07:30\u202fP.M. ", "Fridays at 19:30"),
        ("Friday nights at 19h30", "Fridays at 19:30"),
        ("every week on Friday\u2019s at 19.30", "Fridays at 19:30"),
        ("Fri 12am", "Fridays at 00:00"),
        ("Tues & Thurs @ 8 pm", "Tuesdays and Thursdays at 20:00"),
        ("Mon-Wed-Fri 7pm", "Mondays, Wednesdays and Fridays at 19:00"),
        ("Sat to Mon 7pm", "Mondays, Saturdays and Sundays at 19:00"),
        ("every day at 19:00:30", "Daily at 19:00:30"),
        ("2nd Tuesday 8pm", "The second Tuesday of each month at 20:00"),
        ("every second Tuesday of the month, 8pm", "The second Tuesday of each month at 20:00"),
        (["9pm", "03:00", time(9)], "Daily at 03:00, 09:00 and 21:00"),
        (["Fri 7pm", "Sat 8pm", "Fri 19:00"], "Fridays at 19:00; Saturdays at 20:00"),
    ],
)
def test_a_schedule_is_read_as_people_say_it(typed, words):
    assert Schedule.from_config(typed).in_zone(NEW_YORK).in_words == f"{words}, {NEW_YORK}"


def test_every_form_in_the_manual_means_what_it_says():
    rows = re.findall(r'^\| (`".*"`) \| (.*) \|$', MANUAL, re.MULTILINE)
    assert len(rows) == 9
    for forms, words in rows:
        for typed in re.findall(r'`"(.*?)"`', forms):
            assert Schedule.from_config(typed).in_words == f"{words}, UTC"


def test_words_name_each_zone_and_stay_short():
    mixed = Schedule.from_config(["Fri 7pm", "Sat 8pm UTC"]).in_zone(NEW_YORK)
    assert mixed.in_words == "Fridays at 19:00, America/New_York; Saturdays at 20:00, UTC"
    hourly = Schedule.from_config([f"{hour}:00" for hour in range(24)])
    assert hourly.in_words.endswith("10:00 and 11:00, UTC; and 12 more")
    assert Schedule.from_config("full").in_words == "When it is full"


@pytest.mark.parametrize(
    ("typed", "repeats"),
    [
        (["19:00", "last Fri 7pm"], True),
        (["Fri 7pm", "2027-03-01 19:00"], False),
        ("on-demand", False),
    ],
)
def test_a_schedule_repeats_if_all_its_times_recur(typed, repeats):
    assert Schedule.from_config(typed).repeats is repeats


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("Firday 19:30", "'firday' is not a weekday. Did you mean 'Friday'?"),
        ("Fry 7pm", "Did you mean 'Friday'?"),
        ("Mon, Wendsday 7pm", "Did you mean 'Wednesday'?"),
        ("frist Sat 8pm", "Did you mean 'first'?"),
        ("next Friday 7pm", "'next' is not a weekday"),
        ("Fri 19:30 EST", "goes in the key 'timezone'"),
        ("Fri 19:30+08:00", "goes in the key 'timezone'"),
        ("Fri 7pm New York", "goes in the key 'timezone'"),
        ("Fri", "not a time"),
        ("Fri 7", "not a time"),
        ("Fri 24:00", "not a time"),
        ("Fri 13pm", "not a time"),
        ("6th Fri 7pm", "not a time"),
        ("Sat 2027-03-01 7pm", "not a time"),
        ("2027-02-30 19:00", "no such date"),
        ("Friday night 7:30", "07:30 is in the morning"),
        ("Fri 7pm, Sat 8pm", "more than one time"),
        ("every other Friday 7pm", "cannot recur every two weeks"),
        ("every 2nd Friday 7pm", "cannot recur every two weeks"),
        ("monthly Fri 7pm", "needs a week and one weekday"),
        ("first weekday 7pm", "needs a week and one weekday"),
        ("1st of the month 7pm", "needs a week and one weekday"),
        ("first Sat and last Fri 7pm", "the week comes first, and once"),
        ("weekly 7pm", "needs a weekday"),
        pytest.param("Fri " * 100_000 + "7pm", "not a time", id="long text"),
        pytest.param(["7pm"] * 100_000, "at most 2,000 times", id="long list"),
        pytest.param([["7pm"] * 100_000], "not a time", id="nested list"),
        pytest.param(10**5000, "not a time", id="long number"),
    ],
)
def test_a_start_that_cannot_be_read_is_refused_with_the_cause(typed, fault):
    with pytest.raises(ValueError, match=re.escape(fault)) as refused:
        Schedule.from_config(typed)
    assert len(str(refused.value)) < 300


PIECES = "fri|mon|last|5th|every|month|weekdays|-|,|.|:| | | |7|19:30|pm|utc|2027-03-01|\x1b"


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=8).map("".join))
def test_any_text_is_either_refused_by_name_or_has_a_start(typed):
    try:
        schedule, fault = Schedule.from_config(typed), None
    except ValueError as error:
        fault = str(error)
    if fault:
        assert re.fullmatch(r"has '[^\x1b]*", fault)
    else:
        assert schedule.in_zone(NEW_YORK).next_after(0) > 0


@pytest.mark.parametrize("typed", ["america/new_york", " AMERICA/NEW YORK ", "America / New York"])
def test_a_zone_is_found_in_any_case_and_with_spaces(typed):
    assert zone_named(typed).key == NEW_YORK


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("New York", "Did you mean 'America/New_York'?"),
        ("America/NewYork", "Did you mean 'America/New_York'?"),
        ("Europe/Londn", "Did you mean 'Europe/London'?"),
        ("Sidney", "Did you mean 'Australia/Sydney'?"),
        ("Pacific Time", "Did you mean 'US/Pacific'?"),
        ("EST", "follows any daylight saving. Did you mean 'America/New_York'?"),
        ("America/Seattle", "Use a region and its main city"),
        ("GMT+8", "Use a region and its main city"),
        ("", "Use a region and its main city"),
        ("localtime", "not a known time zone"),
        ("Europe", "not a known time zone"),
        ("zone.tab", "not a known time zone"),
        ("../zoneinfo/UTC", "not a known time zone"),
        pytest.param("a" * 10**6, "not a known time zone", id="long text"),
    ],
)
def test_an_unknown_zone_suggests_the_nearest(typed, hint):
    with pytest.raises(ValueError, match=re.escape(hint)) as refused:
        zone_named(typed)
    assert len(str(refused.value)) < 200


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ("Mon 19:00", "2027-03-01T19:00-05:00"),
        ("Sun 22:00", "2027-02-28T22:00-05:00"),
        ("2027-07-01 19:00", "2027-07-01T19:00-04:00"),
        (datetime(2027, 7, 1, 19), "2027-07-01T19:00-04:00"),
        (time(18), "2027-03-01T18:00-05:00"),
        ("19:00 UTC", "2027-03-01T19:00Z"),
        ("Mon 01:00z", "2027-03-01T01:00Z"),
        ("2027-07-01 19:00 UTC", "2027-07-01T19:00Z"),
        ("2027-07-01 7pm UTC", "2027-07-01T19:00Z"),
        ("2027-07-01T19:00Z", "2027-07-01T19:00Z"),
        ("2027-07-01T19:00+08:00", "2027-07-01T19:00+08:00"),
        (datetime(2027, 7, 1, 19, tzinfo=UTC), "2027-07-01T19:00Z"),
        ("2027-03-14 02:30", "2027-03-14T03:30-04:00"),
        ("2027-11-07 01:30", "2027-11-07T01:30-04:00"),
        ("9999-12-31 23:00", "9999-12-31T23:59:59Z"),
    ],
)
def test_a_time_is_in_the_zone_unless_it_names_its_own(typed, start):
    schedule = Schedule.from_config(typed).in_zone("Asia/Tokyo").in_zone(NEW_YORK)
    assert schedule.next_after(at("2027-03-01T00:00Z")) == at(start)


def wall_clock(zone, year):
    """Return the start that each quarter of an hour means, by watching a clock for a year.

    It converts only from UTC to local time, which is never ambiguous.
    """
    step, first_seen, before = timedelta(minutes=15), {}, None
    for moment in range(int(at(f"{year}-01-01T00:00Z")), int(at(f"{year + 1}-01-15T00:00Z")), 900):
        shown = datetime.fromtimestamp(moment, ZoneInfo(zone)).replace(tzinfo=None)
        first_seen.setdefault(shown, moment)
        for skipped in range((shown - before) // step - 1 if before else 0):
            first_seen[before + step * (skipped + 1)] = moment + 900 * skipped
        before = shown
    return first_seen


def nth(days, weekday, index):
    months = {}
    for day in days:
        if day.weekday() == weekday:
            months.setdefault((day.year, day.month), []).append(day)
    return [day for month in months.values() for day in month[index:][:1]]


@pytest.mark.parametrize(
    ("zone", "year"),
    [
        (NEW_YORK, 2027),
        ("Europe/Dublin", 2028),  # Its winter time is the exception, and this is a leap year.
        ("Australia/Sydney", 2027),
        ("Australia/Lord_Howe", 2027),  # Its clocks move by half an hour.
        ("Pacific/Chatham", 2027),
        ("America/Santiago", 2027),  # Its clocks change at midnight.
        ("America/Nuuk", 2027),  # The last hour of a Saturday is skipped.
        ("Pacific/Apia", 2011),  # Friday 30 December was skipped whole.
        ("Asia/Kathmandu", 2027),
    ],
)
def test_a_year_of_starts_agrees_with_watching_the_clock(zone, year):
    clock = wall_clock(zone, year)
    days = sorted({shown.date() for shown in clock})
    rules = {
        "daily": days,
        "Sun": [day for day in days if day.weekday() == 6],
        "Mon-Fri": [day for day in days if day.weekday() < 5],
        "first Sun": nth(days, 6, 0),
        "2nd Sun": nth(days, 6, 1),
        "fifth Fri": nth(days, 4, 4),
        "last Sat": nth(days, 5, -1),
    }
    since, until = at(f"{year}-02-01T00:00Z"), at(f"{year + 1}-01-05T00:00Z")
    for of_day in (time(0), time(1, 30), time(1, 45), time(2), time(2, 15), time(3), time(23, 30)):
        for words, chosen in rules.items():
            moments = {clock.get(datetime.combine(day, of_day), 0) for day in chosen}
            expected = sorted(moment for moment in moments if since < moment < until)
            schedule = Schedule.from_config(f"{words} {of_day}").in_zone(zone)
            assert list(takewhile(until.__gt__, starts(schedule, since))) == expected
            assert [schedule.next_after(moment - 1) for moment in expected] == expected


def test_a_skipped_time_and_the_time_that_it_moves_to_start_one_run():
    schedule = Schedule.from_config(["02:30", "03:30"]).in_zone(NEW_YORK)
    coming = starts(schedule, at("2027-03-14T00:00Z"))
    assert [next(coming), next(coming)] == [at("2027-03-14T07:30Z"), at("2027-03-15T06:30Z")]


@pytest.mark.parametrize("game", [tournament, league])
def test_the_start_of_a_games_settings_follows_its_timezone(game):
    (settings,) = configured(game(start=["Fri 19:30"], timezone="america/new york")).games
    assert (settings.timezone, settings.start.in_words) == (
        NEW_YORK,
        "Fridays at 19:30, America/New_York",
    )
    assert evolve(settings, timezone="utc").start == Schedule.from_config("Fri 19:30")
    moved = evolve(settings, start=Schedule.from_config("Sat 8pm"))
    assert moved.start.in_words == "Saturdays at 20:00, America/New_York"


def test_a_fault_in_the_config_names_its_key():
    with pytest.raises(BadSettings) as refused:
        configured(tournament(timezone="New York") + league(start="Firday 7pm"))
    assert sorted(refused.value.problems) == [
        "fastfold.fast.start has 'Firday 7pm', but 'firday' is not a weekday. "
        "Did you mean 'Friday'?",
        "tournament.cup.timezone is 'New York', which is not a known time zone. "
        "Did you mean 'America/New_York'?",
    ]


def test_nodes_compare_days_and_zones_and_write_older_forms_as_before():
    def summary(*start, **keys):
        return config_summary(configured(tournament(start=start, **keys)))

    typed = ["7pm", "7pm UTC", "Fri 7pm", "Sat 7pm", "first Sat 7pm", "last Sat 7pm"]
    assert len({summary(start, timezone=NEW_YORK) for start in typed}) == len(typed)
    assert '"19:00:00, 2027-03-01 19:00:00+00:00"' in summary("7pm UTC", "2027-03-01 19:00")


def test_the_manuals_command_creates_a_game_whose_info_gives_its_schedule_after_a_restart():
    room = Room()
    room.keyboard().ask(re.search("`(create .*?)`", MANUAL)[1])
    info = room.after_a_crash().guest("Ann").ask("info weekly")
    assert "Schedule: Fridays at 19:30, America/New_York." in info["summary"]
    assert info["runs"][0]["starts_at"] == iso_time(at("2027-01-15T19:30-05:00"))


def listed_runs(room):
    return [(run["run"], run["starts_at"]) for run in room.connect().ask("info cup")["runs"]]


@pytest.mark.parametrize("game", [tournament, league])
@pytest.mark.parametrize("downtime", [0, 2400, 3590])
def test_a_repeated_time_starts_once_across_a_restart_within_that_hour(game, downtime):
    section = game("cup", start="Sun 01:30", timezone=NEW_YORK)
    room = Room(section, now=at("2027-11-07T01:29-04:00"))
    ann, _ = room.seat("Ann", "Bob", game="cup")
    room.wait(59)
    assert ann.all("hand_started") == []
    room.wait(6)
    assert ann.all("hand_started")

    room = room.after_a_crash(downtime=downtime)
    next_week = iso_time(at("2027-11-14T01:30-05:00"))
    assert [start for run, start in listed_runs(room) if run > 1] == [next_week]


def test_a_run_that_was_missed_the_first_time_round_starts_only_if_people_have_entered():
    section = tournament(start="Sun 01:30", timezone=NEW_YORK)
    empty, entered = (Room(section, now=at("2027-11-07T01:20-04:00")) for _ in range(2))
    players = entered.seat("Ann", "Bob", game="cup")
    empty, entered = (room.after_a_crash(downtime=3000) for room in (empty, entered))
    next_week = iso_time(at("2027-11-14T01:30-05:00"))
    assert [start for _, start in listed_runs(empty)] == [next_week]

    ann, _ = map(entered.resume, players)
    entered.run_until(lambda: ann.all("hand_started"), seconds=180)
    assert listed_runs(entered)[1:] == [(2, next_week)]
