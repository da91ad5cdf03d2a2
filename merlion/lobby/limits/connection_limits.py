"""The open connections, and the limits on what each may do."""

from collections import Counter

from twisted.internet.interfaces import IReactorTime

from merlion.lobby.limits.addresses import KEYBOARD
from merlion.lobby.limits.bans_and_mutes import Sanctions
from merlion.lobby.limits.rate_limit import RateLimit
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.protocol.errors import Code, Refusal
from merlion.timer import Timer

# A connection that has this many commands refused for their rate, in a minute, is closed.
MAX_REFUSALS_PER_MINUTE = 2000

_MINUTE = 60


class ConnectionLimits:
    def __init__(self, clock: IReactorTime, sanctions: Sanctions) -> None:
        self.sessions: dict[Session, Timer] = {}  # in order of arrival
        self._clock = clock
        self._sanctions = sanctions
        self._connections_from: Counter[str] = Counter()
        self._commands = RateLimit(0, 1, clock.seconds)
        self._chat = RateLimit(0, _MINUTE, clock.seconds)
        self._refusals = RateLimit(MAX_REFUSALS_PER_MINUTE, _MINUTE, clock.seconds)

    def configure(self, settings: RoomSettings) -> None:
        self.limits = limits = settings.limits
        self._commands.set_amount(limits.commands_per_second)
        self._chat.set_amount(limits.chat_per_minute)

    def enter(self, session: Session) -> None:
        limits = self.limits
        timer = self.sessions[session] = Timer(self._clock)
        self._connections_from[session.address] += 1
        if session.address == KEYBOARD:
            return
        if self._sanctions.is_banned(session.address):
            session.close("Your address is banned from this room.", reconnect=False)
        elif 0 < limits.connections_per_address < self._connections_from[session.address]:
            session.reject(Code.RATE_LIMITED, "Your address has too many connections.")
        elif 0 < limits.connections < len(self.sessions):
            session.reject(Code.UNAVAILABLE, "The room is full. Try again later.")
        elif limits.sign_in_seconds:
            timer.start(limits.sign_in_seconds, self._close_unless_signed_in, session)

    def leave(self, session: Session) -> None:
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

    def count_chat(self, player: int) -> None:
        if self._sanctions.is_muted(player):
            raise Refusal(Code.NOT_ALLOWED, "The operator has muted you.")
        if not self._chat.spend(player):
            rate = self.limits.chat_per_minute
            raise Refusal(Code.RATE_LIMITED, f"Slow down: {rate} lines of chat a minute at most.")

    def _close_unless_signed_in(self, session: Session) -> None:
        if session.player is None:
            session.close("You did not sign in, so the connection is closing.", reconnect=True)
