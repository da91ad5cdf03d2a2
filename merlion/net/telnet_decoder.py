"""A telnet stream is split here into text, negotiation and the window's size."""

from typing import Protocol

from twisted.conch.telnet import EC, EL, IAC, IP, NAWS, Telnet

_WINDOW_SIZE_BYTES = 4
_SUBNEGOTIATION_BYTES_KEPT = 64
# A client may send a command in place of Ctrl-C, Backspace or Ctrl-U.
_KEYS = {IP: b"\x03", EC: b"\x7f", EL: b"\x15"}


class TelnetReceiver(Protocol):
    """A receiver is told what a telnet stream holds, in order."""

    def text_received(self, text: bytes) -> None: ...

    def option_received(self, verb: bytes, option: bytes) -> None: ...

    def width_received(self, columns: int) -> None: ...

    def report_malformed_sequence(self) -> None: ...


class TelnetDecoder(Telnet):
    """Uses conch's parser, but not its negotiation, which would wait for netcat to answer."""

    def __init__(self, receiver: TelnetReceiver) -> None:
        super().__init__()
        self._receiver = receiver
        self._text = bytearray()

    def feed(self, data: bytes) -> None:
        if IAC not in data and self.state == "data":
            self.dataReceived(data)
        else:
            self._feed_by_byte(data)
        if self.state == "newline":  # Conch would hold a bare CR until the next key.
            self.state = "data"
            self._text += b"\r"
        self._flush_text()

    def _feed_by_byte(self, data: bytes) -> None:
        """Parse a byte at a time, since an exception loses the rest of conch's input."""
        for byte in data:
            try:
                if byte == ord("\n") and self._is_subnegotiation_overdue():
                    raise ValueError("a subnegotiation was never ended")
                self.dataReceived(bytes([byte]))
                if self.state == "subnegotiation":
                    # Conch would keep all of it, or fail at its own limit.
                    del self.commands[_SUBNEGOTIATION_BYTES_KEPT:]
            except (ValueError, IndexError):
                self.state = "data"
                self._flush_text()
                self._receiver.report_malformed_sequence()

    def _is_subnegotiation_overdue(self) -> bool:
        """Return whether a line feed here shows that a subnegotiation was never ended.

        Only a window size, which some clients send unasked, can hold one.
        """
        if self.state != "subnegotiation":
            return False
        return self.commands[:1] != [NAWS] or len(self.commands) > _WINDOW_SIZE_BYTES

    def _flush_text(self) -> None:
        if text := bytes(self._text):
            self._text.clear()
            self._receiver.text_received(text)

    def applicationDataReceived(self, data: bytes) -> None:
        self._text += data

    def commandReceived(self, command: bytes, argument: bytes | None) -> None:
        if argument is not None:
            self._flush_text()
            self._receiver.option_received(command, argument)
        elif command in _KEYS:
            self._flush_text()
            self._receiver.text_received(_KEYS[command])

    def unhandledSubnegotiation(self, command: bytes, data: list[bytes]) -> None:
        if command == NAWS and len(data) == _WINDOW_SIZE_BYTES:
            self._receiver.width_received(int.from_bytes(data[0] + data[1]))
