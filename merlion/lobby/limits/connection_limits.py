"""Connections are limited here: their number, their rate of commands and their time to sign in."""

from collections import Counter

from twisted.internet.interfaces import IReactorTime

from merlion.lobby.limits.addresses import KEYBOARD
from merlion.lobby.limits.bans_and_mutes import ADDRESS_BANNED, BansAndMutes
from merlion.lobby.limits.rate_limit import MINUTE, RateLimit
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.protocol.errors import Code, Refusal
from merlion.timer import Timer

# A connection that has this many commands refused for their rate, in a minute, is closed.
MAX_REFUSALS_PER_MINUTE = 2000


class ConnectionLimits:
    """This holds the open connections, and closes any that passes a limit."""

    def __init__(self, clock: IReactorTime, bans: BansAndMutes) -> None:
        self.sessions: dict[Session, Timer] = {}  # in order of arrival
        self._clock = clock
        self._bans = bans
        self._connections_from: Counter[str] = Counter()
        self._commands = RateLimit(0, 1, clock.seconds)
        self._refusals = RateLimit(MAX_REFUSALS_PER_MINUTE, MINUTE, clock.seconds)

    def configure(self, settings: RoomSettings) -> None:
        self.limits = settings.limits
        self._commands.set_amount(self.limits.commands_per_second)

    def admit(self, session: Session) -> None:
        limits = self.limits
        timer = self.sessions[session] = Timer(self._clock)
        self._connections_from[session.address] += 1
        if session.address == KEYBOARD or self._bans.close_if_banned(session, ADDRESS_BANNED):
            return
        if 0 < limits.connections_per_address < self._connections_from[session.address]:
            session.reject(Code.RATE_LIMITED, "Your address has too many connections.")
        elif 0 < limits.connections < len(self.sessions):
            session.reject(Code.UNAVAILABLE, "The room is full. Try again later.")
        elif limits.sign_in_seconds:
            timer.start(limits.sign_in_seconds, self._close_unless_signed_in, session)

    def remove(self, session: Session) -> None:
        self.sessions.pop(session).cancel()
        self._connections_from[session.address] -= 1
        if not self._connections_from[session.address]:
            del self._connections_from[session.address]

    def count_command(self, session: Session) -> None:
        if not self._commands.spend(session):
            message = f"Slow down: {self.limits.commands_per_second:g} commands a second at most."
            if not self._refusals.spend(session):
                session.reject(Code.RATE_LIMITED, message)
            raise Refusal(Code.RATE_LIMITED, message)

    def _close_unless_signed_in(self, session: Session) -> None:
        if session.player is None:
            session.close("You did not sign in, so the connection is closing.", reconnect=True)
