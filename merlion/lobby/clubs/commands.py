"""The commands that found a club, and change its members or its settings, are carried out here."""

from collections.abc import Awaitable, Callable

from merlion.clock import Clock
from merlion.history.club import Club, ClubMember, SeasonRules
from merlion.lobby.auth.names import name_key
from merlion.lobby.club_directory import ClubDirectory, require_role
from merlion.lobby.clubs import changes
from merlion.lobby.clubs.updates import ClubUpdates
from merlion.lobby.home_games.invite_codes import new_code
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.invitations import Invitations
from merlion.lobby.limits.rate_limit import HOUR, RateLimit
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.protocol import clubs as k
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.store.account_store import AccountStore
from merlion.table.context import Player

FOUNDINGS_PER_HOUR = 10
ENROLMENTS_PER_HOUR = 20

_ID_LENGTH, _SECRET_BYTES = 8, 16


class ClubCommands:
    """This handles those commands. `operator_name` gives a name only for an admin's session."""

    def __init__(
        self,
        clubs: ClubDirectory,
        updates: ClubUpdates,
        homes: HomeGames,
        invitations: Invitations,
        accounts: AccountStore,
        operator_name: Callable[[Session], Awaitable[str | None]],
        clock: Clock,
        entropy: Callable[[int], bytes],
    ) -> None:
        self._clubs = clubs
        self._updates = updates
        self._homes = homes
        self._invitations = invitations
        self._accounts = accounts
        self._operator_name = operator_name
        self._now = clock.wall_time
        self._entropy = entropy
        self._change = updates.change_for
        self._enrolments = RateLimit(ENROLMENTS_PER_HOUR, HOUR, clock.seconds)
        self._foundings = RateLimit(FOUNDINGS_PER_HOUR, HOUR, clock.seconds)

    def configure(self, settings: RoomSettings) -> None:
        self._room, self._limits = settings, settings.clubs

    @handles(k.Found)
    async def _found(self, session: Session, player: Player, command: k.Found) -> k.ClubInvitation:
        if not player.is_registered:
            message = "A guest cannot found a club, so you need a password."
            raise Refusal(Code.NOT_ALLOWED, message, hint="'register' sets one.")
        name, is_admin = changes.checked_name(command.name), await self._operator_name(session)
        self._require_may_own(player.id, "You own")
        if len(self._clubs) >= self._limits.max_clubs:
            raise Refusal(Code.UNAVAILABLE, "The room has as many clubs as it may.")
        self._foundings.require(player.id, "You have founded too many clubs. Try later.")
        club = Club(
            id=new_code(self._entropy, _ID_LENGTH),
            name=name,
            invitation=self._invitations.new_code(),
            admits_newcomers=bool(is_admin),
            secret=self._entropy(_SECRET_BYTES).hex(),
            members=(ClubMember(player.id, player.name, k.Role.OWNER),),
            seasons=(SeasonRules(since=self._now()),),
        )
        await self._updates.create(club)
        return self._invitation_of(club)

    @handles(k.Enrol)
    async def _enrol(self, session: Session, player: Player, command: k.Enrol) -> k.Enrolled:
        club = self._invitations.club_for(session, command.invitation)
        code, most = club.invitation, self._limits.max_members
        if not club.role_of(player.id):  # Each may be told to every manager.
            self._enrolments.require(player.id, "You have joined too many clubs. Try later.")
        club = await self._change(player, club, lambda c: changes.enrol(c, player, code, most))
        return k.Enrolled(
            club=club.id, name=club.name, role=club.role_of(player.id) or k.Role.PENDING
        )

    @handles(k.Resign)
    async def _resign(self, session: Session, player: Player, command: k.Resign) -> k.ClubReply:
        club = self._clubs.meant(player.id, command.club, [*k.MEMBERS, k.Role.PENDING])
        if joined := self._homes.joined_in(club.id, player.id):
            hint = "Type " + " and ".join(f"'leave {game}'" for game in joined) + "."
            raise Refusal(Code.NOT_ALLOWED, "Leave the club's games first.", hint=hint)
        await self._change(player, club, lambda c: changes.resign(c, player.id))
        for home in self._homes.of_club(club.id):
            home.game.expel(player.id)  # They may be watching.
        return _reply(club)

    @handles(k.Admit)
    async def _admit(self, session: Session, player: Player, command: k.Admit) -> k.ClubReply:
        club, most = self._clubs.meant(player.id, command.club), self._limits.max_members
        await self._change(
            player, club, lambda c: changes.admit(c, player.id, command.player, most)
        )
        return _reply(club)

    @handles(k.Expel, k.SetRole)
    async def _set_role(
        self, session: Session, player: Player, command: k.Expel | k.SetRole
    ) -> k.ClubReply:
        club, name = self._clubs.meant(player.id, command.club), command.player
        role = k.Role.REMOVED if isinstance(command, k.Expel) else k.Role(command.role)
        if role in k.MANAGERS:
            require_role(club, player.id, [k.Role.OWNER])
            await self._require_may_manage(changes.member_named(club, name), role)
        most = self._limits.max_members
        await self._change(player, club, lambda c: changes.set_role(c, player.id, name, role, most))
        return _reply(club)

    @handles(k.Reinvite)
    async def _reinvite(
        self, session: Session, player: Player, command: k.Reinvite
    ) -> k.ClubInvitation:
        club, code = self._clubs.meant(player.id, command.club), self._invitations.new_code()
        is_admin = bool(await self._operator_name(session))
        club = await self._change(
            player, club, lambda c: changes.reinvite(c, player.id, code, is_admin=is_admin)
        )
        return self._invitation_of(club)

    @handles(k.SetClub)
    async def _set(self, session: Session, player: Player, command: k.SetClub) -> k.ClubReply:
        club, now = self._clubs.meant(player.id, command.club), self._now()
        return _reply(
            await self._change(
                player, club, lambda c: changes.with_settings(c, player.id, command, now)
            )
        )

    @handles(k.NewSeason)
    async def _new_season(
        self, session: Session, player: Player, command: k.NewSeason
    ) -> k.ClubReply:
        club, now = self._clubs.meant(player.id, command.club), self._now()
        await self._change(
            player, club, lambda c: changes.new_season(c, player.id, command.name, now)
        )
        return _reply(club)

    @handles(k.Disband)
    async def _disband(self, session: Session, player: Player, command: k.Disband) -> k.ClubReply:
        club = self._clubs.meant(player.id, command.club)
        require_role(club, player.id, [k.Role.OWNER])
        if not command.confirm:
            warning = f"That closes the games of {club.name}, and deletes its seasons for good."
            raise Refusal(Code.NOT_ALLOWED, warning, hint=f"To do it: 'disband {club.id} confirm'.")
        await self._change(player, club, lambda c: changes.disband(c, player.id))
        return _reply(club)

    async def _require_may_manage(self, member: ClubMember, role: k.Role) -> None:
        account = await self._accounts.named(name_key(member.name))
        if not (account and account.is_registered and account.id == member.id):
            message = f"{member.name} is a guest, and must set a password to be a club's {role}."
            raise Refusal(Code.NOT_ALLOWED, message, hint="They can do that with 'register'.")
        if role == k.Role.OWNER and member.role != role:
            self._require_may_own(member.id, f"{member.name} owns")

    def _require_may_own(self, player: int, who_owns: str) -> None:
        if not (most := self._limits.clubs_per_owner):
            raise Refusal(Code.NOT_ALLOWED, "This room has no clubs.")
        if len(self._clubs.of_player(player, [k.Role.OWNER])) >= most:
            raise Refusal(Code.NOT_ALLOWED, f"{who_owns} as many clubs as one may: {most}.")

    def _invitation_of(self, club: Club) -> k.ClubInvitation:
        link = self._room.invitation_link(club.invitation)
        return k.ClubInvitation(club=club.id, name=club.name, invitation=club.invitation, link=link)


def _reply(club: Club) -> k.ClubReply:
    return k.ClubReply(club=club.id, name=club.name)
