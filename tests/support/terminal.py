"""A person at a telnet client, in a room on a fake clock."""

import re

from merlion.net.telnet import TelnetAdapter

COLOUR = re.compile(r"\x1b\[[\d;]+m")


class Terminal:
    def __init__(self, room):
        self._room = room
        self._protocol = TelnetAdapter(room.lobby, room.clock)
        self._transport = room.plug_in(self._protocol)

    @property
    def text(self):
        return self._transport.value().decode().replace("\r\n", "\n")

    def type(self, line):
        start = len(self.text)
        self._protocol.dataReceived(line.encode() + b"\r\n")
        self._room.clock.advance(0)
        return self.text[start:]

    @property
    def is_asked(self):
        return "] > " in COLOUR.sub("", self.text[-200:]).splitlines()[-1]
