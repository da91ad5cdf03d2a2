"""An operator's commands about the room as a whole are carried out here, such as invitations."""

from collections.abc import Callable, Sized

from merlion import __version__
from merlion.clock import Clock
from merlion.games.settings import DAY_SECONDS
from merlion.lobby.audit_log import AuditLog, write_to_server_log
from merlion.lobby.club_directory import ClubDirectory
from merlion.lobby.clubs.changes import disband
from merlion.lobby.clubs.updates import ClubUpdates
from merlion.lobby.event_router import EventRouter
from merlion.lobby.home_games.home_game import home_row
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.invitations import Invitations, as_invitation
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.protocol import commands as c
from merlion.protocol import replies as r
from merlion.protocol.clubs import MEMBERS, Role
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import HandFinished
from merlion.protocol.plain_text import plain, quoted
from merlion.protocol.rows import ClubSizeRow, InvitationRow, iso_time
from merlion.protocol.text.phrases import counted
from merlion.store.admin_store import AdminStore
from merlion.store.invitations import StoredInvitation


class RoomAdmin:
    """This handles those commands. `trouble` gives any reason that the room is not dealing."""

    def __init__(
        self,
        store: AdminStore,
        log: AuditLog,
        invitations: Invitations,
        clubs: ClubDirectory,
        club_updates: ClubUpdates,
        homes: HomeGames,
        router: EventRouter[Session],
        sessions: Sized,
        trouble: Callable[[], str | None],
        clock: Clock,
    ) -> None:
        self._store = store
        self._log = log
        self._invitations = invitations
        self._clubs = clubs
        self._club_updates = club_updates
        self._homes = homes
        self._router = router
        self._sessions = sessions
        self._trouble = trouble
        self._clock = clock
        self._opened_at = clock.seconds()

    def configure(self, settings: RoomSettings) -> None:
        self._room = settings

    @handles(c.Invite)
    async def _invite(self, operator: str, command: c.Invite) -> r.NewInvitation:
        expires_at = self._clock.wall_time() + command.days * DAY_SECONDS
        invitation = StoredInvitation(self._invitations.new_code(), command.uses, expires_at)
        names, days = counted(command.uses, "new name"), counted(command.days, "day")
        act = f"Made an invitation for {names}, within {days}."
        await self._store.invite(invitation, operator, act)
        return r.NewInvitation(
            text=write_to_server_log(operator, act), invitation=self._row(invitation)
        )

    @handles(c.Invitations)
    async def _list_invitations(self, operator: str, command: c.Invitations) -> r.InvitationList:
        return r.InvitationList(
            invitations=tuple(map(self._row, await self._store.open_invitations()))
        )

    @handles(c.Uninvite)
    async def _uninvite(self, operator: str, command: c.Uninvite) -> r.Done:
        act = "Withdrew an invitation."
        await self._store.uninvite(as_invitation(plain(command.invitation)), operator, act)
        return r.Done(text=write_to_server_log(operator, act))

    @handles(c.Private)
    def _private(self, operator: str, command: c.Private) -> r.PrivateGames:
        clubs = (
            ClubSizeRow(
                club=club.id,
                name=club.name,
                owners=tuple(member.name for member in club.with_role(Role.OWNER)),
                members=len(club.with_role(*MEMBERS)),
            )
            for club in self._clubs
        )
        games = (home_row(self._homes[code].saved) for code in self._homes.codes)
        return r.PrivateGames(games=tuple(games), clubs=tuple(clubs))

    @handles(c.CloseClub)
    async def _close_club(self, operator: str, command: c.CloseClub) -> r.Done:
        if (club := self._clubs.get(command.club.strip().upper())) is None:
            message = f"No club has the id {quoted(command.club)}."
            raise Refusal(Code.NOT_FOUND, message, hint="'private' lists them.")
        await self._club_updates.change(club, disband)
        return self._log.record(operator, f"Disbanded the club {club.name} ({club.id}).")

    @handles(c.Health)
    def _health(self, operator: str, command: c.Health) -> r.RoomHealth:
        return r.RoomHealth(
            status=self._trouble() or "ok",
            version=__version__,
            open_seconds=round(self._clock.seconds() - self._opened_at),
            sign_up=self._room.accounts.sign_up,
            connections=len(self._sessions),
            hands_in_play=len(self._router.tables_in_play),
            hands=self._router.published[HandFinished],
            home_games=len(self._homes.codes),
            clubs=len(self._clubs),
        )

    def _row(self, invitation: StoredInvitation) -> InvitationRow:
        return InvitationRow(
            code=invitation.code,
            link=self._room.invitation_link(invitation.code),
            uses=invitation.uses,
            expires_at=iso_time(invitation.expires_at),
        )
