"""Each item of a schedule is one of these: a time on certain days, or a single date and time.

A local time becomes a timestamp with `fold=0`, which is the rule of RFC 5545: a time that the
clocks repeat means the first, and one that they skip is read with the offset from before the
change. So each day gives exactly one start. Only timestamps are compared, since Python compares
two datetimes of one zone by the clock on the wall.
"""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from attrs import frozen

UTC = ZoneInfo("UTC")  # `datetime.UTC` is not equal to the zone of this name.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
LAST = -1
WEEKS = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", LAST: "last"}
EVERY_DAY = frozenset(range(7))
MONDAY_TO_FRIDAY = frozenset(range(5))

_DAY = timedelta(days=1)
_END_OF_CALENDAR = datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC).timestamp()


@frozen(kw_only=True)
class Recurring:
    """This is a time on some `weekdays`, where Monday is 0.

    `weeks` narrows those to the first, second or last in each month, and so on. If the time
    `names_its_zone`, as "19:00 UTC" does, the schedule's zone does not apply to it.
    """

    at: time
    weekdays: frozenset[int] = EVERY_DAY
    weeks: frozenset[int] = frozenset()
    zone: tzinfo = UTC
    names_its_zone: bool = False

    def next_after(self, moment: float) -> float:
        # A skipped time can be put off past midnight, so yesterday's may be still to come.
        day = datetime.fromtimestamp(moment, self.zone).date() - _DAY
        while not (self._falls_on(day) and (start := _timestamp(day, self.at, self.zone)) > moment):
            day += _DAY
        return start

    @property
    def days_in_words(self) -> str:
        names = [WEEKDAYS[day] for day in sorted(self.weekdays)]
        if self.weeks:
            weeks = [word for week, word in WEEKS.items() if week in self.weeks]
            return f"the {listed(weeks)} {listed(names)} of each month"
        usual = {EVERY_DAY: "daily", MONDAY_TO_FRIDAY: "weekdays"}
        return usual.get(self.weekdays) or listed([f"{name}s" for name in names])

    def __str__(self) -> str:
        """Return the text that the nodes of a cluster compare, which may be of two releases."""
        days = "" if self.weekdays == EVERY_DAY and not self.weeks else self.days_in_words
        return f"{days} {self.at} {self.zone}".removesuffix(" UTC").strip()

    def _falls_on(self, day: date) -> bool:
        if day.weekday() not in self.weekdays:
            return False
        if LAST in self.weeks and (day + 7 * _DAY).month != day.month:
            return True
        return not self.weeks or (day.day + 6) // 7 in self.weeks


@frozen(kw_only=True)
class Once:
    """This is one date and time. `names_its_zone` is as in `Recurring`."""

    day: date
    at: time
    zone: tzinfo = UTC
    names_its_zone: bool = False

    def next_after(self, moment: float) -> float | None:
        start = min(_timestamp(self.day, self.at, self.zone), _END_OF_CALENDAR)
        return start if start > moment else None

    @property
    def days_in_words(self) -> str:
        return f"{self.day.day} {self.day:%B %Y}"

    def __str__(self) -> str:
        """Return the text that the nodes of a cluster compare, which may be of two releases."""
        return str(datetime.combine(self.day, self.at, self.zone))


StartTime = Recurring | Once


def listed(words: Sequence[str]) -> str:
    """Return the words as in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _timestamp(day: date, at: time, zone: tzinfo) -> float:
    return datetime.combine(day, at, zone).timestamp()
