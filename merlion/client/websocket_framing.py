"""This module carries JSON lines as WebSocket messages. It does no I/O."""

from websockets.client import ClientProtocol
from websockets.exceptions import InvalidStatus
from websockets.frames import DATA_OPCODES, Frame
from websockets.protocol import State
from websockets.uri import parse_uri


class WebSocketFraming:
    """This turns lines into WebSocket frames and back, and answers the server's pings."""

    def __init__(self, url: str) -> None:
        self._protocol = ClientProtocol(parse_uri(url), max_size=None)
        self._protocol.send_request(self._protocol.connect())

    def encode(self, lines: bytes) -> bytes:
        """Return all that is due to be sent. Lines are dropped unless the WebSocket is open."""
        if self._protocol.state is State.OPEN:
            for line in lines.splitlines():
                self._protocol.send_text(line)
        return b"".join(self._protocol.data_to_send())

    def decode(self, data: bytes) -> bytes:
        """Return the received messages as lines, of which the last may be unfinished."""
        self._protocol.receive_data(data)
        if isinstance(error := self._protocol.handshake_exc, InvalidStatus):
            status = f"{error.response.status_code} {error.response.reason_phrase}"
            raise ConnectionError(f"it answered HTTP {status}, and opened no WebSocket")
        if error or (error := self._protocol.parser_exc):
            raise ConnectionError(f"it does not speak WebSocket ({error})")
        return b"".join(
            bytes(event.data) + b"\n" * event.fin
            for event in self._protocol.events_received()
            if isinstance(event, Frame) and event.opcode in DATA_OPCODES
        )
