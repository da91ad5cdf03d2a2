"""Tournaments and leagues share these keys of the config."""

from typing import Any

from attrs import field, frozen
from attrs.validators import and_, ge, gt, le

from merlion.games.schedule import Schedule, zone_named
from merlion.games.settings import DAY_SECONDS, GameSettings

MAX_FIELD = 100_000
MAX_SECONDS = 365.0 * DAY_SECONDS

SECONDS: Any = and_(ge(0.0), le(MAX_SECONDS))
SOME_SECONDS: Any = and_(ge(0.01), SECONDS)
_EVERY_EVENING = Schedule.from_config("19:00")


def _zone_name(text: str) -> str:
    try:
        return zone_named(text).key
    except ValueError as error:
        raise ValueError(f"'timezone' {error}") from error


@frozen(kw_only=True)
class RunSettings(GameSettings):
    """These are the keys of any game that is played in numbered runs.

    `start` is always in the zone that `timezone` names.
    """

    start: Schedule = _EVERY_EVENING
    timezone: str = field(default="UTC", converter=_zone_name)
    registration_seconds: float = field(default=DAY_SECONDS, validator=SOME_SECONDS)
    max_runs: int = field(default=50, validator=ge(1))
    results_days: float = field(default=90, validator=[gt(0), le(36_500)])

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        object.__setattr__(self, "start", self.start.in_zone(self.timezone))  # It is frozen.
