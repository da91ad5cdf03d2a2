"""What a bot's connection finds in place of a lobby."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from merlion import __version__
from merlion.arena.match_player import MatchControl, MatchPlayer
from merlion.arena.plan import GAME, RUN
from merlion.clock import Clock
from merlion.lobby.auth.names import checked_name
from merlion.lobby.session import Session
from merlion.protocol import commands as c
from merlion.protocol import replies as r
from merlion.protocol.catalogue import help_page
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import Welcome
from merlion.protocol.rows import GameState, MatchRow

_ILLEGAL_ACTIONS_ALLOWED = 2  # in a row


class MatchCommandHandler:
    """The first connection to sign in becomes the contender's `session`."""

    def __init__(
        self,
        contender: MatchPlayer,
        referee: MatchControl,
        clock: Clock,
        on_signed_in: Callable[[str | None], None],
    ) -> None:
        self.clock = clock
        self._contender = contender
        self._referee = referee
        self._on_signed_in = on_signed_in
        self._illegal_actions = 0

    def greet(self, session: Session) -> None:
        session.send(Welcome(version=__version__, time=self.clock.wall_time(), match=True))

    def forget(self, session: Session) -> None:
        if session.rejected_for:
            self._sent_rubbish(session, session.rejected_for)
        if session is self._contender.session:
            self._referee.disqualify(self._contender, "closed its connection.")

    def is_table_name(self, session: Session, name: str) -> bool:
        return name.casefold().partition(":")[0] == GAME

    def vet(self, session: Session, request: c.Request | r.Error) -> None:
        if type(request) is r.Error:
            self._sent_rubbish(session, request.message)

    async def execute(self, session: Session, command: c.Command) -> r.Reply:
        match command:
            case c.BettingCommand() | c.Look() if session is self._contender.session:
                return self._take(command)
            case c.Guest() | c.Login() | c.Register():
                return self._sign_in(session, command.name)
            case c.TakeBotSeat():
                return self._sign_in(session, None)
            case c.Help():
                return help_page(command.command)
            case c.ListGames():
                return r.GameList(games=(self._row(),))
            case c.Quit() | c.Ping():
                return r.Reply()
            case _ if session is not self._contender.session:
                raise Refusal(Code.NOT_SIGNED_IN, "Sign in first, with 'guest NAME'.")
            case c.Join():
                return r.Joined(game=GAME, run=RUN, seat=self._referee.seat_of(self._contender))
            case c.Me():
                return r.Profile(
                    name=self._contender.name, chips=0, registered=False, games=(GAME,)
                )
        raise Refusal(Code.NOT_ALLOWED, "A match seats you, and takes only your bets.")

    def _sign_in(self, session: Session, name: str | None) -> r.Reply:
        if self._contender.session:
            raise Refusal(Code.NOT_ALLOWED, "This seat is taken.")
        try:
            name = None if name is None else checked_name(name)
        except Refusal:
            name = None  # It is only a label here, so the one that it has will do.
        self._contender.session, self._illegal_actions = session, 0
        self._on_signed_in(name)
        name, token = self._contender.name, secrets.token_hex(16)
        return r.SignedIn(name=name, chips=0, registered=False, games=(GAME,), token=token)

    def _take(self, command: c.TableCommand) -> r.Reply:
        try:
            address = self._referee.take(self._contender, command)
        except Refusal as refusal:
            self._contender.last_refusal = refusal.message
            self._illegal_actions += refusal.code == Code.ILLEGAL_ACTION
            if self._illegal_actions > _ILLEGAL_ACTIONS_ALLOWED:
                reason = f"keeps making illegal actions. {refusal.message}"
                self._referee.disqualify(self._contender, reason)
            raise
        self._illegal_actions, self._contender.last_refusal = 0, None
        return r.TableReply(**address)

    def _sent_rubbish(self, session: Session, problem: str) -> None:
        if self._contender.session in (None, session):
            self._referee.disqualify(self._contender, f"sent rubbish. {problem}")

    def _row(self) -> MatchRow:
        settings = self._referee.plan.settings
        row = settings.row(
            GameState.RUNNING, settings.seats, 0, self._contender.session is not None
        )
        return replace(row, bot=self._contender.name)
