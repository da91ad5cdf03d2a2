"""A tournament as the lobby sees it."""

from merlion.games.ports import Player, Surroundings
from merlion.games.series import Series
from merlion.games.tournament import reports, requests
from merlion.games.tournament.run import Run
from merlion.games.tournament.settings import TournamentSettings
from merlion.history.result import StoredPage
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Entered, GameReply, Reply
from merlion.protocol.rows import GameRow


class Tournament(Series[Run]):
    def __init__(self, settings: TournamentSettings, surroundings: Surroundings) -> None:
        self._settings = settings
        self.structure = reports.structure(settings)
        super().__init__(settings, surroundings, Run)

    async def handle(self, player: Player, command: c.GameCommand | c.TableCommand) -> Reply:
        match command:
            case c.Join():
                return await self._join(player, command)
            case c.Leave():
                run = self._run_meant(player.id, command.run)
                return requests.leave(run, player, is_confirmed=command.confirm)
            case c.Watch():
                named = self._run_at(command.table) if command.run is None else None
                run = named or self._run_meant(player.id, command.run)
                reply = requests.watch(run, player, command)
                for other in self.runs.values():
                    if other is not run:
                        other.rail.unwatch(player.id)
                return reply
            case c.Unwatch():
                return self._unwatch(player, command.run)
            case c.SitOut() | c.Back():
                run = self._run_meant(player.id, None)
                return requests.set_away(run, player, is_away=isinstance(command, c.SitOut))
            case c.TableCommand(table=str(name)):
                for run in self.runs.values():
                    if table := requests.find_table(run, name):
                        return requests.at_table(run, table, player, command)
        raise Refusal(Code.NOT_ALLOWED, f"You have no seat in {self.id} just now.")

    async def share_pool(self, run: int | None) -> bool:
        meant = self.runs.values() if run is None else [self._numbered(run)]
        staked = next((each for each in meant if each.has_dealt_against_npcs), None)
        if staked:
            await staked.share_pool()
        return staked is not None

    def connected(self, player: int) -> None:
        for run in list(self.runs.values()):
            entrant = run.field.people.get(player)
            is_playing = entrant is not None and entrant.is_in
            if entrant and entrant.table:
                entrant.table.table.brief(entrant.seat)
            run.rail.brief(player)
            if run.is_in_play and (is_playing or player in run.rail.watchers):
                run.director.breaks.tell_level(player)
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

    def expel(self, player: int) -> None:
        for run in list(self.runs.values()):
            run.rail.unwatch(player)
            entrant = run.field.people.get(player)
            if entrant and entrant.is_in and not run.is_ending:
                if run.is_upcoming:
                    run.unregister(player)
                else:
                    run.director.withdraw(entrant)
                    run.holds.accounted_for(player)

    async def _join(self, player: Player, command: c.Join) -> Entered:
        self._require_admissible(player)
        for run in self.runs.values():
            if run.has(player.id):
                raise Refusal(Code.NOT_ALLOWED, f"You have already joined {run.name}.")
        run = self._open_run(player) if command.run is None else self._numbered(command.run)
        if command.chips not in (None, run.settings.entry):
            raise Refusal(Code.NOT_ALLOWED, f"The entry to {self.id} is {run.settings.entry:,}.")
        earlier = run.field.people.get(player.id)
        if earlier and run.is_late_entry_open and not run.desk.can_re_enter(earlier):
            newer = f" 'join {self.id}:{max(self.runs)}' enters the next." * (
                max(self.runs) > run.number
            )
            raise Refusal(Code.NOT_ALLOWED, f"You have no re-entry left in {run.name}.{newer}")
        entrant = await run.join(player)
        return Entered(
            game=self.id,
            run=run.number,
            state=run.state,
            entries=entrant.entries,
            start=self._settings.start.trigger,
            starts_at=run.start_time,
            starts_in_seconds=run.seconds_to_start,
        )

    def _open_run(self, player: Player) -> Run:
        """One that is under way and has a place for them, or else the next to start."""
        for run in reversed(self.runs.values()):
            has_room = len(run.field) < self._settings.max_players
            if run.is_late_entry_open and (has_room or player.id in run.field.people):
                return run
        return self._next_run()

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

    def _summary(self, run: Run) -> GameRow:
        return reports.summary(run)

    def _live_standings(self, run: Run, viewer: int | None, query: c.Standings) -> Reply:
        return reports.live_standings(run, viewer, query)

    def _stored_standings(self, page: StoredPage) -> Reply:
        return reports.stored_standings(page)
