"""What a run of any game that starts and ends has in common."""

from collections.abc import Callable, Iterable
from datetime import time
from typing import Any, ClassVar

from attrs import field, frozen
from attrs.validators import and_, ge, gt, le

from merlion.games.errands import Errands
from merlion.games.holds import Hold, Holds
from merlion.games.ports import Surroundings
from merlion.games.retries import RetryTimer
from merlion.games.schedule import Schedule, Trigger
from merlion.games.settings import DAY_SECONDS, GameSettings
from merlion.history.result import RunResult
from merlion.history.saved import EarlyEnd, Progress, SavedPlayer, SavedRun
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.rows import GameState, iso_time
from merlion.protocol.text.phrases import moment
from merlion.timer import PausableTimer, Timer

ON_DEMAND_SECONDS = 10
MAX_FIELD = 100_000

SECONDS: Any = and_(ge(0.0), le(365.0 * DAY_SECONDS))
SOME_SECONDS: Any = and_(ge(0.01), SECONDS)
_SECONDS_BETWEEN_SAVES = 10
_SECONDS_BETWEEN_LOOKS = 60
_ROUNDING_SECONDS = 0.001
_EVERY_EVENING = Schedule(Trigger.SCHEDULED, (time(19),))


@frozen(kw_only=True)
class RunSettings(GameSettings):
    start: Schedule = _EVERY_EVENING
    registration_seconds: float = field(default=DAY_SECONDS, validator=SOME_SECONDS)
    max_runs: int = field(default=50, validator=ge(1))
    results_days: float = field(default=90, validator=[gt(0), le(36_500)])


class BaseRun:
    """`on_change` is called when it has started, and when it has finished or been cancelled.

    `terms` names the settings that its players have relied on, which a new config cannot change.
    """

    kind: ClassVar[str]
    terms: ClassVar[tuple[str, ...]]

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
        self.starts_at = self.scheduled_for = starts_at
        self.state = GameState.REGISTERING
        self.is_ending = False
        self.clock = surroundings.clock
        self._timing = settings
        self._surroundings = surroundings
        self.post = surroundings.post
        self.holds = Holds(surroundings.play_clock, self._held)
        self.errands = Errands(self.clock)
        self.result: RunResult | None = None
        self.early_end: EarlyEnd | None = None
        self.unsaved_result: RunResult | None = None  # while it waits to be tried again
        self._result_retry = RetryTimer(self.clock)
        self._why_cancelled = "by the room"
        self._is_start_due = False
        self._next_save = Timer(self.clock)
        self._on_change = on_change
        self._next_stage = PausableTimer(self.clock)
        if starts_at is not None:
            self.state = GameState.ANNOUNCED
            self._await_start(starts_at)

    @property
    def is_upcoming(self) -> bool:
        return self.state in (GameState.ANNOUNCED, GameState.REGISTERING)

    @property
    def is_in_play(self) -> bool:
        return self.state == GameState.RUNNING and not self.is_ending

    @property
    def shown_state(self) -> GameState:
        """A paused run is still in play, as far as its commands and its own code go."""
        return GameState.PAUSED if self.is_in_play and self.holds else self.state

    @property
    def stage_ends_at(self) -> float | None:
        """Once it has started: when a league ends, or a tournament's late entry does."""
        seconds = self._next_stage.seconds_left if self.state == GameState.RUNNING else None
        return None if seconds is None else self.clock.wall_time() + seconds

    @property
    def is_in_use(self) -> bool:
        raise NotImplementedError

    @property
    def start_time(self) -> str | None:
        return None if self.starts_at is None else iso_time(self.starts_at)

    @property
    def seconds_to_start(self) -> float | None:
        if self.starts_at is None:
            return None
        if self.scheduled_for is None and self.is_upcoming:
            return round(self._next_stage.seconds_left or 0, 1)
        return round(max(0, self.starts_at - self.clock.wall_time()), 1)

    @property
    def kept_until(self) -> float:
        return self.clock.wall_time() + self._timing.results_days * DAY_SECONDS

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
        """Now, or as soon as no hold is on."""
        self._next_stage.cancel()
        self._is_start_due = bool(self.holds)
        if not self.holds:
            self._begin()

    def require_enough_players(self) -> None:
        """Raises a Refusal if to start now would be to cancel it."""

    def set_paused(self, is_paused: bool) -> None:
        """As its host or an operator says. Going on also ends any wait after a restart."""
        self.holds.set(Hold.PAUSE, is_paused)
        if not is_paused:
            self.holds.set(Hold.RECOVERY, False)
        self.save()

    def saved_state(self) -> SavedRun:
        return SavedRun(
            kind=self.kind,
            terms={key: getattr(self._timing, key) for key in self.terms},
            has_started=not self.is_upcoming,
            is_paused=Hold.PAUSE in self.holds,
            starts_at=self.starts_at,
            seconds_left=None if self.is_upcoming else self._next_stage.seconds_left,
            early_end=self.early_end,
        )

    def save(self) -> None:
        """Its clocks, now and for as long as they run. Its players are saved as they change."""
        self._next_save.cancel()
        if self.is_in_play:
            self._surroundings.bank.save_progress(self.progress())
            if not self.holds:
                self._next_save.start(_SECONDS_BETWEEN_SAVES, self.save)

    def progress(self) -> Progress:
        raise NotImplementedError

    def restore(self, saved: Progress) -> None:
        raise NotImplementedError

    async def store_early_end(self, how: EarlyEnd) -> None:
        """Record the order before anyone is told of it, so that a crash cannot undo it."""
        if Hold.STORAGE in self.holds:
            raise Refusal(Code.UNAVAILABLE, "The room cannot reach its records. Try again shortly.")
        self._result_retry.cancel()
        self.early_end = how
        await self._surroundings.bank.save_progress(self.progress())

    def cancel(self, why: str) -> None:
        """Refund the run, once any hand whose result is being stored has ended."""
        self.early_end, self._why_cancelled = EarlyEnd.REFUND, why
        if self.unsaved_result:
            self._save_and_announce(self.unsaved_result)
        else:
            self._void_hands_and_end()

    def _void_hands_and_end(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        self._result_retry.cancel()
        self._next_stage.cancel()
        self._next_save.cancel()
        self.holds.stop()
        self.errands.stop()

    def _begin(self) -> None:
        raise NotImplementedError

    def _stop_clocks(self, is_stopped: bool) -> None:
        """Or start them again. Only a run that is in play is told."""
        raise NotImplementedError

    def _hold_after_restart(self, saved: Progress, players: Iterable[SavedPlayer]) -> None:
        # The pause first, since the first hold saves the run as it then stands.
        self.holds.set(Hold.PAUSE, saved.run.is_paused)
        awaited = [row.player for row in players if row.player and not row.is_away]
        self.holds.await_return(awaited, self._timing.grace_seconds)
        self.save()

    def _held(self, is_held: bool) -> None:
        if self.is_in_play:
            self._next_stage.set_paused(is_held)
            self._stop_clocks(is_held)
            self.save()
        elif self._is_start_due and not is_held and not self.is_ending:
            self.start()

    def _count_down(self, *, has_people: bool) -> None:
        """An on-demand run starts soon after its first person joins, unless they all leave."""
        if self._timing.start.trigger != Trigger.ON_DEMAND:
            return
        if not has_people:
            self.starts_at, self._is_start_due = None, False
            self._next_stage.cancel()
        elif self.starts_at is None:
            delay = ON_DEMAND_SECONDS * self._timing.pace
            self.starts_at = self.clock.wall_time() + delay
            self._next_stage.start(delay, self.start)

    def _save_and_announce(self, result: RunResult) -> None:
        if self.early_end == EarlyEnd.REFUND:
            result = result.as_cancelled()
        self.unsaved_result = None
        self._result_retry.cancel()
        self._surroundings.bank.save_result(result).addCallback(self._announce_if_saved, result)

    def _announce_if_saved(self, is_saved: bool, result: RunResult) -> None:
        if not is_saved:
            self.unsaved_result = result
            self._result_retry.retry(self._save_and_announce, result)
            return
        self.state, self.result = result.state, result
        self._announce(result)
        self.errands.then(lambda: self._on_change(self))

    def _announce(self, result: RunResult) -> None:
        raise NotImplementedError

    def _await_start(self, starts_at: float) -> None:
        """Wait in short steps, since the start is by the wall clock, which may be set meanwhile."""
        wait = starts_at - self.clock.wall_time()
        until_opening = wait - self._timing.registration_seconds
        is_early = until_opening > _ROUNDING_SECONDS and self.state == GameState.ANNOUNCED
        self.state = GameState.ANNOUNCED if is_early else GameState.REGISTERING
        step = min(until_opening if is_early else wait, _SECONDS_BETWEEN_LOOKS)
        self._next_stage.start(max(0, step), self._start_if_due, starts_at)

    def _start_if_due(self, starts_at: float) -> None:
        if starts_at - self.clock.wall_time() > _ROUNDING_SECONDS:
            self._await_start(starts_at)
        else:
            self.state = GameState.REGISTERING
            self.start()
