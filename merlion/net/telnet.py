"""This adapter speaks telnet, for people.

It negotiates nothing until a password is asked, so netcat works too.
"""

from types import SimpleNamespace

from twisted.conch.telnet import DO, ECHO, IAC, IP, NAWS, WILL, WONT, Telnet

from merlion.net.line_editor import LineEditor
from merlion.net.lines import SocketAdapter
from merlion.protocol.errors import Code
from merlion.protocol.parsing import MAX_LINE_BYTES
from merlion.protocol.replies import Error, Message
from merlion.protocol.text.screen import Screen

_CTRL_C, _CTRL_D = b"\x03", b"\x04"
_WINDOW_SIZE_BYTES = 4
_SUBNEGOTIATION_BYTES_KEPT = 64


class TelnetAdapter(SocketAdapter):
    """Reads typed commands, and writes each message as text for a terminal."""

    def connectionMade(self) -> None:
        self.line_editor = LineEditor(self._show, self._hide_input)
        self._screen = Screen()
        super().connectionMade()
        self._decoder = _Decoder(self)
        # Its refusals of options keep their place among our own messages.
        self._decoder.makeConnection(SimpleNamespace(write=self._output.send))

    def write(self, message: Message, channel: str) -> None:
        self._show(self._screen.show(message, channel))

    def dataReceived(self, data: bytes) -> None:
        if data:
            self._decoder.feed(data)
        else:  # How the line receiver asks itself to go on after a pause.
            super().dataReceived(data)

    def text_received(self, text: bytes) -> None:
        if text in (_CTRL_C, _CTRL_D):
            self.end_input()
        else:
            # The return key arrives as a bare CR from a client that sends CR NUL.
            super().dataReceived(text.replace(b"\r", b"\n"))

    def lineReceived(self, line: bytes) -> None:
        self.handle(line if len(line) > MAX_LINE_BYTES else self.line_editor.typed(line))

    def report_malformed_sequence(self) -> None:
        if self.session:
            message = "A malformed telnet sequence was ignored."
            self.session.submit(Error(code=Code.BAD_COMMAND, message=message))

    def _show(self, text: bytes) -> None:
        self._output.send(text.replace(b"\n", b"\r\n"))

    def _hide_input(self, is_hidden: bool) -> None:
        # We offer to echo, and then do not. Sent raw, because conch would wait for an answer.
        self._output.send(IAC + (WILL if is_hidden else WONT) + ECHO)


class _Decoder(Telnet):
    """Separates text from telnet commands, and refuses every option that a client offers."""

    def __init__(self, adapter: TelnetAdapter) -> None:
        super().__init__()
        self._adapter = adapter

    def feed(self, data: bytes) -> None:
        if IAC not in data and self.state == "data":
            self.dataReceived(data)
            return
        # An exception loses the rest of conch's input, so near a command it gets a byte at a time.
        for byte in data:
            try:
                if byte == ord("\n") and self._is_subnegotiation_overdue():
                    raise ValueError("a subnegotiation was never ended")
                self.dataReceived(bytes([byte]))
                if self.state == "subnegotiation":
                    # None is acted on. Conch would keep all of it, or fail at its own limit.
                    del self.commands[_SUBNEGOTIATION_BYTES_KEPT:]
            except (ValueError, IndexError):
                self.state = "data"
                self._adapter.report_malformed_sequence()

    def _is_subnegotiation_overdue(self) -> bool:
        """Return whether a line feed here shows that a subnegotiation was never ended.

        Only a window size, which some clients send unasked, can hold one.
        """
        if self.state != "subnegotiation":
            return False
        return self.commands[:1] != [NAWS] or len(self.commands) > _WINDOW_SIZE_BYTES

    def applicationDataReceived(self, data: bytes) -> None:
        self._adapter.text_received(data)

    def commandReceived(self, command: bytes, argument: bytes | None) -> None:
        if command == IP:
            self._adapter.end_input()
        # A client that agrees to our offer to echo must not be refused.
        elif (command, argument) != (DO, ECHO) or not self._adapter.line_editor.is_hiding:
            super().commandReceived(command, argument)
