"""A schedule says when the runs of a game start, and in which time zone."""

import re
from difflib import get_close_matches
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Self
from zoneinfo import ZoneInfo

from attrs import evolve, frozen

from merlion.games.start_parsing import read_start
from merlion.games.start_times import Recurring, StartTime, listed
from merlion.protocol.plain_text import plain, quoted

MAX_TIMES = 2000  # More than one for each minute of a day.

_TIMES_SHOWN = 12
_MAX_ZONE_CHARACTERS = 64
# These are only suggested. "EST" and "MST" are zones too, but ones that have no daylight saving,
# so a game in them would be an hour out for most of the year.
_ABBREVIATIONS = {
    abbreviation: zone
    for zone, abbreviations in {
        "America/New_York": "et est edt",
        "America/Chicago": "ct cst cdt",
        "America/Denver": "mt mst mdt",
        "America/Los_Angeles": "pt pst pdt",
        "Europe/London": "bst uk",
        "Europe/Berlin": "cest",
        "Asia/Kolkata": "ist",
        "Asia/Singapore": "sgt",
        "Asia/Tokyo": "jst",
        "Australia/Sydney": "aest aedt",
        "Pacific/Auckland": "nzst nzdt",
    }.items()
    for abbreviation in abbreviations.split()
}


class Trigger(StrEnum):
    """This is what starts a run."""

    SCHEDULED = "scheduled"
    FULL = "full"
    ON_DEMAND = "on-demand"
    BY_HOST = "host"


_WITHOUT_TIMES = {
    Trigger.FULL: "When it is full",
    Trigger.ON_DEMAND: "On demand",
    Trigger.BY_HOST: "When its host says",
}


@frozen
class Schedule:
    """This is a game's `start` key. Its times are in UTC until `in_zone` says otherwise."""

    trigger: Trigger
    times: tuple[StartTime, ...] = ()

    @classmethod
    def from_config(cls, value: object) -> Self:
        """Read a `start` key, or raise a ValueError whose message follows the word "start"."""
        items = value if isinstance(value, list) else [value]
        if not items:
            raise ValueError("needs at least one time")
        if len(items) > MAX_TIMES:
            raise ValueError(f"may have at most {MAX_TIMES:,} times, not {len(items):,}")
        if len(items) == 1 and isinstance(items[0], str):
            word = re.sub("[ _]", "-", items[0].strip().lower())
            if word in (Trigger.FULL, Trigger.ON_DEMAND):
                return cls(Trigger(word))
        return cls(Trigger.SCHEDULED, tuple(map(read_start, items)))

    def in_zone(self, name: str) -> Self:
        """Return the schedule with its times in that zone, but for those that name their own."""
        zone = zone_named(name)
        times = (
            start if start.names_its_zone else evolve(start, zone=zone) for start in self.times
        )
        return evolve(self, times=tuple(times))

    @property
    def repeats(self) -> bool:
        """True when it has times, and every one of them recurs."""
        return bool(self.times) and all(isinstance(start, Recurring) for start in self.times)

    @property
    def in_words(self) -> str:
        """The schedule as a phrase, such as "Fridays at 19:30, America/New_York"."""
        if not self.times:
            return _WITHOUT_TIMES[self.trigger]
        zones: dict[str, dict[str, set[str]]] = {}
        for start in self.times[:_TIMES_SHOWN]:
            clock = start.at.isoformat("seconds" if start.at.second else "minutes")
            zones.setdefault(str(start.zone), {}).setdefault(start.days_in_words, set()).add(clock)
        parts = [
            "; ".join(f"{day} at {listed(sorted(clocks))}" for day, clocks in days.items())
            + f", {zone}"
            for zone, days in zones.items()
        ]
        if len(self.times) > _TIMES_SHOWN:
            parts.append(f"and {len(self.times) - _TIMES_SHOWN:,} more")
        words = "; ".join(parts)
        return words[0].upper() + words[1:]

    def is_over(self, now: float) -> bool:
        return self.trigger == Trigger.SCHEDULED and self.next_after(now) is None

    def next_after(self, moment: float) -> float | None:
        starts = (start.next_after(moment) for start in self.times)
        return min((start for start in starts if start is not None), default=None)


def zone_named(text: str) -> ZoneInfo:
    """Return the zone, or raise a ValueError whose message follows the word "timezone".

    Letter case does not matter, and a space may stand for an underscore.
    """
    text = text.strip()[:_MAX_ZONE_CHARACTERS]
    typed, names = re.sub(" ?/ ?", "/", plain(text)).lower().replace(" ", "_"), _zone_names()
    if typed in _ABBREVIATIONS:
        raise ValueError(
            f"is {quoted(text)}, but needs a place, so that it follows any daylight saving. "
            f"Did you mean '{_ABBREVIATIONS[typed]}'?"
        )
    if typed in names:
        return ZoneInfo(names[typed])
    raise ValueError(f"is {quoted(text)}, which is not a known time zone. {_zone_hint(typed)}")


@cache
def _zone_names() -> dict[str, str]:
    """Return each zone's name by its lower case.

    The system's list would differ between nodes, and has entries such as "localtime".
    """
    names = files("tzdata").joinpath("zones").read_text("utf-8").split()
    return {name.lower(): name for name in names if name != "Factory"}


def _zone_hint(typed: str) -> str:
    """Suggest a zone by its city alone, since every zone of a region looks like the others."""
    cities = {key.rpartition("/")[2]: name for key, name in _zone_names().items()}
    city = re.sub("(_standard|_daylight)?_time$", "", typed.rpartition("/")[2])
    # The nearest name to an offset would mislead: "Etc/GMT+8" is 8 hours behind UTC.
    if not re.search(r"\d", city):
        for nearest in get_close_matches(city, cities, n=1, cutoff=0.75):
            return f"Did you mean '{cities[nearest]}'?"
    return "Use a region and its main city, such as 'America/New_York' or 'Europe/London'"
