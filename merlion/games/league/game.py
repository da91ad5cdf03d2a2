"""A league takes its players' commands here, and passes each to the right run."""

from merlion.games.context import GameContext
from merlion.games.league import reports
from merlion.games.league.run import LeagueRun
from merlion.games.league.settings import LeagueSettings
from merlion.games.scheduled_game import ScheduledGame
from merlion.protocol import commands as c
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Reply, RunJoined, TableReply
from merlion.table.context import Player

DOUBLED_FOLD_SECONDS = 0.5


class League(ScheduledGame[LeagueRun]):
    """This is a fast-fold league, as the lobby sees it."""

    allows_early_folds = True
    _summary = staticmethod(reports.summary)
    _live_standings = staticmethod(reports.live_standings)
    _stored_standings = staticmethod(reports.stored_standings)

    def __init__(self, settings: LeagueSettings, context: GameContext) -> None:
        super().__init__(settings, context, LeagueRun)

    @handles(c.Join)
    async def _join(self, player: Player, command: c.Join) -> RunJoined:
        self._require_admissible(player)
        if command.chips is not None:
            raise Refusal(Code.NOT_ALLOWED, f"{self.id} takes no chips from your bankroll.")
        own = next((run for run in self.runs.values() if run.has(player.id)), None)
        in_play = [run for run in self.runs.values() if run.is_in_play]
        if command.run is not None:
            run = self._numbered(command.run)
        else:
            run = own or (in_play[-1] if in_play else self._next_run())
        if run.is_ending:
            raise self._too_late(run.number)
        for other in self.runs.values():
            member = other.people.get(player.id)
            if other is not run and member and (member.table or not member.is_leaving):
                raise Refusal(Code.NOT_ALLOWED, f"You are still in {other.name}.")
        run.require_registration_open()
        await run.join(player)
        return RunJoined(
            game=self.id,
            run=run.number,
            state=run.unpaused_state,
            starts_at=run.start_time,
            starts_in_seconds=run.seconds_to_start,
        )

    @handles(c.BettingCommand, c.Look)
    def _at_table(self, player: Player, command: c.TableCommand) -> TableReply:
        run = self._run_meant(player.id, None)
        member, now = run.member(player.id), run.clock.seconds()
        named = (command.hand, command.turn) if isinstance(command, c.BettingCommand) else ()
        names_its_hand = any(name is not None for name in named)
        is_hasty = now - member.last_fold_at < DOUBLED_FOLD_SECONDS
        if isinstance(command, c.Fold) and is_hasty and not names_its_hand:
            hint = "Send it again to fold this hand."
            raise Refusal(Code.STALE_TURN, "You have only just folded.", hint=hint)
        if member.table is None:
            code = Code.STALE_TURN if names_its_hand else Code.NOT_ALLOWED
            raise Refusal(code, "You are not in a hand just now.")
        reply = run.tables[member.table.number].forward(player, command)
        if isinstance(command, c.Fold):
            member.last_fold_at = now
        return reply

    @handles(c.TopUp)
    def _top_up(self, player: Player, command: c.TopUp) -> Reply:
        raise Refusal(Code.NOT_ALLOWED, "Every hand in a league starts with a full stack.")
