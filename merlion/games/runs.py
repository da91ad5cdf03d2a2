"""What a run of any game that starts and ends has in common."""

from collections.abc import Callable
from datetime import time
from typing import Any

from attrs import field, frozen
from attrs.validators import and_, ge, gt, le

from merlion.games.ports import Surroundings
from merlion.games.retrying import keep_trying
from merlion.games.schedule import Schedule, Trigger
from merlion.games.settings import DAY_SECONDS, GameSettings
from merlion.history.result import RunResult
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.rows import GameState, iso_time
from merlion.protocol.text.phrases import moment
from merlion.timer import PausableTimer

ON_DEMAND_SECONDS = 10
MAX_FIELD = 100_000

SECONDS: Any = and_(ge(0.0), le(365.0 * DAY_SECONDS))
SOME_SECONDS: Any = and_(ge(0.01), SECONDS)
_EVERY_EVENING = Schedule(Trigger.SCHEDULED, (time(19),))


@frozen(kw_only=True)
class RunSettings(GameSettings):
    start: Schedule = _EVERY_EVENING
    registration_seconds: float = field(default=DAY_SECONDS, validator=SOME_SECONDS)
    max_runs: int = field(default=50, validator=ge(1))
    results_days: float = field(default=90, validator=[gt(0), le(36_500)])


class BaseRun:
    """`on_change` is called when it has started, and when it has finished or been cancelled."""

    def __init__(
        self,
        settings: RunSettings,
        number: int,
        starts_at: float | None,
        surroundings: Surroundings,
        on_change: Callable[[Any], None],
    ) -> None:
        self.number = number
        self.name = f"{settings.id}:{number}"
        self.starts_at = starts_at
        self.state = GameState.REGISTERING
        self.is_ending = False
        self.clock = surroundings.clock
        self._timing = settings
        self._surroundings = surroundings
        self._post = surroundings.post
        self._on_change = on_change
        self._next_stage = PausableTimer(self.clock)
        if starts_at is not None:
            self._await_start(starts_at)

    @property
    def is_upcoming(self) -> bool:
        return self.state in (GameState.ANNOUNCED, GameState.REGISTERING)

    @property
    def is_in_play(self) -> bool:
        return self.state == GameState.RUNNING and not self.is_ending

    @property
    def start_time(self) -> str | None:
        return None if self.starts_at is None else iso_time(self.starts_at)

    @property
    def seconds_to_start(self) -> float | None:
        if self.starts_at is None:
            return None
        return round(max(0, self.starts_at - self.clock.seconds()), 1)

    @property
    def kept_until(self) -> float:
        return self.clock.seconds() + self._timing.results_days * DAY_SECONDS

    def require_registration_open(self) -> None:
        if self.state == GameState.ANNOUNCED and self.starts_at is not None:
            opens = moment(iso_time(self.starts_at - self._timing.registration_seconds))
            raise Refusal(Code.NOT_ALLOWED, f"It is too early: {self.name} opens on {opens}.")

    def has(self, player: int) -> bool:
        """Whether they are in it now, or about to be."""
        raise NotImplementedError

    def took_part(self, player: int) -> bool:
        raise NotImplementedError

    def start(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        self._next_stage.cancel()

    def _count_down(self, *, has_people: bool) -> None:
        """An on-demand run starts soon after its first person joins, unless they all leave."""
        if self._timing.start.trigger != Trigger.ON_DEMAND:
            return
        if not has_people:
            self.starts_at = None
            self._next_stage.cancel()
        elif self.starts_at is None:
            delay = ON_DEMAND_SECONDS * self._timing.pace
            self.starts_at = self.clock.seconds() + delay
            self._next_stage.start(delay, self.start)

    def _save_and_announce(self, result: RunResult) -> None:
        def announce(_: None) -> None:
            self.state = result.state
            self._announce(result)
            self._on_change(self)

        bank = self._surroundings.bank
        keep_trying(self.clock, f"save {self.name}", lambda: bank.save_result(result)).addCallback(
            announce
        )

    def _announce(self, result: RunResult) -> None:
        raise NotImplementedError

    def _await_start(self, starts_at: float) -> None:
        wait = starts_at - self.clock.seconds()
        until_opening = wait - self._timing.registration_seconds
        if until_opening > 0 and self.state != GameState.ANNOUNCED:
            self.state = GameState.ANNOUNCED
            self._next_stage.start(until_opening, self._await_start, starts_at)
        else:
            self.state = GameState.REGISTERING
            self._next_stage.start(max(0, wait), self.start)
