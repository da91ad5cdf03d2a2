"""These base classes split a stream into lines, for the adapters that read one."""

from typing import Any

from twisted.internet.interfaces import IHalfCloseableProtocol, IReactorTime
from twisted.internet.protocol import connectionDone
from twisted.protocols.basic import LineReceiver
from twisted.python.failure import Failure
from zope.interface import implementer

from merlion.lobby.session import CommandHandler
from merlion.net.client_address import host_of
from merlion.net.handler import ConnectionHandler
from merlion.net.output_limit import OutputLimit
from merlion.net.terminal.line_editor import LineEditor
from merlion.protocol.parsing import MAX_LINE_BYTES


class LineAdapter(ConnectionHandler, LineReceiver):
    """Handles each line of a stream as a command, and can pause its reading."""

    delimiter = b"\n"
    MAX_LENGTH = MAX_LINE_BYTES + len(b"\r")
    transport: Any

    def lineReceived(self, line: bytes) -> None:
        self.handle(line.removesuffix(b"\r"))

    def lineLengthExceeded(self, line: bytes) -> None:
        self.handle(line)

    def set_reading(self, is_reading: bool) -> None:
        if self.transport is None:
            return
        if not is_reading:
            self.pauseProducing()
        elif self.paused and not self.transport.disconnecting:
            self.resumeProducing()


class TerminalAdapter(LineAdapter):
    """Takes its lines from a line editor. They still wait here while its reading is paused."""

    editor: LineEditor

    def dataReceived(self, data: bytes) -> None:
        if data:
            self.packet_received(data)
        else:  # How the line receiver asks itself to go on after a pause.
            super().dataReceived(data)

    def packet_received(self, data: bytes) -> None:
        self.text_received(data)

    def text_received(self, text: bytes) -> None:
        for command in self.editor.commands_in(text):
            super().dataReceived(command + self.delimiter)


@implementer(IHalfCloseableProtocol)
class SocketAdapter(LineAdapter):
    """Reads lines from a socket, and writes to it through an `OutputLimit`.

    It stays open to answer a peer that has finished sending, as piped netcat does.
    """

    def __init__(self, handler: CommandHandler, clock: IReactorTime) -> None:
        self._handler = handler
        self._clock = clock

    def connectionMade(self) -> None:
        self._output = OutputLimit(self, self._clock)
        self.enter(self._handler, host_of(self.transport.getPeer()))

    def dataReceived(self, data: bytes) -> None:
        if batcher := self._output.batcher:
            batcher.flush_after(super().dataReceived, data)
        else:
            super().dataReceived(data)

    def disconnect(self) -> None:
        self._output.close()

    def readConnectionLost(self) -> None:
        self.end_input()

    def writeConnectionLost(self) -> None:
        self.disconnect()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._output.connection_lost()
        self.transport = None  # Frees its unsent bytes.
        self.release_session()
