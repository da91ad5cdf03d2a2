"""This module connects a program that plays over a port of its own, in JSON lines or ACPC."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.internet.protocol import Factory
from twisted.internet.task import deferLater

from merlion.acpc.conversation import Conversation
from merlion.arena.command_handler import MatchCommandHandler
from merlion.arena.match_player import MatchControl, MatchPlayer
from merlion.arena.plan import GAME
from merlion.arena.process import Process
from merlion.clock import Clock
from merlion.net.acpc import AcpcAdapter
from merlion.net.lines import SocketAdapter
from merlion.net.tcp import TcpAdapter
from merlion.protocol.events import GameFinished
from merlion.protocol.plain_text import plain
from merlion.timer import Timer

HOST = "127.0.0.1"

_POLL_SECONDS = 0.02
_SECONDS_TO_EXIT = 2


@frozen(kw_only=True)
class LaunchOptions:
    """These settings say how bots are started.

    `say` tells the user where to connect one that they start.
    """

    reactor: Any
    print_status: Callable[[str], None]
    seconds_to_connect: float
    seconds_to_start_by_hand: float
    is_verbose: bool = False


class SocketBot(MatchPlayer):
    """This player is a program on a socket.

    With no `command`, it is started by hand. With `names_itself`, its `guest` name is used.
    """

    def __init__(
        self,
        spec: str,
        name: str,
        command: Sequence[str],
        launch_options: LaunchOptions,
        *,
        speaks_acpc: bool = False,
        names_itself: bool = False,
    ) -> None:
        super().__init__(spec, name)
        self.speaks_acpc = speaks_acpc
        self._command = command
        self._launch_options = launch_options
        self._reactor = launch_options.reactor
        self._names_itself = names_itself
        self._port: Any = None
        self._process: Process | None = None
        self._conversations: list[Conversation] = []
        self._ready: Deferred[None] | None = None
        self._next_poll = Timer(self._reactor)

    @property
    def corrections(self) -> int | None:
        return sum(c.corrections for c in self._conversations) if self.speaks_acpc else None

    @property
    def first_corrected(self) -> str | None:
        return next(filter(None, (c.first_corrected for c in self._conversations)), None)

    @property
    def diagnostics(self) -> list[str]:
        ignored = self._conversations and self._conversations[-1].last_ignored
        lines = [f"It answered a state that was not open: {plain(ignored)}"] if ignored else []
        lines += [f"Its last command was refused: {self.last_refusal}"] if self.last_refusal else []
        return lines + (self._process.diagnostics if self._process else [])

    def enter(self, control: MatchControl) -> Deferred[None]:
        self._control, launch_options = control, self._launch_options
        ready = self._ready = Deferred[None]()
        try:
            self._port = self._port or self._listen()
            self._launch(self._port.getHost().port)
        except OSError as error:
            control.disqualify(self, f"could not be started: {error.strerror}.")
        else:
            wait = launch_options.seconds_to_connect if self._command else None
            self._poll_ready(
                self._reactor.seconds(), wait or launch_options.seconds_to_start_by_hand
            )
        return ready

    async def leave(self, result: GameFinished) -> None:
        self._next_poll.cancel()
        session, self.session, self._ready = self.session, None, None
        if session:
            session.send(result)
            session.close("The match is over.", reconnect=False)
        # The bot is given time to save its work, or to finish writing a traceback.
        deadline = self._reactor.seconds() + _SECONDS_TO_EXIT
        await deferLater(self._reactor, _POLL_SECONDS)
        while self._process and not self._process.has_exited and self._reactor.seconds() < deadline:
            await deferLater(self._reactor, _POLL_SECONDS)
        if self._process:
            self._process.kill()

    def close(self) -> None:
        if self._process:
            self._process.kill()
        if self._port:
            self._port.stopListening()
            self._port = None

    def _listen(self) -> Any:
        handler = MatchCommandHandler(self, self._control, Clock(self._reactor), self._on_signed_in)

        def adapter() -> SocketAdapter:
            if not self.speaks_acpc:
                return TcpAdapter(handler, self._reactor)
            acpc = AcpcAdapter(handler, self._reactor, GAME)
            self._conversations.append(acpc.conversation)
            return acpc

        return self._reactor.listenTCP(0, Factory.forProtocol(adapter), interface=HOST)

    def _launch(self, port: int) -> None:
        if self._command:
            command = [*self._command, HOST, str(port)]
            self._process = Process(command, is_verbose=self._launch_options.is_verbose)
        else:
            protocol = "ACPC" if self.speaks_acpc else "JSON lines"
            self._launch_options.print_status(
                f"Waiting for {self.name} ({protocol}) at {HOST} port {port}"
            )

    def _poll_ready(self, since: float, seconds: float) -> None:
        if self.session and self._ready:
            self._ready.callback(None)
        elif self._process and self._process.has_exited:
            self._control.disqualify(self, "ended before it signed in.")
        elif self._reactor.seconds() - since > seconds:
            self._control.disqualify(self, f"did not connect and sign in within {seconds:g} s.")
        else:
            self._next_poll.start(_POLL_SECONDS, self._poll_ready, since, seconds)

    def _on_signed_in(self, name: str | None) -> None:
        if name and self._names_itself:
            self._names_itself = False  # A later rotation's process keeps the first one's name.
            self._control.rename(self, name)
