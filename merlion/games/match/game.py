"""A match as the lobby sees it: the commands that it takes."""

from merlion.games.match.settings import MatchSettings
from merlion.games.match.stage import Challenger, Stage
from merlion.games.ports import Player, Surroundings
from merlion.games.ring import RUN, RingGame, require_the_run
from merlion.games.seat import Autopilot, Seat
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Joined, Left, Reply, TableReply
from merlion.protocol.rows import GameRow, MatchRow


class MatchGame(RingGame):
    """`bot` is a player with no account, which whoever reaches the ACPC port becomes."""

    def __init__(self, settings: MatchSettings, bot: Player, surroundings: Surroundings) -> None:
        self._bot = bot
        self._settings = settings
        self._stage = Stage(settings, bot, surroundings)
        super().__init__(self._stage)
        self._table = self._stage.table
        self._watchers = self._stage.watchers

    def summaries(self) -> list[GameRow]:
        settings = self._settings
        row = MatchRow(
            id=self.id,
            run=RUN,
            kind="match",
            state=self._stage.state,
            players=len(self._table.seats),
            variant=settings.variant,
            seats=settings.seats,
            blinds=settings.blinds,
            ante=0,
            registered_only=settings.registered_only,
            stack=settings.stack,
            waiting=len(self._stage.waiting),
            bot=settings.bot,
            bot_connected=not self._stage.bot.is_away,
        )
        return [row]

    async def standings(self, viewer: int | None, query: c.Standings) -> Reply:
        require_the_run(self.id, query.run)
        return self._stage.scoreboard.page(viewer, query)

    async def handle(self, player: Player, command: c.GameCommand | c.TableCommand) -> Reply:
        if isinstance(command, c.GameCommand):
            require_the_run(self.id, command.run)
        match command:
            case c.Join():
                return self._join(player, command.chips)
            case c.Leave():
                self._stage.release(self._challenger(player))
                return Left(game=self.id, run=RUN, after_hand=await self.is_playing(player.id))
            case c.TopUp():
                raise Refusal(Code.NOT_ALLOWED, "Every hand of a match starts with a full stack.")
            case c.Watch():
                self._watch(player.id, command)
            case c.Unwatch():
                self._watchers.unwatch(player.id)
            case c.Look():
                self._brief(player.id)
            case c.Say():
                self._table.say(player.name, command.text)
            case c.SitOut() | c.Back():
                self._set_sitting_out(player, isinstance(command, c.SitOut))
            case c.BettingCommand():
                self._table.answer(self._seat(player), command)
        return TableReply(**self._table.address)

    async def is_playing(self, player: int) -> bool:
        return self._seat_of(player) is not None

    def connected(self, player: int) -> None:
        if player == self._bot.id:
            self._stage.set_bot_connected(True)
            return
        self._brief(player)
        if challenger := self._stage.challengers.get(player):
            self._stage.set_away(challenger, False)

    def disconnected(self, player: int) -> None:
        self._watchers.remove(player)
        if player == self._bot.id:
            self._stage.set_bot_connected(False)
        elif challenger := self._stage.challengers.get(player):
            self._stage.set_away(challenger, True)

    def quitting(self, player: int) -> None:
        if challenger := self._stage.challengers.get(player):
            self._stage.release(challenger)

    def _join(self, player: Player, chips: int | None) -> Joined:
        self._settings.require_admissible(player)
        self._stage.require_open()
        if chips is not None:
            stack = f"Every hand starts with {self._settings.stack:,}."
            raise Refusal(Code.NOT_ALLOWED, f"{self.id} takes no chips from your bankroll. {stack}")
        if player.name.casefold() == self._bot.name.casefold():
            raise Refusal(Code.NOT_ALLOWED, f"The bot at {self.id} has your name. Take another.")
        challenger = self._stage.challengers.get(player.id)
        if challenger is None:
            challenger = self._stage.admit(player)
        elif challenger.seat and challenger.seat.is_leaving:
            self._stage.keep(challenger, challenger.seat)
        else:
            raise Refusal(Code.NOT_ALLOWED, f"You have already joined {self.id}.")
        if challenger.seat:
            return Joined(game=self.id, run=RUN, seat=challenger.seat.number)
        return Joined(game=self.id, run=RUN, waiting=len(self._stage.waiting))

    def _set_sitting_out(self, player: Player, is_sitting_out: bool) -> None:
        seat = self._seat(player)
        if seat.is_leaving:
            raise Refusal(Code.NOT_ALLOWED, f"You are leaving. 'join {self.id}' keeps your seat.")
        self._stage.set_away(self._challenger(player), is_sitting_out)
        if is_sitting_out:
            self._table.set_autopilot(seat, Autopilot.CHECK_OR_FOLD)

    def _watch(self, player: int, command: c.Watch) -> None:
        self._watchers.check(command)
        if self._seat_of(player) is None:
            self._watchers.add(player)
            self._stage.wake()
        self._brief(player)

    def _brief(self, player: int) -> None:
        if seat := self._seat_of(player):
            self._table.brief(seat)
        elif player in self._watchers:
            self._table.brief_watcher(player)

    def _challenger(self, player: Player) -> Challenger:
        if player.id not in self._stage.challengers:
            raise Refusal(Code.NOT_ALLOWED, f"You have not joined {self.id}.")
        return self._stage.challengers[player.id]

    def _seat_of(self, player: int) -> Seat | None:
        if player == self._bot.id:
            return self._stage.bot
        challenger = self._stage.challengers.get(player)
        return challenger.seat if challenger else None

    def _seat(self, player: Player) -> Seat:
        seat = self._seat_of(player.id)
        if seat is None:
            raise Refusal(Code.NOT_ALLOWED, f"You have no seat at {self.id}.")
        return seat
