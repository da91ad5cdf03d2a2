"""Which player each connection is, and telling their games when that changes."""

from msgspec.structs import asdict

from merlion.lobby.auth.authentication import Authenticator
from merlion.lobby.auth.names import name_key
from merlion.lobby.bankrolls import Bankrolls
from merlion.lobby.cluster import Cluster
from merlion.lobby.game_directory import GameDirectory
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.node_commands import Disconnect, Notify, YesOrNo
from merlion.lobby.session import Session
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import RoomNotice
from merlion.protocol.replies import Profile, SignedIn
from merlion.store.accounts import NO_PASSWORD
from merlion.table.context import Player

_TAKEN_OVER = "You have signed in somewhere else."


class Presence:
    def __init__(
        self,
        authenticator: Authenticator,
        bankrolls: Bankrolls,
        cluster: Cluster,
        games: GameDirectory,
        homes: HomeGames,
    ) -> None:
        self._authenticator = authenticator
        self._bankrolls = bankrolls
        self._cluster = cluster
        self._event_router = cluster.event_router
        self._games = games
        self._homes = homes
        self._signing_in: dict[Session, int] = {}  # those whose credentials have been accepted

    async def profile(self, player: Player) -> Profile:
        chips = await self._bankrolls.count(
            player, self._event_router.location_of(player.id).joined
        )
        where = self._event_router.location_of(player.id)
        return Profile(
            name=player.name,
            chips=chips,
            registered=player.is_registered,
            games=tuple(where.joined),
            runs=tuple(where.runs),
            hosting=self._homes.hosted_by(player.id),
        )

    async def sign_in(self, session: Session, command: c.SignIn) -> SignedIn:
        current = session.player
        if current and self._event_router.location_of(current.id).joined:
            await self._require_same_player(current, command)
        account, token = await self._authenticator.identify(
            command, session.address, current.id if current else None
        )
        player = Player(account.id, account.name, account.is_registered)
        self._signing_in[session] = player.id
        try:
            profile = await self.profile(player)
        finally:
            del self._signing_in[session]
        session.require_open()

        if current and current.id != player.id:
            self.sign_out(session)
        session.was_admin = account.is_admin
        await self.take_over(session, player)
        if warning := self._authenticator.warning_for(account):
            session.send(RoomNotice(topic="password_reset", text=warning))
        return SignedIn(
            **asdict(profile),
            token=token,
            needs_password=account.password_hash == NO_PASSWORD,
        )

    async def change_password(self, session: Session, player: Player, to: c.Password) -> SignedIn:
        profile = await self.profile(player)
        token = await self._authenticator.change_password(player, to, session.address)
        await self.disconnect(player.id, "The account's password has been changed.", but=session)
        return SignedIn(**asdict(profile), token=token)

    async def disconnect(self, player: int, reason: str, but: Session | None = None) -> bool:
        """On whichever node they are. False if they are on none."""
        was_here = self.disconnect_here(player, reason, but)
        replies = await self._cluster.order(Disconnect(player, reason))
        return was_here or YesOrNo(is_so=True) in replies.values()

    def disconnect_here(self, player: int, reason: str, but: Session | None = None) -> bool:
        """Their connection, and any that is halfway through signing in. False if there is none."""
        theirs = [session for session, whose in self._signing_in.items() if whose == player]
        theirs += filter(None, [self._event_router.sessions.get(player)])
        for session in theirs:
            if session is not but:
                session.close(reason, reconnect=False)
        return bool(theirs)

    async def take_over(self, session: Session, player: Player) -> None:
        replaced = self._event_router.sessions.get(player.id)
        session.player = player
        self._event_router.sessions[player.id] = session
        if replaced and replaced is not session:
            replaced.close(_TAKEN_OVER, reconnect=False)
        briefing = self._cluster.arrived(player.id)
        self.tell_games(player.id, is_connected=True)
        if briefing:
            await session.await_briefing(briefing)

    def give_way(self, player: int) -> None:
        """To a connection on another node. Their games are not told that they have gone."""
        if session := self._event_router.sessions.pop(player, None):
            session.close(_TAKEN_OVER, reconnect=False)

    def sign_out(self, session: Session) -> None:
        player, session.player = session.player, None
        if player and self._event_router.sessions.get(player.id) is session:
            del self._event_router.sessions[player.id]
            self._cluster.departed(player.id)
            self.tell_games(player.id, is_connected=False)

    def tell_games(self, player: int, *, is_connected: bool) -> None:
        """Each node tells those that it runs."""
        for game in self._games.all_of(self._event_router.location_of(player).games):
            (game.connected if is_connected else game.disconnected)(player)
        for text in self._event_router.missed_results.take(player) if is_connected else ():
            self._event_router.tell(player, RoomNotice(topic="result", text=text))
            self._cluster.order(Notify(player, "result", text))

    def quit(self, player: Player) -> None:
        for game in self._games.all_of(self._event_router.location_of(player.id).games):
            game.quitting(player.id)

    async def _require_same_player(self, player: Player, command: c.SignIn) -> None:
        """Becoming someone else would abandon the player's seats."""
        if isinstance(command, c.Resume):
            account = await self._authenticator.token_holder(command.token)
            is_same = account.id == player.id
        else:
            is_same = isinstance(command, c.Login | c.Register) and (
                name_key(command.name) == name_key(player.name)
            )
        if not is_same:
            raise Refusal(Code.NOT_ALLOWED, f"You are playing as {player.name}. 'leave' first.")
