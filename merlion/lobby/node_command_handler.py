"""The commands that a cluster's nodes send one another are carried out here."""

from collections.abc import Callable, Collection

from attrs import Factory, frozen

from merlion.lobby import node_commands as n
from merlion.lobby.club_directory import ClubDirectory
from merlion.lobby.cluster import Cluster
from merlion.lobby.game_directory import GameDirectory
from merlion.lobby.game_manager import GameManager
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.invitations import Invitations
from merlion.lobby.limits.bans_and_mutes import BAN, BANNED, BansAndMutes
from merlion.lobby.presence import Presence
from merlion.lobby.session import Session
from merlion.protocol.commands import MAX_VISITORS
from merlion.protocol.dispatch import HandlerTable, handler_table, handles
from merlion.protocol.events import BankrollChanged, RoomNotice
from merlion.protocol.replies import Crowd, Done, Reply
from merlion.protocol.rows import VisitorRow
from merlion.store.store import Store


@frozen(eq=False)
class NodeCommandHandler:
    """This handles a `NodeCommand`, whether it comes from this node or another."""

    _store: Store
    _games: GameDirectory
    _game_manager: GameManager
    _homes: HomeGames
    _clubs: ClubDirectory
    _invitations: Invitations
    _presence: Presence
    _sessions: Collection[Session]
    _bans: BansAndMutes
    _cluster: Cluster
    _reload_config: Callable[[Collection[str]], list[str]]
    handlers: HandlerTable = Factory(handler_table, takes_self=True)

    def run_here(self, command: n.NodeCommand) -> Reply:
        """Carry out a command on this node alone."""
        return self.handlers[type(command)](command) or Reply()

    async def run_everywhere(self, command: n.NodeCommand) -> list[Reply]:
        """Carry out a command on this node and on all within reach, and return their replies."""
        return [self.run_here(command), *(await self._cluster.broadcast(command)).values()]

    def reopen(self, game: str) -> None:
        self._game_manager.reopen(game)

    async def catch_up(self) -> None:
        """Read clubs, games, bans and mutes again, after commands may have been lost."""
        self._clubs.catch_up(list(self._clubs), await self._store.clubs.load())
        # A game that is made from now on may be too late for the reading, and so is spared.
        known = {*self._homes.codes, *self._game_manager.created}
        stored = {made.id: made for made in await self._store.load_games()}
        for game in known - stored.keys():
            self._close_game(n.CloseGame(game, f"{game} has been closed."))
        for made in stored.values():
            if made.host is not None or made.id not in known:
                self._open_game(n.OpenGame(made))
        await self._bans.reload()
        for session in list(self._sessions):
            self._bans.close_if_banned(session, BANNED)

    @handles(n.OpenGame)
    def _open_game(self, command: n.OpenGame) -> None:
        (self._game_manager if command.game.host is None else self._homes).open_saved(command.game)

    @handles(n.UpdateClub)
    def _update_club(self, command: n.UpdateClub) -> None:
        self._clubs.apply(command.club)

    @handles(n.NotifyMembers)
    def _notify_members(self, command: n.NotifyMembers) -> None:
        if home := self._homes.with_code(command.game):
            home.notify_all(command.topic, command.text)

    @handles(n.CloseGame)
    def _close_game(self, command: n.CloseGame) -> None:
        if command.game in self._game_manager.settings:
            self._game_manager.close(self._games[command.game])
        elif home := self._homes.with_code(command.game):
            self._homes.close_here(home, command.reason)

    @handles(n.ReloadConfig)
    def reload(self, command: n.ReloadConfig) -> Done:
        return Done(text=" ".join(self._reload_config(command.games_in_use)))

    @handles(n.Disconnect)
    def _disconnect(self, command: n.Disconnect) -> n.YesOrNo:
        return n.YesOrNo(is_so=self._presence.disconnect_here(command.player, command.reason))

    @handles(n.Notify)
    def _notify(self, command: n.Notify) -> None:
        notice = RoomNotice(topic=command.topic, text=command.text)
        if command.player is None:
            for session in list(self._sessions):
                if command.topic != "broadcast" or not self._invitations.is_stranger(session):
                    session.send(notice)
        else:
            self._cluster.event_router.tell(command.player, notice)

    @handles(n.ShowBankroll)
    def _show_bankroll(self, command: n.ShowBankroll) -> None:
        self._cluster.event_router.tell(command.player, BankrollChanged(chips=command.chips))

    @handles(n.AddSanction)
    def _impose(self, command: n.AddSanction) -> None:
        self._bans.remember(command.kind, command.target, command.until)
        if command.kind == BAN:
            for session in [s for s in self._sessions if s.address == command.target]:
                session.close(command.reason, reconnect=False)
            if isinstance(command.target, int):
                self._presence.disconnect_here(command.target, command.reason)

    @handles(n.RemoveSanction)
    def _lift(self, command: n.RemoveSanction) -> None:
        self._bans.forget(command.kind, command.target)

    @handles(n.ListConnections)
    def _list_connections(self, command: n.ListConnections) -> Crowd:
        wanted = (command.search or "").strip().casefold()
        found = [
            (session.player, session.address)
            for session in self._sessions
            if wanted in session.address
            or (session.player and wanted in session.player.name.casefold())
        ]
        rows = tuple(
            VisitorRow(
                name=player.name if player else None,
                address=address,
                games=tuple(self._cluster.event_router.location_of(player.id).games)
                if player
                else (),
                muted=bool(player and self._bans.is_muted(player.id)),
            )
            for player, address in found[:MAX_VISITORS]
        )
        return Crowd(connections=len(self._sessions), found=len(found), visitors=rows)
