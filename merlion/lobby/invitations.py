"""Invitations to the room and to its clubs are checked here, and strangers kept out without one."""

from collections.abc import Callable
from typing import Literal

from merlion.clock import Clock
from merlion.games.settings import DAY_SECONDS
from merlion.history.club import Club
from merlion.lobby.audit_log import write_to_server_log
from merlion.lobby.auth.names import name_key
from merlion.lobby.club_directory import ClubDirectory
from merlion.lobby.home_games.invite_codes import new_code
from merlion.lobby.limits.addresses import KEYBOARD
from merlion.lobby.limits.rate_limit import MINUTE, RateLimit
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.protocol import commands as c
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Done, Invited
from merlion.store.invitations import StoredInvitation, used_up
from merlion.store.store import Store
from merlion.table.context import Player

_LENGTH = 12  # That is 59 bits.
# None of these tells of a game, a name or a result.
_FOR_STRANGERS = (
    *(c.SignIn, c.TakeBotSeat, c.Invitation),
    *(c.Help, c.Variants, c.Display, c.Ping, c.Quit),
)


def as_invitation(typed: str) -> str:
    """Return the code that was meant. A whole link will do."""
    return "".join(typed.strip().rstrip("/").rpartition("/")[2].replace("-", " ").split()).upper()


class Invitations:
    """This answers `invitation` and `claim`, and limits how often an address may be wrong."""

    def __init__(
        self, store: Store, clubs: ClubDirectory, clock: Clock, entropy: Callable[[int], bytes]
    ) -> None:
        self._store = store
        self._clubs = clubs
        self._now = clock.wall_time
        self._entropy = entropy
        self._wrong_guesses = RateLimit(0, MINUTE, clock.seconds)

    def configure(self, settings: RoomSettings) -> None:
        self.are_required = settings.accounts.sign_up == "invite"
        self._wrong_guesses.set_amount(settings.limits.wrong_codes_per_address_minute)

    def new_code(self) -> str:
        return new_code(self._entropy, _LENGTH)

    def is_stranger(self, session: Session) -> bool:
        """True when a connection may know nothing of the room."""
        return self.are_required and not session.player and session.address != KEYBOARD

    def require_allowed(self, session: Session, command: c.Command) -> None:
        if self.is_stranger(session) and not isinstance(command, _FOR_STRANGERS):
            hint = "'login NAME', or give yours: 'invitation CODE'."
            raise Refusal(Code.NOT_SIGNED_IN, "This room is by invitation.", hint=hint)

    def for_sign_up(self, session: Session, command: c.SignIn) -> str | None:
        """Return any invitation to the room that a sign-up uses, or refuse one that needs one."""
        if not (self.are_required and isinstance(command, c.Guest | c.Register)):
            return None
        is_own_name = session.player and name_key(session.player.name) == name_key(command.name)
        if session.address == KEYBOARD or is_own_name:
            return None
        if session.invitation is None:
            message = "A new name needs an invitation here."
            hint = "Give yours first: 'invitation CODE'."
            raise Refusal(Code.NOT_ALLOWED, message, "invitation", hint=hint)
        club = self._clubs.with_invitation(session.invitation)
        return None if club and club.admits_newcomers else session.invitation

    def club_for(self, session: Session, typed: str) -> Club:
        self._count_guess(session)
        if (club := self._clubs.with_invitation(as_invitation(typed))) is None:
            raise used_up()
        self._wrong_guesses.refund(session.address)
        return club

    def first_admin_code(self) -> str | None:
        """Return an invitation that makes an admin, for a day, unless the room opened with one."""
        if self._store.admin.had_admin_at_start:
            return None
        code, expires_at = self.new_code(), self._now() + DAY_SECONDS
        invitation = StoredInvitation(code, 1, expires_at, makes_admin=True)
        self._store.admin.invite_first_admin(invitation)
        return code

    @handles(c.Invitation)
    async def _check(self, session: Session, command: c.Invitation) -> Invited:
        code = as_invitation(command.invitation)
        self._count_guess(session)
        if club := self._clubs.with_invitation(code):
            admits = club.admits_newcomers or not self.are_required
            reply = Invited(kind="club", club=club.name, admits_newcomers=admits)
        elif code.isalnum() and (stored := await self._store.accounts.invitation(code)):
            kind: Literal["admin", "room"] = "admin" if stored.makes_admin else "room"
            reply = Invited(kind=kind, club=None, admits_newcomers=True)
        else:
            raise used_up()
        self._wrong_guesses.refund(session.address)
        if reply.admits_newcomers:
            session.invitation = code
        return reply

    @handles(c.Claim)
    async def _claim(self, session: Session, player: Player, command: c.Claim) -> Done:
        if not player.is_registered:
            raise Refusal(Code.NOT_ALLOWED, "An admin needs a password.", hint="'register' first.")
        self._count_guess(session)
        if not (code := as_invitation(command.invitation)).isalnum():
            raise used_up()
        operator, act = f"admin {player.name}", f"{player.name} is the room's first admin."
        await self._store.admin.claim(code, player.id, operator, act)
        session.was_admin = True
        return Done(text=write_to_server_log(operator, act))

    def _count_guess(self, session: Session) -> None:
        # A right one is refused too, or a guesser would still learn which guess was right.
        self._wrong_guesses.require(session.address, "Too many wrong invitations. Wait a minute.")
