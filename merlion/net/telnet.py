"""This adapter speaks telnet, for people.

netcat and scripts would take negotiation for text. So there is none until a password is asked, the
client begins it, or a person asks for line editing, in words or by pressing an arrow key.
"""

from merlion.lobby.limits.rate_limit import RateLimit
from merlion.net.lines import SocketAdapter, TerminalAdapter
from merlion.net.telnet_decoder import TelnetDecoder
from merlion.net.telnet_options import TelnetOptions
from merlion.net.terminal.line_editor import LineEditor
from merlion.protocol.errors import Code
from merlion.protocol.events import Welcome
from merlion.protocol.replies import Error, Message
from merlion.protocol.text.screen import Screen

MAX_KEYS, KEY_LIMIT_SECONDS = 2000, 10

_CTRL_C, _CTRL_D = b"\x03", b"\x04"
_EDITING_HINT = b"In telnet, type 'editing on' for arrow keys, history and a steady prompt.\n"


class TelnetAdapter(TerminalAdapter, SocketAdapter):
    """Reads typed commands, and writes each message as text for a terminal."""

    def connectionMade(self) -> None:
        self.editor = LineEditor(self)
        self._screen = Screen()
        self._decoder = TelnetDecoder(self)
        self._options = TelnetOptions(lambda command: self._output.send(command))
        self._keys = RateLimit(MAX_KEYS, KEY_LIMIT_SECONDS, self._clock.seconds)
        super().connectionMade()

    def write(self, message: Message, channel: str) -> None:
        text = self._screen.show(message, channel)
        self.editor.show(text + _EDITING_HINT if type(message) is Welcome else text)

    def disconnect(self) -> None:
        self.editor.set_editing(False)
        super().disconnect()

    def packet_received(self, data: bytes) -> None:
        if self._output.is_open:
            self._decoder.feed(data)
            # netcat ends a line with a bare LF, and could not take up the offer.
            is_netcat = data.endswith(b"\n") and not data.endswith(b"\r\n")
            if self.is_echo_off or (self.editor.has_dropped_an_arrow and not is_netcat):
                self._options.offer_editing()
            self.editor.has_dropped_an_arrow = False

    def text_received(self, text: bytes) -> None:
        if text in (_CTRL_C, _CTRL_D) and not self.editor.is_editing:
            self.hang_up()
        else:
            super().text_received(text)

    def option_received(self, verb: bytes, option: bytes) -> None:
        if self.spend_keys(1):
            self._options.receive(verb, option)
            self.editor.set_editing(self._options.is_editing)

    def width_received(self, columns: int) -> None:
        if self.spend_keys(1):
            self.editor.resize(columns)

    def report_malformed_sequence(self) -> None:
        if self.session:
            message = "A malformed telnet sequence was ignored."
            self.session.submit(Error(code=Code.BAD_COMMAND, message=message))

    @property
    def is_echo_off(self) -> bool:
        return self._options.is_echo_off

    def send(self, text: bytes) -> None:
        self._output.send(text.replace(b"\n", b"\r\n"))

    def hide_input(self, is_hidden: bool) -> None:
        if is_hidden:
            self._options.hide_input()
        else:
            self._options.show_input(is_person=self.editor.has_seen_typing)
            self.editor.set_editing(self._options.is_editing)

    def request_editing(self, is_wanted: bool) -> None:
        self._options.request_editing(is_wanted)
        self.editor.set_editing(self._options.is_editing)

    def spend_keys(self, count: int) -> bool:
        if count and self.session and not self._keys.spend(None, count):
            self.session.reject(Code.RATE_LIMITED, "Keys came faster than anyone types.")
        return self._output.is_open

    def hang_up(self) -> None:
        self.end_input()
