"""A game that is played in numbered runs: which to announce, and which a command means."""

from collections.abc import Callable
from typing import Generic, TypeVar

from attrs import evolve

from merlion.games.ports import Surroundings
from merlion.games.runs import BaseRun, RunSettings
from merlion.games.schedule import Trigger
from merlion.history.result import StoredPage
from merlion.protocol.commands import Standings
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Reply
from merlion.protocol.rows import GameRow, GameState, Structure
from merlion.protocol.text.phrases import moment

R = TypeVar("R", bound=BaseRun)


class Series(Generic[R]):
    """`runs` are those not yet over, oldest first. The last may be the next one to start."""

    allows_early_folds = False
    structure: Structure | None = None

    def __init__(
        self,
        settings: RunSettings,
        surroundings: Surroundings,
        make_run: Callable[[int, float | None, Callable[[R], None]], R],
    ) -> None:
        self.id = settings.id
        self.runs: dict[int, R] = {}
        self._timing = settings
        self._surroundings = surroundings
        self._make_run = make_run
        self._last_number, stored = surroundings.bank.last_run(settings.id)
        self._last_start = surroundings.clock.seconds()
        # What to list if no run is to come.
        blank = self._summary(make_run(max(1, self._last_number), None, lambda _: None))
        self._last_summary = evolve(
            blank,
            state=stored.state if stored else GameState.CANCELLED,
            players=stored.players if stored else 0,
        )
        self._announce_next()

    def summaries(self) -> list[GameRow]:
        return [self._summary(run) for run in self.runs.values()] or [self._last_summary]

    async def standings(self, viewer: int | None, query: Standings) -> Reply:
        bank, number = self._surroundings.bank, query.run
        if number is None:
            stored = await bank.latest_stored_runs(self.id, viewer)
            own = [n for n, run in self.runs.items() if viewer and run.took_part(viewer)]
            started = [n for n, run in self.runs.items() if not run.is_upcoming]
            number = max([*own, stored.own]) or max([*started, stored.any]) or self._last_number
        if run := self.runs.get(number):
            return self._live_standings(run, viewer, query)
        page = await bank.stored_result(self.id, number, viewer, query.rows, query.wanted)
        if page is None:
            raise Refusal(Code.NOT_FOUND, f"{self.id} has no standings for that run.")
        return self._stored_standings(page)

    def is_playing(self, player: int) -> bool:
        return any(run.has(player) and not run.is_upcoming for run in self.runs.values())

    def stop(self) -> None:
        for run in self.runs.values():
            run.stop()

    def _summary(self, run: R) -> GameRow:
        raise NotImplementedError

    def _live_standings(self, run: R, viewer: int | None, query: Standings) -> Reply:
        raise NotImplementedError

    def _stored_standings(self, page: StoredPage) -> Reply:
        raise NotImplementedError

    def _next_run(self) -> R:
        """The next to start, or else the last, which will refuse an entry."""
        runs = list(self.runs.values())
        if self._timing.start.trigger == Trigger.BY_HOST and not runs[-1].is_upcoming:
            raise Refusal(Code.NOT_ALLOWED, f"It is too late: entry to {self.id} has closed.")
        if self._timing.start.trigger != Trigger.SCHEDULED and not runs[-1].is_upcoming:
            raise Refusal(Code.UNAVAILABLE, f"{self.id} has as many runs as it may. Try later.")
        return runs[-1] if runs else self._numbered(self._last_number)

    def _numbered(self, number: int) -> R:
        if number in self.runs:
            return self.runs[number]
        if 1 <= number <= self._last_number:
            raise self._too_late(number)
        raise Refusal(Code.NOT_FOUND, f"{self.id} has no such run.")

    def _too_late(self, number: int) -> Refusal:
        run = next((run for run in reversed(self.runs.values()) if run.number > number), None)
        if run is None:
            outlook = "No other is scheduled."
        elif not run.is_upcoming:
            outlook = f"{run.name} is under way."
        else:
            when = f"on {moment(run.start_time)}" if run.start_time else "once it is joined"
            outlook = f"The next, {run.name}, starts {when}."
        return Refusal(Code.NOT_ALLOWED, f"It is too late: {self.id}:{number} is over. {outlook}")

    def _run_meant(self, player: int, number: int | None) -> R:
        if number is not None:
            return self._numbered(number)
        runs = list(self.runs.values())
        own = [run for run in runs if run.has(player)]
        earlier = [run for run in runs if run.took_part(player)]
        started = [run for run in runs if not run.is_upcoming]
        return (own or earlier or started or runs or [self._numbered(self._last_number)])[-1]

    def _run_changed(self, run: R) -> None:
        if run.state in (GameState.FINISHED, GameState.CANCELLED):
            del self.runs[run.number]
            self._last_summary = self._summary(run)
        self._announce_next()

    def _announce_next(self) -> None:
        schedule = self._timing.start
        if any(run.is_upcoming for run in self.runs.values()):
            return
        starts_at = None
        if schedule.trigger == Trigger.SCHEDULED:
            starts_at = schedule.next_after(
                max(self._last_start, self._surroundings.clock.seconds())
            )
            if starts_at is None:
                self._last_number = max(1, self._last_number)
                return
            self._last_start = starts_at
        elif len(self.runs) >= self._timing.max_runs:
            return
        self._last_number += 1
        self.runs[self._last_number] = self._make_run(
            self._last_number, starts_at, self._run_changed
        )
