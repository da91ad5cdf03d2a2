"""A bot's commands in a match are handled here, in place of a lobby."""

import secrets
from collections.abc import Callable

from attrs import Factory, define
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
from merlion.protocol.dispatch import HandlerTable, handler_table, handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import Welcome
from merlion.protocol.rows import GameState

_ILLEGAL_ACTIONS_ALLOWED = 2  # in a row


@define(eq=False)
class MatchCommandHandler:
    """This serves one seat. The first connection to sign in becomes the player's `session`."""

    _player: MatchPlayer
    _control: MatchControl
    clock: Clock
    _on_signed_in: Callable[[str | None], None]
    _illegal_actions: int = 0
    handlers: HandlerTable = Factory(handler_table, takes_self=True)

    def greet(self, session: Session) -> None:
        session.send(Welcome(version=__version__, time=self.clock.wall_time(), match=True))

    def forget(self, session: Session) -> None:
        if session.rejected_for:
            self._disqualify_for_bad_input(session, session.rejected_for)
        if session is self._player.session:
            self._control.disqualify(self._player, "closed its connection.")

    def is_table_name(self, session: Session, name: str) -> bool:
        return name.casefold().partition(":")[0] == GAME

    def vet(self, session: Session, request: c.Request | r.Error) -> None:
        if type(request) is r.Error:
            self._disqualify_for_bad_input(session, request.message)

    async def execute(self, session: Session, command: c.Command) -> r.Reply:
        reply: r.Reply = self.handlers[type(command)](session, command)
        return reply

    @handles(c.Help)
    def _help(self, session: Session, command: c.Help) -> r.Reply:
        return help_page(command.command)

    @handles(c.Quit, c.Ping)
    def _acknowledge(self, session: Session, command: c.Quit | c.Ping) -> r.Reply:
        return r.Reply()

    @handles(c.ListGames)
    def _list(self, session: Session, command: c.ListGames) -> r.Reply:
        settings, is_connected = self._control.plan.settings, self._player.session is not None
        row = settings.row(GameState.RUNNING, settings.seats, 0, is_connected)
        return r.GameList(games=(replace(row, bot=self._player.name),))

    @handles(c.Join)
    def _join(self, session: Session, command: c.Join) -> r.Reply:
        self._require_signed_in(session)
        return r.Joined(game=GAME, run=RUN, seat=self._control.seat_of(self._player))

    @handles(c.Me)
    def _me(self, session: Session, command: c.Me) -> r.Reply:
        self._require_signed_in(session)
        return r.Profile(name=self._player.name, chips=0, registered=False, games=(GAME,))

    @handles(c.Command)
    def _refuse(self, session: Session, command: c.Command) -> r.Reply:
        self._require_signed_in(session)
        raise Refusal(Code.NOT_ALLOWED, "A match seats you, and takes only your bets.")

    @handles(c.Guest, c.Login, c.Register, c.TakeBotSeat)
    def _sign_in(self, session: Session, command: c.Command) -> r.Reply:
        if self._player.session:
            raise Refusal(Code.NOT_ALLOWED, "This seat is taken.")
        try:
            name = checked_name(getattr(command, "name", ""))  # An ACPC bot gives none.
        except Refusal:
            name = None  # A name is only a label here, so the bot keeps its default one.
        self._player.session, self._illegal_actions = session, 0
        self._on_signed_in(name)
        name, token = self._player.name, secrets.token_hex(16)
        return r.SignedIn(name=name, chips=0, registered=False, games=(GAME,), token=token)

    @handles(c.BettingCommand, c.Look)
    def _play(self, session: Session, command: c.TableCommand) -> r.Reply:
        self._require_signed_in(session)
        try:
            address = self._control.run_command(self._player, command)
        except Refusal as refusal:
            self._player.last_refusal = refusal.message
            self._illegal_actions += refusal.code == Code.ILLEGAL_ACTION
            if self._illegal_actions > _ILLEGAL_ACTIONS_ALLOWED:
                reason = f"keeps making illegal actions. {refusal.message}"
                self._control.disqualify(self._player, reason)
            raise
        self._illegal_actions, self._player.last_refusal = 0, None
        return r.TableReply(**address)

    def _disqualify_for_bad_input(self, session: Session, problem: str) -> None:
        if self._player.session in (None, session):
            self._control.disqualify(self._player, f"sent rubbish. {problem}")

    def _require_signed_in(self, session: Session) -> None:
        if session is not self._player.session:
            raise Refusal(Code.NOT_SIGNED_IN, "Sign in first.", hint="Send 'guest NAME'.")
