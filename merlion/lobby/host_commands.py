"""A home game's host may start, pause, cancel and close it. The operator may do so to any game."""

from attrs import Factory, frozen

from merlion.games.game import Game
from merlion.lobby.admin.operator import Operator
from merlion.lobby.game_directory import GameDirectory, first_run
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.limits.fan_out import FanOut
from merlion.lobby.session import Session
from merlion.protocol import commands as c
from merlion.protocol.dispatch import HandlerTable, handler_table, handles
from merlion.protocol.errors import Code, Refusal, not_signed_in
from merlion.protocol.replies import GameReply


@frozen(eq=False)
class HostCommands:
    """This checks who is asking, and then runs the command's handler.

    Each handler is given the game, and the host's name or else None for the operator.
    """

    _games: GameDirectory
    _homes: HomeGames
    _operator: Operator
    _fan_out: FanOut
    handlers: HandlerTable = Factory(handler_table, takes_self=True)

    async def execute(self, session: Session, command: c.HostCommand) -> GameReply:
        handler = self.handlers[type(command)]
        name = command.game or self._homes.only_game_of(session.player)
        home = self._homes.with_code(name)
        if home and session.player and home.host.id == session.player.id:
            reply = GameReply(game=home.game.id, run=first_run(home.game))
            await handler(home.game, home.host.name, command)
            return reply
        # From here on, nobody but the operator learns whether the code is right.
        if not (operator := await self._operator.name_of(session)):
            message = "Only a home game's host, or the operator, can do that."
            raise Refusal(Code.NOT_ALLOWED, message) if session.player else not_signed_in()
        home = self._homes.with_code(name)
        game = home.game if home else self._games.find(name)
        reply = GameReply(game=game.id, run=command.run or first_run(game))
        await handler(game, None, command)
        which = game.id if command.run is None else f"{game.id}:{command.run}"
        whom = f" {command.player} from" if isinstance(command, c.Remove) else ""
        self._operator.log.record(operator, f"{type(command).__name__}{whom} {which}.")
        return reply

    @handles(c.Start)
    async def _start(self, game: Game, host: str | None, command: c.Start) -> None:
        await game.control(command)

    @handles(c.Pause)
    async def _pause(self, game: Game, host: str | None, command: c.Pause) -> None:
        if host:
            self._fan_out.count_pause(game.id)
        await game.control(command)

    @handles(c.Cancel)
    async def _cancel(self, game: Game, host: str | None, command: c.Cancel) -> None:
        if not (host and await game.share_pool(command.run)):
            await game.control(command)

    @handles(c.Remove)
    async def _remove(self, game: Game, host: str | None, command: c.Remove) -> None:
        if not (home := self._homes.get(game)):
            raise Refusal(Code.NOT_ALLOWED, "That is for a home game. Here, 'kick' or 'ban'.")
        home.remove(command.player)
        await self._homes.save_members(home)

    @handles(c.Close)
    async def _close(self, game: Game, host: str | None, command: c.Close) -> None:
        if home := self._homes.get(game):
            reason = f"{host or 'The operator'} has closed {game.id}."
            await self._homes.close(home, reason, may_refund=host is None)
        else:
            await self._operator.close_listed_game(game)
