"""A schedule says when the runs of a game start."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from enum import StrEnum
from typing import Self

from attrs import frozen

_CLOCK_TIME = re.compile(r"(\d{1,2})(?:[:.](\d\d))?(?::(\d\d))? ?(am|pm)?(?: ?(?:utc|z))?")


class Trigger(StrEnum):
    """This is what starts a run."""

    SCHEDULED = "scheduled"
    FULL = "full"
    ON_DEMAND = "on-demand"
    BY_HOST = "host"


@frozen
class Schedule:
    """This is a game's `start` key. A time of day among its `times` is daily, and a date once."""

    trigger: Trigger
    times: tuple[time | datetime, ...] = ()

    @classmethod
    def from_config(cls, value: object) -> Self:
        items = value if isinstance(value, list) else [value]
        if not items:
            raise ValueError("needs at least one time")
        word = re.sub("[ _]", "-", str(items[0]).strip().lower())
        if len(items) == 1 and word in (Trigger.FULL, Trigger.ON_DEMAND):
            return cls(Trigger(word))
        return cls(Trigger.SCHEDULED, tuple(map(_read_time, items)))

    def is_over(self, now: float) -> bool:
        return self.trigger == Trigger.SCHEDULED and self.next_after(now) is None

    def next_after(self, moment: float) -> float | None:
        now = datetime.fromtimestamp(moment, UTC)
        starts = [start for start in self.times if isinstance(start, datetime)]
        for start in self.times:
            if isinstance(start, time):
                today = datetime.combine(now.date(), start, UTC)
                starts += [today, today + timedelta(days=1)]
        return min((start.timestamp() for start in starts if start > now), default=None)


def _read_time(value: object) -> time | datetime:
    if isinstance(value, str):
        with suppress(ValueError):
            value = _parse(value.strip().lower())
    if isinstance(value, datetime):
        return value if value.tzinfo else value.replace(tzinfo=UTC)
    if isinstance(value, time):
        return value
    raise ValueError(
        f'has {str(value)!r}, which is not a time. Use a time of day in UTC such as "19:00", '
        'a date and time such as "2027-03-01 19:00", or else "full" or "on-demand" alone'
    )


def _parse(text: str) -> time | datetime:
    found = _CLOCK_TIME.fullmatch(text)
    if found is None:
        if ":" not in text:
            raise ValueError("a date needs a time")
        return datetime.fromisoformat(text.removesuffix("utc").strip().upper())
    hour, minute, second = (int(part or 0) for part in found.groups()[:3])
    if found[4] and 1 <= hour <= 12:
        hour = hour % 12 + (12 if found[4] == "pm" else 0)
    elif found[4] or not found[2]:
        raise ValueError("neither a 12-hour nor a 24-hour time")
    return time(hour, minute, second)
