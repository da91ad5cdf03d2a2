"""A telnet client that negotiates as a real one does, with a window that shows what it is sent."""

import re

from rich.cells import cell_len
from twisted.conch.telnet import DO, DONT, ECHO, IAC, NAWS, SB, SE, SGA, WILL, WONT

from merlion.net.telnet import TelnetAdapter
from tests.support.terminal import COLOUR

_COMMAND = re.compile(rb"\xff([\xfb-\xfe])(.)", re.DOTALL)


class Window:
    """Holds rows of cells. It knows only colours, CR and LF, and wraps at its edge."""

    def __init__(self, columns):
        self.columns = columns
        self.cursor = 0
        self._rows = [[]]

    @property
    def rows(self):
        return ["".join(row).rstrip() for row in self._rows]

    def resize(self, columns):
        self.columns = columns
        del self._rows[-1][columns:]

    def write(self, text):
        for character in COLOUR.sub("", text):
            if character == "\r":
                self.cursor = 0
            elif character == "\n":
                self._rows.append([" "] * self.cursor)
            else:
                assert character >= " ", text
                self._put(character, cell_len(character))

    def _put(self, character, width):
        if self.cursor + width > self.columns:
            self.write("\r\n")
        if width:
            self._rows[-1][self.cursor : self.cursor + width] = [character, ""][:width]
            self.cursor += width
        else:
            self._rows[-1][self.cursor - 1] += character


class TelnetClient:
    """Agrees to the options in `accepts`. With None it never answers, as netcat does not."""

    def __init__(self, room, *, accepts=(ECHO, SGA), columns=80):
        self.window = Window(columns)
        self.enabled = set()
        self.received = b""
        self._room = room
        self._accepts = accepts
        self._protocol = TelnetAdapter(room.lobby, room.clock)
        self.transport = room.plug_in(self._protocol)
        self.read()

    @property
    def rows(self):
        self.read()
        return self.window.rows

    def send(self, data):
        """Sends one packet, as a script or a paste does. Returns the bytes that came back."""
        start = len(self.received)
        self._protocol.dataReceived(data.encode() if isinstance(data, str) else data)
        self.read()
        return self.received[start:]

    def type(self, keys):
        """Sends each byte in a packet of its own. Returns the last row."""
        for byte in keys.encode():
            self.send(bytes([byte]))
        return self.rows[-1]

    def resize(self, columns):
        self.window.resize(columns)
        self.send(self._size())

    def read(self):
        self._room.clock.advance(0)
        data = self.transport.value()
        self.transport.clear()
        self.received += data
        self.window.write(_COMMAND.sub(b"", data).decode())
        if self._accepts is not None:
            answers = b"".join(self._answer(*command) for command in _COMMAND.findall(data))
            if answers:
                self.send(answers)

    def _size(self):
        return IAC + SB + NAWS + self.window.columns.to_bytes(2) + b"\0\x18" + IAC + SE

    def _answer(self, verb, option):
        if (verb, option) == (DO, NAWS):
            return IAC + WILL + NAWS + self._size()
        if verb == WILL and option not in self._accepts:
            return IAC + DONT + option
        if verb in (WILL, WONT) and (verb == WILL) != (option in self.enabled):
            self.enabled ^= {option}
            return IAC + (DO if verb == WILL else DONT) + option
        return b""
