"""A league as the lobby sees it."""

from merlion.games.league import reports
from merlion.games.league.ladder import Member
from merlion.games.league.requests import in_present_hand
from merlion.games.league.run import LeagueRun
from merlion.games.league.settings import LeagueSettings
from merlion.games.ports import Player, Surroundings
from merlion.games.series import Series
from merlion.history.result import StoredPage
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import GameReply, Left, Reply, RunJoined
from merlion.protocol.rows import GameRow


class League(Series[LeagueRun]):
    allows_early_folds = True

    def __init__(self, settings: LeagueSettings, surroundings: Surroundings) -> None:
        super().__init__(settings, surroundings, LeagueRun)

    async def handle(self, player: Player, command: c.GameCommand | c.TableCommand) -> Reply:
        match command:
            case c.Join():
                return await self._join(player, command)
            case c.Watch() | c.Unwatch():
                return self._watch(player, command)
            case c.Leave():
                run, member = self._membership(player.id, command.run)
                run.leave(player.id)
                return Left(game=self.id, run=run.number, after_hand=member.deal is not None)
            case c.SitOut() | c.Back():
                run, member = self._membership(player.id)
                run.set_sitting_out(member, isinstance(command, c.SitOut))
                return GameReply(game=self.id, run=run.number)
            case c.TableCommand():
                return in_present_hand(*self._membership(player.id), command)
        raise TypeError(f"nothing handles {command!r}")

    def connected(self, player: int) -> None:
        for run in list(self.runs.values()):
            if run.has(player):
                run.set_connected(run.people[player], True)

    def disconnected(self, player: int) -> None:
        for run in self.runs.values():
            run.gallery.dismiss(player)
            if run.has(player):
                run.set_connected(run.people[player], False)

    def quitting(self, player: int) -> None:
        for run in list(self.runs.values()):
            if run.has(player):
                run.leave(player)

    def expel(self, player: int) -> None:
        for run in self.runs.values():
            run.gallery.dismiss(player)
        self.quitting(player)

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
            if other is not run and member and (member.has_joined or member.deal):
                raise Refusal(Code.NOT_ALLOWED, f"You are still in {other.name}.")
        run.require_registration_open()
        await run.join(player)
        return RunJoined(
            game=self.id,
            run=run.number,
            state=run.state,
            starts_at=run.start_time,
            starts_in_seconds=run.seconds_to_start,
        )

    def _watch(self, player: Player, command: c.Watch | c.Unwatch) -> GameReply:
        watched = [run for run in self.runs.values() if player.id in run.gallery.watchers]
        if isinstance(command, c.Unwatch):
            if not watched or command.run not in (None, watched[0].number):
                raise Refusal(Code.NOT_ALLOWED, f"You are not watching that run of {self.id}.")
            watched[0].gallery.dismiss(player.id)
            return GameReply(game=self.id, run=watched[0].number)
        if command.table or command.player:
            raise Refusal(Code.NOT_ALLOWED, "A league shows finished hands, not a table or player.")
        run = self._run_meant(player.id, command.run)
        if run.has(player.id):
            raise Refusal(Code.NOT_ALLOWED, f"You are playing in {run.name}.")
        for other in watched:
            other.gallery.dismiss(player.id)
        run.gallery.admit(player.id)
        return GameReply(game=self.id, run=run.number)

    def _membership(self, player: int, number: int | None = None) -> tuple[LeagueRun, Member]:
        run = self._run_meant(player, number)
        if not run.has(player):
            raise Refusal(Code.NOT_ALLOWED, f"You are not in {run.name}.")
        return run, run.people[player]

    def _summary(self, run: LeagueRun) -> GameRow:
        return reports.summary(run)

    def _live_standings(self, run: LeagueRun, viewer: int | None, query: c.Standings) -> Reply:
        return reports.live_standings(run, viewer, query)

    def _stored_standings(self, page: StoredPage) -> Reply:
        return reports.stored_standings(page)
