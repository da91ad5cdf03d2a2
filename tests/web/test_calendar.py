"""A calendar file follows RFC 5545, whatever players have typed."""

import re
from types import SimpleNamespace

from icalendar import Calendar

from merlion.web.calendar import calendar_file

FRIDAY = {
    "uid": "friday-1@example.org",
    "title": "Friday night",
    "starts_at": 1_800_000_000.0,
    "seconds": 5400.0,
    "description": "Entry is free.\nBring chips.",
    "url": "https://example.org/#join=ABC",
}


def lines_of(name, *changes):
    """Return the unfolded lines, without the help of the library that wrote them."""
    data = calendar_file(name, (SimpleNamespace(**FRIDAY | each) for each in changes))
    assert all(len(line) <= 75 and line.decode() for line in data.split(b"\r\n")[:-1])
    assert not any(part.errors for part in Calendar.from_ical(data).walk())
    return data.decode().replace("\r\n ", "").split("\r\n")[:-1]


def test_each_event_has_its_text_and_its_times_in_utc():
    lines = lines_of("Club", {}, {"uid": "friday-2@example.org"})
    assert set(lines) >= {
        "UID:friday-1@example.org",
        "UID:friday-2@example.org",
        "SUMMARY:Friday night",
        "DTSTART:20270115T080000Z",
        "DTEND:20270115T093000Z",
        r"DESCRIPTION:Entry is free.\nBring chips.",
        "URL:https://example.org/#join=ABC",
    }
    assert sum(bool(re.fullmatch(r"DTSTAMP:\d{8}T\d{6}Z", line)) for line in lines) == 2


def test_a_calendar_with_no_events_can_be_subscribed_to():
    lines = lines_of("Club")
    assert set(lines) >= {
        "VERSION:2.0",
        "PRODID:-//Merlion//Games//EN",
        "NAME:Club",
        "X-WR-CALNAME:Club",
        "REFRESH-INTERVAL;VALUE=DURATION:PT1H",
        "X-PUBLISHED-TTL:PT1H",
    }
    parts = [line.removeprefix("BEGIN:") for line in lines if line.startswith("BEGIN:")]
    assert parts == ["VCALENDAR", "VTIMEZONE", "STANDARD"]


def test_what_an_event_lacks_is_left_out():
    lines = lines_of("Club", {"seconds": 0, "description": "", "url": ""})
    assert not [line for line in lines if line.startswith(("DTEND", "DESCRIPTION", "URL"))]


def test_players_text_stays_text():
    typed = "a,b;c\\n \\N <b>\x00\r\nEND:VEVENT " + "é♠🂡" * 30
    written = "a\\,b\\;c\\\\n \\\\\u2060N <b> END:VEVENT " + "é♠🂡" * 30
    lines = lines_of(typed, dict.fromkeys(["uid", "title", "description", "url"], typed))
    assert {f"{key}:{written}" for key in ("NAME", "X-WR-CALNAME", "SUMMARY")} <= set(lines)
    assert "DESCRIPTION:" + written.replace(" END", "\\nEND") in lines
    assert lines.count("END:VEVENT") == 1
