"""A tournament takes its players' commands here, and passes each to the right run."""

from merlion.games.context import GameContext
from merlion.games.scheduled_game import ScheduledGame
from merlion.games.tournament import reports
from merlion.games.tournament.run import TournamentRun
from merlion.games.tournament.settings import TournamentSettings
from merlion.protocol import commands as c
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Entered, Reply, TableReply
from merlion.table.context import Player


class Tournament(ScheduledGame[TournamentRun]):
    """This is a tournament, as the lobby sees it."""

    _summary = staticmethod(reports.summary)
    _live_standings = staticmethod(reports.live_standings)
    _stored_standings = staticmethod(reports.stored_standings)

    def __init__(self, settings: TournamentSettings, context: GameContext) -> None:
        self._settings = settings
        self.structure = reports.structure(settings)
        super().__init__(settings, context, TournamentRun)

    async def share_pool(self, run: int | None) -> bool:
        meant = self.runs.values() if run is None else [self._numbered(run)]
        staked = next((each for each in meant if each.has_dealt_against_npcs), None)
        if staked:
            await staked.share_pool()
        return staked is not None

    @handles(c.Join)
    async def _join(self, player: Player, command: c.Join) -> Entered:
        self._require_admissible(player)
        for run in self.runs.values():
            if run.has(player.id):
                raise Refusal(Code.NOT_ALLOWED, f"You have already joined {run.name}.")
        run = self._open_run(player) if command.run is None else self._numbered(command.run)
        if command.chips not in (None, run.settings.entry):
            raise Refusal(Code.NOT_ALLOWED, f"The entry to {self.id} is {run.settings.entry:,}.")
        earlier, newest = run.people.get(player.id), max(self.runs)
        if earlier and run.is_late_entry_open and not run.can_re_enter(earlier):
            hint = f" 'join {self.id}:{newest}' enters the next." if newest > run.number else ""
            raise Refusal(Code.NOT_ALLOWED, f"You have no re-entry left in {run.name}.{hint}")
        entrant = await run.join(player)
        return Entered(
            game=self.id,
            run=run.number,
            state=run.unpaused_state,
            entries=entrant.entries,
            start=self._settings.start.trigger,
            starts_at=run.start_time,
            starts_in_seconds=run.seconds_to_start,
        )

    @handles(c.BettingCommand, c.Show, c.Look, c.Say)
    def _at_table(self, player: Player, command: c.TableCommand) -> TableReply:
        for run in self.runs.values():
            if table := run.find_table(command.table or ""):
                return table.forward(player, command)
        raise Refusal(Code.NOT_ALLOWED, f"You have no seat in {self.id} just now.")

    @handles(c.TopUp)
    def _top_up(self, player: Player, command: c.TopUp) -> Reply:
        raise Refusal(Code.NOT_ALLOWED, "A tournament stack cannot be topped up.")

    def _open_run(self, player: Player) -> TournamentRun:
        """Return a run that is under way and has a place for them, or else the next to start."""
        for run in reversed(self.runs.values()):
            if run.takes_newcomers or (run.is_late_entry_open and player.id in run.people):
                return run
        return self._next_run()
