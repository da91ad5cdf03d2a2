"""A home game's host directs it through these commands. The operator may direct any game."""

from attrs import Factory, frozen
from msgspec.structs import replace

from merlion.games.game import Game
from merlion.lobby.admin.operator import Operator
from merlion.lobby.game_directory import GameDirectory, first_run
from merlion.lobby.home_games.home_game import HomeGame
from merlion.lobby.home_games.hosting import Hosting
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.limits.fan_out import FanOut
from merlion.lobby.session import Session
from merlion.protocol import commands as c
from merlion.protocol.dispatch import HandlerTable, handler_table, handles
from merlion.protocol.errors import Code, Refusal, not_signed_in
from merlion.protocol.plain_text import plain
from merlion.protocol.replies import GameReply, Removed
from merlion.table.context import Player

_OPERATOR = Player(0, "The operator", is_registered=True)


@frozen(eq=False)
class HostCommands:
    """This checks who is asking, and then runs the command's handler.

    Each handler is given the game and the sender: its host, a manager of its club, or else a player
    with the id 0 for the operator.
    """

    _games: GameDirectory
    _homes: HomeGames
    _hosting: Hosting
    _operator: Operator
    _fan_out: FanOut
    handlers: HandlerTable = Factory(handler_table, takes_self=True)

    async def execute(self, session: Session, command: c.HostCommand) -> GameReply:
        name = command.game or self._homes.only_game_of(session.player)
        home = self._homes.with_code(name)
        if home and session.player and home.may_direct(session.player.id):
            return await self._run(home.game, session.player, command)
        # From here on, nobody but the operator learns whether the code is right.
        if not (operator := await self._operator.name_of(session)):
            message = "Only a home game's host, or the operator, can do that."
            raise Refusal(Code.NOT_ALLOWED, message) if session.player else not_signed_in()
        home = self._homes.with_code(name)
        game = home.game if home else self._games.find(name)
        reply = await self._run(game, _OPERATOR, command)
        which = game.id if command.run is None else f"{game.id}:{command.run}"
        values = (str(getattr(command, key)) for key in command.__struct_fields__[2:])
        words = [type(command).__name__, *values, *["from"] * isinstance(command, c.Remove), which]
        self._operator.log.record(operator, f"{plain(' '.join(words))}.")
        return reply

    async def _run(self, game: Game, sender: Player, command: c.HostCommand) -> GameReply:
        usual = GameReply(game=game.id, run=command.run or first_run(game))
        return await self.handlers[type(command)](game, sender, command) or usual

    @handles(c.Start)
    async def _pass_on(self, game: Game, sender: Player, command: c.HostCommand) -> None:
        await game.handle(sender, command)

    @handles(c.Approve, c.Deny, c.Correct)
    async def _pass_on_named(
        self, game: Game, sender: Player, command: c.Approve | c.Deny | c.Correct
    ) -> None:
        """Pass on a command about a member, with their name as the game spells it."""
        name = self._home(game, "This one has no host.").member_named(command.player).name
        # An answer needs a request, which was counted.
        pass_on = self._pass_on_counted if isinstance(command, c.Correct) else self._pass_on
        await pass_on(game, sender, replace(command, player=name))

    @handles(c.AddTime, c.SetLevel)
    async def _change_clock(self, game: Game, sender: Player, command: c.HostCommand) -> None:
        if sender.id and (home := self._homes.get(game)):
            self._hosting.require_may_change_the_clock(home)
        await self._pass_on_counted(game, sender, command)

    @handles(c.Pause)
    async def _pass_on_counted(self, game: Game, sender: Player, command: c.HostCommand) -> None:
        with self._fan_out.host_act(game.id, command, is_counted=bool(sender.id)):
            await game.handle(sender, command)

    @handles(c.Cancel)
    async def _cancel(self, game: Game, sender: Player, command: c.Cancel) -> None:
        if not (sender.id and await game.share_pool(command.run)):
            await game.handle(sender, command)

    @handles(c.Edit)
    async def _edit(self, game: Game, sender: Player, command: c.Edit) -> None:
        home = self._home(game, hint="Change the config, and 'reload'.")
        with self._fan_out.host_act(game.id, command, is_counted=bool(sender.id)):
            await self._hosting.edit(home, sender, command.settings)

    @handles(c.HandOver)
    async def _hand_over(self, game: Game, sender: Player, command: c.HandOver) -> None:
        home = self._home(game)
        with self._fan_out.host_act(game.id, command, is_counted=bool(sender.id)):
            await self._hosting.hand_over(home, command.player)

    @handles(c.Remove)
    async def _remove(self, game: Game, sender: Player, command: c.Remove) -> Removed:
        home = self._home(game, hint="Here, 'kick' or 'ban'.")
        player = home.member_named(command.player)
        forfeited = home.options.kind == "tournament" and await game.is_playing(player.id)
        home.remove(player)
        await self._homes.save_members(home)
        return Removed(game=game.id, run=first_run(game), forfeited=forfeited)

    @handles(c.Close)
    async def _close(self, game: Game, sender: Player, command: c.Close) -> None:
        if home := self._homes.get(game):
            reason = f"{sender.name} has closed {game.id}."
            await self._homes.close(home, reason, may_refund=not sender.id)
        else:
            await self._operator.close_listed_game(game)

    def _home(self, game: Game, hint: str | None = None) -> HomeGame:
        if home := self._homes.get(game):
            return home
        raise Refusal(
            Code.NOT_ALLOWED, f"That is for a home game, and {game.id} has no host.", hint=hint
        )
