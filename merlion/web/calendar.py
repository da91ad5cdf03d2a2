"""Games are written here as an iCalendar file, which a calendar imports or subscribes to."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from math import ceil
from typing import Protocol
from urllib.parse import quote

from icalendar import Calendar, Event, Timezone, TimezoneStandard, vDuration, vText

from merlion.protocol.plain_text import plain

_REFRESH = timedelta(hours=1)
_URL_PUNCTUATION = "%:/?#[]@!$&'()*+,;="


class CalendarEvent(Protocol):
    """This is one run of a game. Its `uid` must stay the same, so that a calendar updates it."""

    @property
    def uid(self) -> str: ...

    @property
    def title(self) -> str: ...

    @property
    def starts_at(self) -> float: ...

    @property
    def seconds(self) -> float: ...

    @property
    def description(self) -> str: ...

    @property
    def url(self) -> str: ...


def calendar_file(name: str, events: Iterable[CalendarEvent]) -> bytes:
    """Return the file. Its times are in UTC, and each calendar shows them in its owner's zone."""
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Merlion//Games//EN")
    # Apple, Google and Outlook read the X- forms in place of those of RFC 7986.
    calendar.add("name", _text(name))
    calendar.add("x-wr-calname", _text(name))
    calendar.add("refresh-interval", vDuration(_REFRESH), parameters={"value": "DURATION"})
    calendar.add("x-published-ttl", vDuration(_REFRESH).to_ical().decode())
    calendar.add_component(_utc_zone())
    now = datetime.now(UTC)
    for event in events:
        calendar.add_component(_component(event, now))
    return bytes(calendar.to_ical())


def _utc_zone() -> Timezone:
    """Return a definition of UTC, since a calendar must hold a component even with no events."""
    rule = TimezoneStandard()
    rule.add("dtstart", datetime(1970, 1, 1))
    rule.add("tzoffsetfrom", timedelta())
    rule.add("tzoffsetto", timedelta())
    zone = Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(rule)
    return zone


def _component(event: CalendarEvent, now: datetime) -> Event:
    start = datetime.fromtimestamp(int(event.starts_at), UTC)
    component = Event()
    component.add("uid", _text(event.uid))
    component.add("dtstamp", now)
    component.add("dtstart", start)
    if event.seconds > 0:  # An end must be later than its start.
        component.add("dtend", start + timedelta(seconds=ceil(event.seconds)))
    component.add("summary", _text(event.title))
    if event.description:
        component.add("description", _text(*event.description.splitlines()))
    if event.url:
        component.add("url", quote(event.url, safe=_URL_PUNCTUATION))
    return component


def _text(*lines: str) -> vText:
    # icalendar takes a backslash and N for a line break, so an invisible word joiner parts them.
    return vText("\n".join(map(plain, lines)).replace("\\N", "\\\u2060N"))
