"""One item of a `start` key, such as "Fridays at 7:30pm" or "2027-03-01 19:00", is read here."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from difflib import get_close_matches

from merlion.games.start_times import (
    EVERY_DAY,
    LAST,
    MONDAY_TO_FRIDAY,
    UTC,
    WEEKDAYS,
    WEEKS,
    Once,
    Recurring,
    StartTime,
)
from merlion.protocol.field_errors import shown
from merlion.protocol.plain_text import plain, quoted

_MAX_CHARACTERS = 200

_CLOCK_TIME = re.compile(
    r"(?<![\d:])(?P<hour>\d\d?)(?=[:.h]\d\d| ?[ap]\.?m)"
    r"(?:[:.h](?P<minute>\d\d))?(?::(?P<second>\d\d))?"
    r"(?: ?(?P<half>[ap])\.?m\.?)?(?: ?(?P<utc>utc|z))?(?![\w:])"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_RANGE = re.compile(r" ?[-\u2013\u2014] ?| (?:to|through|thru) ")
_MONTHLY = re.compile(r"\b(?:(?:of|in) )?(?:the|each|every|a) month\b|\bmonthly\b")
_FORTNIGHTLY = re.compile(r"\bevery (?:other|second|2nd)\b|\b(?:fortnightly|biweekly|alternate)\b")
_EVENING = re.compile(r"\b(?:night|evening|afternoon)s?\b")
_ZONE_ABBREVIATION = re.compile(r"gmt|[ecmp]t|[cew]et|[a-z]{1,2}[sd]t")
_FILLER = frozenset({"every", "each", "on", "at", "and", "the", "weekly", "week"})

_DAY_NAMED = {
    spelling: day
    for day, name in enumerate(map(str.lower, WEEKDAYS))
    for spelling in (f"{name}s", f"{name[:3]}s", *(name[:end] for end in range(2, len(name) + 1)))
}
_DAYS_NAMED = {
    **dict.fromkeys(["daily", "day", "everyday", "nightly"], EVERY_DAY),
    **dict.fromkeys(["weekdays", "weekday"], MONDAY_TO_FRIDAY),
    **dict.fromkeys(["weekends", "weekend"], EVERY_DAY - MONDAY_TO_FRIDAY),
}
_WEEK_NAMED = {word: week for week, word in WEEKS.items()} | dict(
    zip(["1st", "2nd", "3rd", "4th", "5th", "final"], [1, 2, 3, 4, 5, LAST], strict=True)
)
_SUGGESTED = {spelling.lower(): day for day in WEEKDAYS for spelling in (day, day[:3])} | {
    word: word for word in (*WEEKS.values(), "daily", "weekdays", "weekends", "every")
}

_ZONE_ELSEWHERE = "but any zone other than UTC goes in the key 'timezone'"
_NOT_A_TIME = (
    'which is not a time. Use a time of day such as "19:00", days and a time such as "Fri 19:30" '
    'or "first Sat 8pm", a date and time such as "2027-03-01 19:00", '
    'or else "full" or "on-demand" alone'
)


class _Unreadable(Exception):
    """The text is not a start. The message says why, and follows a quotation of that text."""


def read_start(value: object) -> StartTime:
    """Read text or a TOML time, or raise a ValueError whose message follows the word "start"."""
    if isinstance(value, datetime):
        return _once(value, says_utc=False)
    if isinstance(value, time):
        return Recurring(at=value)
    echo = quoted(str(value)[:_MAX_CHARACTERS]) if isinstance(value, str | date) else shown(value)
    try:
        if not isinstance(value, str) or len(value.strip()) > _MAX_CHARACTERS:
            raise _Unreadable(_NOT_A_TIME)
        return _read_text(plain(value).lower())
    except _Unreadable as fault:
        raise ValueError(f"has {echo}, {fault}") from None


def _once(moment: datetime, *, says_utc: bool) -> Once:
    return Once(
        day=moment.date(),
        at=moment.time(),
        zone=moment.tzinfo or UTC,
        names_its_zone=says_utc or moment.tzinfo is not None,
    )


def _read_text(text: str) -> StartTime:
    if ":" in text:  # A date needs a time.
        with suppress(ValueError):
            moment = datetime.fromisoformat(text.removesuffix("utc").strip().upper())
            return _once(moment, says_utc=text.endswith("utc"))
    text = re.sub(r"\b(?:12 ?)?(?:noon|midday)\b", "12:00", text)
    if re.search(r"\+\d", text) and not _DATE.search(text):
        raise _Unreadable(_ZONE_ELSEWHERE)
    clocks = list(_CLOCK_TIME.finditer(text))
    if len(clocks) > 1:
        raise _Unreadable('which is more than one time. List them, as in ["Fri 7pm", "Sat 8pm"]')
    if not clocks:
        raise _Unreadable(_NOT_A_TIME)
    clock = clocks[0]
    at, says_utc = _time_of_day(clock), bool(clock["utc"])
    days = f"{text[: clock.start()]} {text[clock.end() :]}"
    if at.hour >= 12:  # Otherwise "Friday night 7:30" would start in the morning.
        days = _EVENING.sub("", days)
    elif _EVENING.search(days):
        raise _Unreadable(f"but {at:%H:%M} is in the morning. Add pm, or use the 24-hour clock")
    if dated := _DATE.search(days):
        if _words(days.replace(dated[0], "", 1)):
            raise _Unreadable(_NOT_A_TIME)
        return Once(day=_date(dated[0]), at=at, names_its_zone=says_utc)
    weeks, weekdays = _weeks_and_weekdays(days)
    return Recurring(at=at, weekdays=weekdays, weeks=weeks, names_its_zone=says_utc)


def _time_of_day(clock: re.Match[str]) -> time:
    hour, minute, second = (int(part or 0) for part in clock.group("hour", "minute", "second"))
    if clock["half"]:
        if not 1 <= hour <= 12:
            raise _Unreadable(_NOT_A_TIME)
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    try:
        return time(hour, minute, second)
    except ValueError:
        raise _Unreadable(_NOT_A_TIME) from None


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise _Unreadable("but the calendar has no such date") from None


def _words(text: str) -> list[str]:
    """Split the text into the words that matter. A range such as "mon-fri" is one word."""
    text = re.sub(r"['\u2019](?=s\b)|\.", "", text)
    words = (word.strip("-") for word in re.split(r"[\s,:&/@]+", _RANGE.sub("-", text)))
    return [word for word in words if word and word not in _FILLER]


def _weeks_and_weekdays(text: str) -> tuple[frozenset[int], frozenset[int]]:
    text, is_monthly = _MONTHLY.subn("", text)
    if _FORTNIGHTLY.search(text) and not is_monthly:
        raise _Unreadable(
            "but a start cannot recur every two weeks. Name weeks of the month, "
            'as in "2nd Fri 19:30" or "1st and 3rd Fri 19:30"'
        )
    words, weeks = _words(text), set()
    while words and words[0] in _WEEK_NAMED:
        weeks.add(_WEEK_NAMED[words.pop(0)])
    weekdays = frozenset[int]().union(*map(_weekdays_named, words))
    if (weeks or is_monthly) and not (weeks and len(weekdays) == 1):
        raise _Unreadable('but a monthly start needs a week and one weekday, as in "first Sat 8pm"')
    if "week" in text and not weekdays:
        raise _Unreadable('but a weekly start needs a weekday, as in "Fri 19:30"')
    return frozenset(weeks), weekdays or EVERY_DAY


def _weekdays_named(word: str) -> frozenset[int]:
    if word in _DAYS_NAMED:
        return _DAYS_NAMED[word]
    days = [_weekday_named(part) for part in word.split("-")]
    if len(days) == 2:
        return frozenset((days[0] + step) % 7 for step in range((days[1] - days[0]) % 7 + 1))
    return frozenset(days)  # "mon-wed-fri" is a list.


def _weekday_named(word: str) -> int:
    if word in _DAY_NAMED:
        return _DAY_NAMED[word]
    if word in _WEEK_NAMED:
        raise _Unreadable('but the week comes first, and once: ["first Sat 8pm", "last Fri 7pm"]')
    if not word.replace("_", "").isalpha():
        raise _Unreadable(_NOT_A_TIME)
    if _ZONE_ABBREVIATION.fullmatch(word):
        raise _Unreadable(_ZONE_ELSEWHERE)
    hint = "Use Mon to Sun, daily or weekdays. A time zone goes in the key 'timezone'"
    for nearest in get_close_matches(word, _SUGGESTED, n=1):
        hint = f"Did you mean '{_SUGGESTED[nearest]}'?"
    raise _Unreadable(f"but {quoted(word)} is not a weekday. {hint}")
