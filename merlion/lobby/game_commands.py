"""A player's commands to a game or a table are checked against the limits and passed on here."""

from attrs import define
from msgspec.structs import replace

from merlion.games.game import Game
from merlion.lobby.event_router import EventRouter
from merlion.lobby.game_directory import GameDirectory
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.limits.chat_limits import ChatLimits
from merlion.lobby.limits.fan_out import FanOut
from merlion.lobby.presence import Presence
from merlion.lobby.routing import awaited_run_meant, game_meant, game_without_table, table_meant
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.poker.variants import UnknownVariant, mix_named
from merlion.protocol import commands as c
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import plain
from merlion.protocol.replies import GameList, Reply, VariantList
from merlion.protocol.rules import rules_of, variant_rows
from merlion.table.context import Player


@define(eq=False)
class GameCommands:
    """This finds the game that a command is for. A command that is not named here just goes on."""

    _games: GameDirectory
    _homes: HomeGames
    _presence: Presence
    _router: EventRouter[Session]
    _fan_out: FanOut
    _chat_limits: ChatLimits
    _max_games: int = 0

    def configure(self, settings: RoomSettings) -> None:
        self._max_games = settings.limits.tables_per_player

    @handles(c.ListGames)
    def _list(self, session: Session, command: c.ListGames) -> GameList:
        return self._games.listing()

    @handles(c.Variants)
    def _variants(self, session: Session, command: c.Variants) -> VariantList:
        if command.variant is None:
            return VariantList(variants=variant_rows(), rules=())
        try:
            mix = mix_named(command.variant.strip().lower())
        except UnknownVariant as error:
            raise Refusal(Code.NOT_FOUND, f"{plain(str(error))}.") from error
        rules = tuple(map(rules_of, mix.variants))
        return VariantList(variants=variant_rows([mix.name]), rules=rules)

    @handles(c.GameCommand)
    async def _to_game(self, session: Session, player: Player, command: c.GameCommand) -> Reply:
        return await self._find_game(session, player, command).handle(player, command)

    @handles(c.Leave, c.Unwatch)
    async def _leave(self, session: Session, player: Player, command: c.GameCommand) -> Reply:
        """Let a player leave even a game that is closing, which can no longer be found by name."""
        location = self._router.location_of(player.id)
        name = game_meant(command, location)
        game = self._games[name] if name in location.games else self._homes.find(session, name)
        reply = await game.handle(player, command)
        await self._homes.enforce_spectators(game, [player])
        return reply

    @handles(c.Watch)
    async def _watch(self, session: Session, player: Player, command: c.Watch) -> Reply:
        game = self._game_to_enter(session, player, command)
        await self._homes.require_may_watch(player.id, game)
        return await self._enter(game, player, command)

    @handles(c.Join)
    async def _join(self, session: Session, player: Player, command: c.Join) -> Reply:
        await self._refill_if_due(session, player)
        game = self._game_to_enter(session, player, command)
        # A game of one table shares its id with it. Nobody can come and go in any other.
        with self._fan_out.join(player.id, game.id):
            return await self._enter(game, player, command)

    async def _enter(self, game: Game, player: Player, command: c.Join | c.Watch) -> Reply:
        """Let a player in, and put them out again if they were removed while that was stored."""
        reply = await game.handle(player, command)
        if (home := self._homes.get(game)) and not home.is_known_to(player.id):
            game.expel(player.id)
            raise Refusal(Code.NOT_ALLOWED, f"You have just been removed from {game.id}.")
        return reply

    @handles(c.TableCommand)
    async def _to_table(self, session: Session, player: Player, command: c.TableCommand) -> Reply:
        game, command = await self._route(player, command)
        return await game.handle(player, command)

    @handles(c.Say)
    async def _say(self, session: Session, player: Player, command: c.Say) -> Reply:
        location = self._router.location_of(player.id)
        if run := awaited_run_meant(command, location, self._games):
            game, audience = run.game, run.name
        else:
            address = table_meant(command, location, ())
            game, audience = address["game"], address["table"]
        with self._chat_limits.count_line(player.id, audience):
            return await self._games[game].handle(player, replace(command, table=audience))

    @handles(c.TopUp, c.AddOn)
    async def _top_up(self, session: Session, player: Player, command: c.SeatCommand) -> Reply:
        await self._refill_if_due(session, player)
        return await self._change_seat(session, player, command)

    @handles(c.Back)
    async def _change_seat(self, _: Session, player: Player, command: c.TableCommand) -> Reply:
        game, command = await self._route(player, command)
        seated = self._router.location_of(player.id).seated
        own = (table for table, address in seated.items() if address["game"] == game.id)
        with self._fan_out.seat_change(player.id, command.table or next(own, game.id)):
            return await game.handle(player, command)

    async def _route(self, player: Player, command: c.TableCommand) -> tuple[Game, c.TableCommand]:
        """Return the game, and the command with its table's id, or none if the game must look."""
        location, turns = self._router.location_of(player.id), self._router.open_turns(player.id)
        if isinstance(command, c.SeatCommand) and (
            game := await game_without_table(command, location, turns, self._games, player.id)
        ):
            return self._games[game], replace(command, table=None)
        address = table_meant(command, location, turns)
        return self._games[address["game"]], replace(command, table=address["table"])

    def _find_game(self, session: Session, player: Player, command: c.GameCommand) -> Game:
        return self._homes.find(session, game_meant(command, self._router.location_of(player.id)))

    def _game_to_enter(self, session: Session, player: Player, command: c.GameCommand) -> Game:
        game = self._find_game(session, player, command)
        own, most = self._router.location_of(player.id).games, self._max_games
        if game.id not in own and 0 < most <= len(own):
            raise Refusal(Code.NOT_ALLOWED, f"You may play or watch {most} games at a time.")
        return game

    async def _refill_if_due(self, session: Session, player: Player) -> None:
        await self._presence.profile(player)
        session.require_open()
