"""A tournament takes its players' commands here, and passes each to the right run."""

from merlion.games.context import GameContext
from merlion.games.scheduled_game import ScheduledGame
from merlion.games.tournament import choices, reports
from merlion.games.tournament.run import TournamentRun
from merlion.games.tournament.settings import TournamentSettings
from merlion.history.money import PurchaseKind, total_of
from merlion.protocol import commands as c
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Entered, GameReply, Reply, TableReply, ToppedUp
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

    def reconfigure(self, settings: TournamentSettings) -> None:
        """Take up a host's new settings, for the run that is to come and any after it."""
        if settings == self._settings:
            return
        self._settings = self._timing = settings
        self.structure = reports.structure(settings)
        for run in self.runs.values():
            if run.is_upcoming and not run.is_ending:
                run.reconfigure(settings)
                self._last_start = run.scheduled_for or 0

    async def share_pool(self, run: int | None) -> bool:
        meant = self.runs.values() if run is None else [self._numbered(run)]
        staked = next((each for each in meant if each.has_dealt_against_npcs), None)
        if staked:
            await staked.share_pool()
        return staked is not None

    @handles(c.Join)
    async def _join(self, player: Player, command: c.Join) -> Entered:
        self._require_admissible(player)
        if command.seat is not None:
            raise Refusal(Code.NOT_ALLOWED, "A tournament's seats are drawn at random.")
        for run in self.runs.values():
            if run.has(player.id):
                raise Refusal(Code.NOT_ALLOWED, f"You have already joined {run.name}.")
        run = self._open_run(player) if command.run is None else self._numbered(command.run)
        if command.chips not in (None, run.settings.entry):
            raise Refusal(Code.NOT_ALLOWED, f"The entry to {self.id} is {run.settings.entry:,}.")
        earlier, newest = run.people.get(player.id), max(self.runs)
        if earlier and run.is_late_entry_open and not run.can_re_enter(earlier):
            hint = f"'join {self.id}:{newest}' enters the next." if newest > run.number else None
            raise Refusal(Code.NOT_ALLOWED, f"You have no re-entry left in {run.name}.", hint=hint)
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

    @handles(c.BettingCommand, c.Show, c.Look)
    def _at_table(self, player: Player, command: c.TableCommand) -> TableReply:
        for run in self.runs.values():
            if table := run.find_table(command.table or ""):
                return table.forward(player, command)
        raise Refusal(Code.NOT_ALLOWED, f"You have no seat in {self.id} just now.")

    @handles(c.TopUp, c.AddOn)
    async def _buy(self, player: Player, command: c.TopUp | c.AddOn) -> ToppedUp:
        run = self._run_meant(player.id, None)
        kind = PurchaseKind.REBUY if isinstance(command, c.TopUp) else PurchaseKind.ADDON
        purchases = run.settings.purchases_for(kind)
        price, chips = total_of(purchases), run.settings.chips_for(purchases)
        wanted = command.chips if isinstance(command, c.TopUp) and run.settings.rebuys else None
        if wanted not in (None, price, chips):
            raise Refusal(Code.NOT_ALLOWED, f"A rebuy is {chips:,} chips, for {price:,}.")
        entrant = await choices.buy(run, player.id, kind)
        return ToppedUp(
            game=self.id,
            run=run.number,
            table=entrant.table_id or run.name,
            chips=chips,
            price=price,
            after_hand=bool(entrant.pending),
        )

    @handles(c.MakeDeal)
    async def _make_deal(self, player: Player, command: c.MakeDeal) -> GameReply:
        run = self._run_meant(player.id, None)
        await choices.make_deal(run, player.id, command)
        return GameReply(game=self.id, run=run.number)

    @handles(c.Edit)
    def _check_edit(self, host: Player, command: c.Edit) -> Reply:
        """Refuse a change after the start. `reconfigure` makes one."""
        if any(not run.is_upcoming for run in self.runs.values()):
            message = f"{self.id} has started, so only its clock can be changed."
            raise Refusal(Code.NOT_ALLOWED, message, hint="'addtime' and 'setlevel' do that.")
        return Reply()

    @handles(c.AddTime)
    def _add_time(self, sender: Player, command: c.AddTime) -> Reply:
        run, minutes = self._run_in_play(command.run), command.minutes
        if not minutes:
            raise Refusal(Code.BAD_COMMAND, "Give the minutes to add, or with a minus to take off.")
        what = "break" if run.director.breaks.is_on else "level"
        change = f"lengthened the {what} by" if minutes > 0 else f"shortened the {what} by"
        run.announcer.notify_all("clock", f"{sender.name} has {change} {abs(minutes):,} min.")
        run.director.add_time(60 * minutes)
        return Reply()

    @handles(c.SetLevel)
    def _set_level(self, sender: Player, command: c.SetLevel) -> Reply:
        run = self._run_in_play(command.run)
        # Otherwise a host could play high on the button, and low in the blinds.
        if (
            sender.id
            and run.settings.stakes_house_chips
            and command.level < run.director.levels.number
        ):
            message = "While NPCs play for bankroll chips, the level can only go up."
            raise Refusal(Code.NOT_ALLOWED, message, "level")
        run.announcer.notify_all("clock", f"{sender.name} has moved play to level {command.level}.")
        run.director.levels.move_to(command.level)
        return Reply()

    def _run_in_play(self, number: int | None) -> TournamentRun:
        runs = [run for run in self._runs_meant(number) if run.is_in_play]
        if not runs:
            raise Refusal(Code.NOT_ALLOWED, f"{self.id} is not running.")
        self._require_one_of(runs)
        return runs[0]

    def _open_run(self, player: Player) -> TournamentRun:
        """Return a run that is under way and has a place for them, or else the next to start."""
        for run in reversed(self.runs.values()):
            if run.takes_newcomers or (run.is_late_entry_open and player.id in run.people):
                return run
        return self._next_run()
