"""The room's front door, and the desk that every command passes."""

from collections import Counter
from collections.abc import Callable

from attrs import asdict, evolve
from twisted.internet.interfaces import IReactorTime

from merlion import __version__
from merlion.games.cash.game import CashGame
from merlion.games.league.game import League
from merlion.games.match.game import MatchGame
from merlion.games.ports import Game, Player, Surroundings
from merlion.games.tournament.game import Tournament
from merlion.lobby import records
from merlion.lobby.allowance import Allowance
from merlion.lobby.archive import Archive
from merlion.lobby.bankrolls import Bankrolls
from merlion.lobby.directory import Directory
from merlion.lobby.homes.registry import Homes
from merlion.lobby.names import name_key
from merlion.lobby.passwords import Passwords
from merlion.lobby.reception import Reception
from merlion.lobby.routing import destination, game_meant
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.lobby.switchboard import Switchboard
from merlion.protocol import commands as c
from merlion.protocol.catalogue import help_page
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import Welcome
from merlion.protocol.replies import Displayed, Error, GameInfo, Profile, Reply, SignedIn
from merlion.store.store import Store


class Lobby:
    def __init__(
        self,
        settings: RoomSettings,
        store: Store,
        passwords: Passwords,
        clock: IReactorTime,
        entropy: Callable[[int], bytes],
    ) -> None:
        self.clock = clock
        self._store = store
        self._limits = settings.limits
        self._switchboard = Switchboard()
        self._reception = Reception(settings, store, passwords, entropy, clock.seconds)
        self._bankrolls = Bankrolls(settings, store)
        self._commands = Allowance(settings.limits.commands_per_second, 1, clock.seconds)
        self._sessions: dict[Session, None] = {}  # a set, in order of arrival
        self._connections_from: Counter[str] = Counter()
        surroundings = Surroundings(
            clock=clock,
            entropy=entropy,
            post=self._switchboard,
            bank=store,
            next_hand_id=store.next_hand_id,
            next_turn=store.next_turn,
        )
        games: list[Game] = [CashGame(game, surroundings) for game in settings.cash]
        games += [Tournament(game, surroundings) for game in settings.tournament]
        games += [League(game, surroundings) for game in settings.fastfold]
        # No account has a negative id.
        self._bots = {
            game.id: Player(-number, game.bot, is_registered=False)
            for number, game in enumerate(settings.match, start=1)
        }
        games += [MatchGame(game, self._bots[game.id], surroundings) for game in settings.match]
        self.games = Directory(games)
        self._homes = Homes(settings, self.games, self._switchboard, surroundings)
        self.archive = Archive(store, self._reception)

    def greet(self, session: Session) -> None:
        self._sessions[session] = None
        self._connections_from[session.address] += 1
        session.send(Welcome(version=__version__, time=self.clock.seconds()))
        if 0 < self._limits.connections_per_address < self._connections_from[session.address]:
            session.reject(Code.RATE_LIMITED, "Your address has too many connections.")

    def forget(self, session: Session) -> None:
        del self._sessions[session]
        self._connections_from[session.address] -= 1
        if not self._connections_from[session.address]:
            del self._connections_from[session.address]
        self._sign_out(session)

    def stop(self) -> None:
        self._homes.stop()
        for game in self.games:
            game.stop()
        for session in list(self._sessions):
            session.close("The room is closing.", reconnect=True)

    def is_table_name(self, session: Session, name: str) -> bool:
        """Whether it names a game, a run or a table in form, though that may have ended."""
        game = name.casefold().partition(":")[0]
        own = self._switchboard.whereabouts(session.player.id).games if session.player else ()
        return self.games.is_listed(game) or game in map(str.casefold, own)

    def vet(self, session: Session, request: c.Request | Error) -> None:
        """Count a command against the connection's rate, unless it plays a hand or quits."""
        command = request.command if isinstance(request, c.Request) else None
        if isinstance(command, c.Quit):
            return
        if isinstance(command, c.BettingCommand) and session.player:
            hands = self._switchboard.whereabouts(session.player.id).hands.values()
            is_early_fold = isinstance(command, c.Fold) and command.hand in hands
            if is_early_fold or self._switchboard.open_turns(session.player.id):
                return
        if not self._commands.spend(session):
            rate = self._limits.commands_per_second
            raise Refusal(Code.RATE_LIMITED, f"Slow down: {rate:g} commands a second at most.")

    async def execute(self, session: Session, command: c.Command) -> Reply:
        match command:
            case c.SignIn():
                return await self._sign_in(session, command)
            case c.TakeBotSeat():
                self._take_over(session, self._bots[command.game])
                return Reply()
            case c.Help():
                return help_page(command.command)
            case c.ListGames():
                return self.games.listing()
            case c.Standings():
                viewer = session.player.id if session.player else None
                return await self._homes.find(session, command.game).standings(viewer, command)
            case c.Info():
                return self._describe(self._homes.find(session, command.game))
            case c.Display():
                return Displayed(style=command.style)
            case c.Quit():
                return self._quit(session.player)
        if session.player is None:
            message = "Sign in first, with 'guest NAME' or 'login NAME'."
            raise Refusal(Code.NOT_SIGNED_IN, message)
        return await self._execute_as(session, session.player, command)

    async def _execute_as(self, session: Session, player: Player, command: c.Command) -> Reply:
        if isinstance(command, c.Join | c.TopUp):
            await self._profile(player)  # For the refill, if one is due.
            _require_open(session)
        where = self._switchboard.whereabouts(player.id)
        match command:
            case c.TableCommand():
                turns = self._switchboard.open_turns(player.id)
                game, table = destination(player.id, command, where, turns, self.games)
                return await self.games[game].handle(player, evolve(command, table=table))
            case c.Host():
                return self._homes.host(player, command)
            case c.HostCommand():
                return self._homes.manage(session, player, command)
            case c.GameCommand():
                meant = self._homes.find(session, game_meant(command, where))
                return await meant.handle(player, command)
            case c.Stats() | c.Graph():
                only = None if command.game is None else self._homes.find(session, command.game).id
                look_up = records.statistics if isinstance(command, c.Stats) else records.graph
                return await look_up(self._store, player, only)
            case c.History() | c.Results():
                return await records.look_up(self._store, player, command)
            case c.Me():
                return await self._profile(player)
        raise TypeError(f"nothing handles {command!r}")

    async def _profile(self, player: Player) -> Profile:
        chips = await self._bankrolls.count(player, self._switchboard.whereabouts(player.id).joined)
        games = tuple(self._switchboard.whereabouts(player.id).joined)
        return Profile(
            name=player.name,
            chips=chips,
            registered=player.is_registered,
            games=games,
            hosting=self._homes.hosted_by(player.id),
        )

    def _describe(self, game: Game) -> GameInfo:
        home = self._homes.get(game)
        return GameInfo(
            game=game.id,
            runs=tuple(game.summaries()),
            structure=game.structure,
            host=home.host.name if home else None,
            members=tuple(member.name for member in home.members.values()) if home else (),
        )

    async def _sign_in(self, session: Session, command: c.SignIn) -> SignedIn:
        current = session.player
        if current and self._switchboard.whereabouts(current.id).joined:
            await self._require_same_player(current, command)
        account, token = await self._reception.identify(
            command, session.address, current.id if current else None
        )
        player = Player(account.id, account.name, account.is_registered)
        profile = await self._profile(player)
        _require_open(session)

        if current and current.id != player.id:
            self._sign_out(session)
        self._take_over(session, player)
        return SignedIn(**asdict(profile, recurse=False), token=token)

    def _take_over(self, session: Session, player: Player) -> None:
        replaced = self._switchboard.sessions.get(player.id)
        session.player = player
        self._switchboard.sessions[player.id] = session
        if replaced and replaced is not session:
            replaced.close("You have signed in somewhere else.", reconnect=False)
        for game in self._switchboard.whereabouts(player.id).games:
            self.games[game].connected(player.id)

    async def _require_same_player(self, player: Player, command: c.SignIn) -> None:
        """Becoming someone else would abandon the player's seats."""
        if isinstance(command, c.Resume):
            account = await self._reception.token_holder(command.token)
            is_same = account.id == player.id
        else:
            is_same = isinstance(command, c.Login | c.Register) and (
                name_key(command.name) == name_key(player.name)
            )
        if not is_same:
            raise Refusal(Code.NOT_ALLOWED, f"You are playing as {player.name}. 'leave' first.")

    def _sign_out(self, session: Session) -> None:
        player, session.player = session.player, None
        if player and self._switchboard.sessions.get(player.id) is session:
            del self._switchboard.sessions[player.id]
            for game in self._switchboard.whereabouts(player.id).games:
                self.games[game].disconnected(player.id)

    def _quit(self, player: Player | None) -> Reply:
        if player:
            for game in self._switchboard.whereabouts(player.id).games:
                self.games[game].quitting(player.id)
        return Reply()


def _require_open(session: Session) -> None:
    """A takeover can close a session while its command waits for the store."""
    if session.is_closed:
        raise Refusal(Code.UNAVAILABLE, "The connection has closed.")
