"""The room's front door, and the desk that every command passes."""

from collections.abc import Callable, Collection

from attrs import evolve
from msgspec.structs import replace

from merlion import __version__
from merlion.clock import Clock
from merlion.games.context import GameContext, RunObserver
from merlion.games.game import Game
from merlion.games.holds import Hold
from merlion.lobby import player_records as records
from merlion.lobby.admin.operator import Operator
from merlion.lobby.admin.player_admin import PlayerAdmin
from merlion.lobby.auth.authentication import Authenticator
from merlion.lobby.auth.passwords import Passwords
from merlion.lobby.bankroll_announcer import BankrollAnnouncer
from merlion.lobby.bankrolls import Bankrolls
from merlion.lobby.cluster import Cluster
from merlion.lobby.game_directory import GameDirectory
from merlion.lobby.game_manager import ConfigSource, GameManager
from merlion.lobby.hand_downloads import HandDownloads
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.limits.addresses import KEYBOARD
from merlion.lobby.limits.bans_and_mutes import Sanctions
from merlion.lobby.limits.connection_limits import ConnectionLimits
from merlion.lobby.limits.fan_out import FanOut
from merlion.lobby.node_command_handler import NodeCommandHandler
from merlion.lobby.node_commands import Notify
from merlion.lobby.presence import Presence
from merlion.lobby.retention import RetentionSweeper
from merlion.lobby.routing import destination, game_meant
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.protocol import commands as c
from merlion.protocol.catalogue import help_page
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import RoomNotice, Welcome
from merlion.protocol.replies import Displayed, Error, Reply
from merlion.store.store import Store
from merlion.table.context import Player

_FREE_WRONG_ANSWERS = 100  # in a row
_STORAGE_FAILED = "The room cannot write its records. Play waits, and nothing is lost."


class Lobby:
    def __init__(
        self,
        settings: RoomSettings,
        source: ConfigSource,
        store: Store,
        passwords: Passwords,
        clock: Clock,
        entropy: Callable[[int], bytes],
        on_run_changed: RunObserver,
        cluster: Cluster,
    ) -> None:
        self.clock = clock
        self.games = games = GameDirectory()
        self.event_router = router = cluster.event_router
        self.is_turning_away = False
        self.node_trouble: str | None = None
        context = GameContext(
            clock=clock,
            entropy=entropy,
            events=router,
            store=store.games,
            next_hand_id=store.next_hand_id,
            next_turn=store.next_turn,
        )
        store.games.on_bankrolls = BankrollAnnouncer(router, clock).announce
        sanctions = Sanctions(store.admin, clock.wall_time)
        self.connections = ConnectionLimits(clock, sanctions)
        self._store = store
        self._source = source
        self._fan_out = FanOut(router, clock.seconds)
        self.authenticator = Authenticator(
            store.accounts, passwords, sanctions, self._fan_out, entropy, clock
        )
        self._game_manager = GameManager(
            games, store, source, cluster, evolve(context, on_run_changed=on_run_changed)
        )
        self._bankrolls = Bankrolls(store, self._game_manager.settings.values())
        self._homes = HomeGames(games, cluster, store, context)
        self.presence = Presence(self.authenticator, self._bankrolls, cluster, games, self._homes)
        self._retention = RetentionSweeper(
            store, clock, lambda: {*router.players, *cluster.elsewhere, *self._homes.hosts}
        )
        people = self._people = PlayerAdmin(
            store, self.connections, self.presence, cluster, games, sanctions, passwords, entropy
        )
        self._operator = Operator(
            store, people, self._game_manager, self._homes, cluster, self._reload
        )
        self.node_commands = NodeCommandHandler(
            store, games, self._game_manager, self._homes, people, self._reload
        )
        self.hand_downloads = HandDownloads(store, self.authenticator)

        self._configure(settings)
        self._game_manager.open_all(settings)
        self._homes.reopen_all()

    @property
    def trouble(self) -> str | None:
        """Why the room as a whole is not dealing, if it is not."""
        holds = self.games.holds
        return "closing" if Hold.CLOSING in holds else "storage" if holds else self.node_trouble

    def greet(self, session: Session) -> None:
        session.send(Welcome(version=__version__, time=self.clock.wall_time()))
        self.connections.enter(session)
        if self.is_turning_away:
            self._send_elsewhere(session)
        elif self.trouble == "storage":
            session.send(RoomNotice(topic="storage_failed", text=_STORAGE_FAILED))

    def forget(self, session: Session) -> None:
        self.connections.leave(session)
        self.presence.sign_out(session)

    def begin_closing(self) -> None:
        self.games.set_hold(Hold.CLOSING, True)
        self._broadcast("stopping", "The room is stopping, once the hands in play have ended.")

    def set_storage_health(self, is_healthy: bool) -> None:
        if is_healthy:
            self._broadcast("storage_back", "The room can write its records again.")
        else:
            self._broadcast("storage_failed", _STORAGE_FAILED)
        self.games.set_hold(Hold.STORAGE, not is_healthy)

    def turn_everyone_away(self) -> None:
        """To another node. Whoever comes later is sent the same way."""
        self.is_turning_away = True
        for session in list(self.connections.sessions):
            self._send_elsewhere(session)

    def stop(self) -> None:
        self._homes.stop()
        self._retention.stop()
        for game in self.games:
            game.stop()
        # Their games must not hear that they have gone, and so are told nothing.
        self.event_router.sessions.clear()
        for session in list(self.connections.sessions):
            session.close("The room is closing.", reconnect=True)

    def is_table_name(self, session: Session, name: str) -> bool:
        """Whether it names a game, a run or a table in form, though that may have ended."""
        game = name.casefold().partition(":")[0]
        own = self.event_router.location_of(session.player.id).games if session.player else ()
        return self.games.is_listed(game) or game in map(str.casefold, own)

    def vet(self, session: Session, request: c.Request | Error) -> None:
        """Count a command against the connection's rate, unless it plays a hand or quits."""
        command = request.command if isinstance(request, c.Request) else None
        if isinstance(command, c.Quit):
            return
        if isinstance(command, c.BettingCommand) and session.player:
            hands = self.event_router.location_of(session.player.id).hands.values()
            is_early_fold = isinstance(command, c.Fold) and command.hand in hands
            is_answer = is_early_fold or self.event_router.open_turns(session.player.id)
            # Or wrong answers could be sent without limit, for as long as a turn is open.
            if is_answer and session.refused_bets < _FREE_WRONG_ANSWERS:
                return
        self.connections.count_command(session)

    async def execute(self, session: Session, command: c.Command) -> Reply:
        player = session.player
        match command:
            case c.TableCommand() if player:
                return await self._at_table(session, player, command)
            case c.Resume(token=name) if self.games.is_listed(name.partition(":")[0]):
                raise Refusal(Code.BAD_CREDENTIALS, "That is no token. 'start GAME' ends a pause.")
            case c.SignIn():
                return await self.presence.sign_in(session, command)
            case c.TakeBotSeat():
                await self.presence.take_over(session, self._game_manager.bots[command.game])
            case c.OperatorCommand():
                return await self._operator.execute(session, command)
            case c.HostCommand():
                return await self._manage(session, command)
            case c.Logout() if player:
                await self._store.accounts.revoke_tokens(player.id)
                await self.presence.disconnect(player.id, "You have logged out.", but=session)
                self.presence.quit(player)
            case c.Quit() if player:
                self.presence.quit(player)
            case c.Quit() | c.Ping():
                pass
            case _:
                return await self._look_up(session, command)
        return Reply()

    async def _look_up(self, session: Session, command: c.Command) -> Reply:
        """Those that need no sign-in, or else the rest."""
        match command:
            case c.Help():
                return help_page(command.command)
            case c.ListGames():
                return self.games.listing()
            case c.Standings():
                viewer = session.player.id if session.player else None
                return await self._homes.find(session, command.game).standings(viewer, command)
            case c.Info():
                return self._homes.describe(self._homes.find(session, command.game))
            case c.Display():
                return Displayed(style=command.style)
        if session.player is None:
            raise _not_signed_in()
        return await self._execute_as(session, session.player, command)

    async def _execute_as(self, session: Session, player: Player, command: c.Command) -> Reply:
        match command:
            case c.GameCommand():
                return await self._at_game(session, player, command)
            case c.Host():
                return await self._homes.host(player, command)
            case c.Stats() | c.Graph():
                only = command.game and self._homes.id_meant(command.game)
                look_up = records.statistics if isinstance(command, c.Stats) else records.graph
                return await look_up(self._store, player, only)
            case c.History() | c.Results():
                return await records.look_up(self._store, player, command)
            case c.Me():
                return await self.presence.profile(player)
            case c.Password():
                return await self.presence.change_password(session, player, command)
        raise TypeError(f"nothing handles {command!r}")

    async def _at_table(self, session: Session, player: Player, command: c.TableCommand) -> Reply:
        if isinstance(command, c.TopUp):
            await self._refill_if_due(session, player)
        where, turns = (
            self.event_router.location_of(player.id),
            self.event_router.open_turns(player.id),
        )
        game, table = await destination(player.id, command, where, turns, self.games)
        command = replace(command, table=table)
        if isinstance(command, c.Say):
            with self._fan_out.chat(player.id, table or game):
                self.connections.count_chat(player.id)
                return await self.games[game].handle(player, command)
        if isinstance(command, c.Back | c.TopUp):
            with self._fan_out.seat_change(player.id, table or self._table_in(game, player)):
                return await self.games[game].handle(player, command)
        return await self.games[game].handle(player, command)

    def _table_in(self, game: str, player: Player) -> str:
        """Return the player's table in the game, or the game's own id if they have none."""
        seated = self.event_router.location_of(player.id).seated
        return next((table for table, at in seated.items() if at["game"] == game), game)

    async def _at_game(self, session: Session, player: Player, command: c.GameCommand) -> Reply:
        if isinstance(command, c.Join):
            await self._refill_if_due(session, player)
        where, most = (
            self.event_router.location_of(player.id),
            self.connections.limits.tables_per_player,
        )
        game = self._game_named(session, game_meant(command, where), command)
        is_another = isinstance(command, c.Join | c.Watch) and game.id not in where.games
        if is_another and 0 < most <= len(where.games):
            raise Refusal(Code.NOT_ALLOWED, f"You may play or watch {most} games at a time.")
        if isinstance(command, c.Join):
            # A game of one table shares its id with it. Nobody can come and go in any other.
            with self._fan_out.join(player.id, game.id):
                return await game.handle(player, command)
        return await game.handle(player, command)

    def _game_named(self, session: Session, name: str, command: c.GameCommand) -> Game:
        """A game that is closing has no name to find it by, yet its players may still leave."""
        own = self.event_router.location_of(session.player.id).games if session.player else []
        is_leaving = isinstance(command, c.Leave | c.Unwatch) and name in own
        return self.games[name] if is_leaving else self._homes.find(session, name)

    async def _manage(self, session: Session, command: c.HostCommand) -> Reply:
        name = command.game or self._homes.only_game_of(session.player)
        home = self._homes.with_code(name)
        if home and session.player and home.host.id == session.player.id:
            if isinstance(command, c.Pause):
                self._fan_out.count_pause(home.game.id)
            return await self._homes.manage(home, command, home.host.name)
        # From here on, nobody but the operator learns whether the code is right.
        if operator := await self._operator.name_of(session):
            home = self._homes.with_code(name)
            return await self._operator.manage(
                operator, home.game if home else self.games.find(name), command
            )
        if session.player is None:
            raise _not_signed_in()
        raise Refusal(Code.NOT_ALLOWED, "Only a home game's host, or the operator, can do that.")

    async def _refill_if_due(self, session: Session, player: Player) -> None:
        await self.presence.profile(player)
        session.require_open()

    def _configure(self, settings: RoomSettings) -> None:
        for part in (
            self.connections,
            self._fan_out,
            self.authenticator,
            self._bankrolls,
            self._homes,
            self._retention,
        ):
            part.configure(settings)

    def _reload(self, in_use: Collection[str]) -> list[str]:
        settings, needs_restart = self._source.reload()
        self._configure(settings)
        return [*self._game_manager.bring_into_line(settings, in_use), *needs_restart]

    def _broadcast(self, topic: str, text: str) -> None:
        self._people.obey(Notify(None, topic, text))

    def _send_elsewhere(self, session: Session) -> None:
        if session.address != KEYBOARD:
            session.close("This server is being taken out of use. Connect again.", reconnect=True)


def _not_signed_in() -> Refusal:
    return Refusal(Code.NOT_SIGNED_IN, "Sign in first, with 'guest NAME' or 'login NAME'.")
