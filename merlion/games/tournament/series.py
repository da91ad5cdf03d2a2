"""A tournament as the lobby sees it: its numbered runs, and which one a command means."""

from attrs import evolve

from merlion.games.ports import Player, Surroundings
from merlion.games.schedule import Trigger
from merlion.games.tournament import reports, requests
from merlion.games.tournament.run import Run
from merlion.games.tournament.settings import TournamentSettings
from merlion.history.result import RunResult
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Entered, GameReply, Reply
from merlion.protocol.rows import GameRow, GameState, iso_time

_UPCOMING = (GameState.ANNOUNCED, GameState.REGISTERING)


class Tournament:
    """`runs` are those not yet over, oldest first. The last may be the next one to start."""

    def __init__(self, settings: TournamentSettings, surroundings: Surroundings) -> None:
        self.id = settings.id
        self.runs: dict[int, Run] = {}
        self._settings = settings
        self._surroundings = surroundings
        self._last_number, stored = surroundings.bank.last_run(settings.id)
        self._last_start = surroundings.clock.seconds()
        self._last_summary = self._summary_of_past(stored)
        self._announce_next()

    def summaries(self) -> list[GameRow]:
        return [reports.summary(run) for run in self.runs.values()] or [self._last_summary]

    async def standings(self, viewer: int | None, query: c.Standings) -> Reply:
        bank, number = self._surroundings.bank, query.run
        if number is None:
            stored = await bank.latest_stored_runs(self.id, viewer)
            own = [n for n, run in self.runs.items() if viewer in run.field.people]
            started = [n for n, run in self.runs.items() if run.state not in _UPCOMING]
            number = max([*own, stored.own]) or max([*started, stored.any]) or self._last_number
        if run := self.runs.get(number):
            return reports.live_standings(run, viewer, query.offset, query.limit)
        page = await bank.stored_result(self.id, number, viewer, query.offset, query.limit)
        if page is None:
            raise Refusal(Code.NOT_FOUND, f"{self.id} has no standings for that run.")
        return reports.stored_standings(page)

    async def handle(self, player: Player, command: c.GameCommand | c.TableCommand) -> Reply:
        match command:
            case c.Join():
                return await self._join(player, command)
            case c.Leave():
                run = self._run_meant(player, command.run)
                return requests.leave(run, player, is_confirmed=command.confirm)
            case c.Watch():
                named = self._run_at(command.table) if command.run is None else None
                run = named or self._run_meant(player, command.run)
                reply = requests.watch(run, player, command)
                for other in self.runs.values():
                    if other is not run:
                        other.rail.unwatch(player.id)
                return reply
            case c.Unwatch():
                return self._unwatch(player, command.run)
            case c.SitOut() | c.Back():
                run = self._run_meant(player, None)
                return requests.set_away(run, player, is_away=isinstance(command, c.SitOut))
            case c.TableCommand(table=str(name)):
                for run in self.runs.values():
                    if table := requests.find_table(run, name):
                        return requests.at_table(run, table, player, command)
        raise Refusal(Code.NOT_ALLOWED, f"You have no seat in {self.id} just now.")

    def connected(self, player: int) -> None:
        for run in self.runs.values():
            entrant = run.field.people.get(player)
            is_playing = entrant is not None and entrant.is_in
            if entrant and entrant.table:
                entrant.table.table.brief(entrant.seat)
            run.rail.brief(player)
            if run.is_in_play and (is_playing or player in run.rail.watchers):
                run.announcer.tell_level(player, run.director.levels)
            run.set_connected(player, True)

    def disconnected(self, player: int) -> None:
        for run in self.runs.values():
            run.set_connected(player, False)

    def quitting(self, player: int) -> None:
        """They stay entered, but no turn is held for someone who has said goodbye."""
        for run in self.runs.values():
            entrant = run.field.people.get(player)
            if entrant and entrant.is_in and run.is_in_play:
                run.director.attendance.set_gone(entrant)

    def stop(self) -> None:
        for run in self.runs.values():
            run.stop()

    async def _join(self, player: Player, command: c.Join) -> Entered:
        self._settings.require_admissible(player)
        if command.chips not in (None, self._settings.entry):
            raise Refusal(Code.NOT_ALLOWED, f"The entry to {self.id} is {self._settings.entry:,}.")
        for run in self.runs.values():
            if run.has(player.id):
                raise Refusal(Code.NOT_ALLOWED, f"You have already joined {run.name}.")
        run = self._open_run(player) if command.run is None else self._numbered(command.run)
        earlier = run.field.people.get(player.id)
        if earlier and run.is_late_entry_open and not run.desk.can_re_enter(earlier):
            newer = f" 'join {self.id}:{max(self.runs)}' enters the next." * (
                max(self.runs) > run.number
            )
            raise Refusal(Code.NOT_ALLOWED, f"You have no re-entry left in {run.name}.{newer}")
        entrant = await run.join(player)
        now = self._surroundings.clock.seconds()
        return Entered(
            game=self.id,
            run=run.number,
            state=run.state,
            entries=entrant.entries,
            starts_at=None if run.starts_at is None else iso_time(run.starts_at),
            starts_in_seconds=None
            if run.starts_at is None
            else round(max(0, run.starts_at - now), 1),
        )

    def _open_run(self, player: Player) -> Run:
        """One that is under way and has a place for them, or else the next to start."""
        runs = list(self.runs.values())
        for run in reversed(runs):
            has_room = len(run.field) < self._settings.max_players
            if run.is_late_entry_open and (has_room or player.id in run.field.people):
                return run
        if self._settings.start.trigger != Trigger.SCHEDULED and runs[-1].state not in _UPCOMING:
            raise Refusal(Code.UNAVAILABLE, f"{self.id} has as many runs as it may. Try later.")
        return runs[-1] if runs else self._numbered(self._last_number)

    def _numbered(self, number: int) -> Run:
        if number in self.runs:
            return self.runs[number]
        if 1 <= number <= self._last_number:
            raise Refusal(Code.NOT_ALLOWED, f"It is too late: {self.id}:{number} is over.")
        raise Refusal(Code.NOT_FOUND, f"{self.id} has no such run.")

    def _run_meant(self, player: Player, number: int | None) -> Run:
        if number is not None:
            return self._numbered(number)
        runs = list(self.runs.values())
        own = [run for run in runs if run.has(player.id)]
        earlier = [run for run in runs if player.id in run.field.people]
        started = [run for run in runs if run.state not in _UPCOMING]
        return (own or earlier or started or runs or [self._numbered(self._last_number)])[-1]

    def _run_at(self, table: str | None) -> Run | None:
        """The run that a whole table id names."""
        prefix = (table or "").casefold().partition("/")[0]
        return next((run for run in self.runs.values() if run.name.casefold() == prefix), None)

    def _unwatch(self, player: Player, number: int | None) -> GameReply:
        for run in self.runs.values():
            if player.id in run.rail.watchers and number in (None, run.number):
                run.rail.unwatch(player.id)
                return GameReply(game=self.id, run=run.number)
        raise Refusal(Code.NOT_ALLOWED, f"You are not watching that run of {self.id}.")

    def _run_changed(self, run: Run) -> None:
        if run.state in (GameState.FINISHED, GameState.CANCELLED):
            del self.runs[run.number]
            self._last_summary = reports.summary(run)
        self._announce_next()

    def _announce_next(self) -> None:
        schedule = self._settings.start
        if any(run.state in _UPCOMING for run in self.runs.values()):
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
        elif len(self.runs) >= self._settings.max_runs:
            return
        number = self._last_number = self._last_number + 1
        self.runs[number] = Run(
            self._settings, number, starts_at, self._surroundings, self._run_changed
        )

    def _summary_of_past(self, stored: RunResult | None) -> GameRow:
        """What to list after a restart, if there is no run to come."""
        blank = Run(
            self._settings, max(1, self._last_number), None, self._surroundings, lambda _: None
        )
        row = evolve(reports.summary(blank), state=GameState.CANCELLED)
        if stored is None:
            return row
        return evolve(
            row,
            state=stored.state,
            players=stored.players,
            pool=stored.entries * stored.entry,
            starts_at=iso_time(stored.started_at),
        )
