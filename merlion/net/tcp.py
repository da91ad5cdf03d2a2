"""This adapter speaks JSON lines over TCP, for bots."""

from merlion.net.lines import SocketAdapter
from merlion.protocol.as_json import as_json
from merlion.protocol.replies import Message


class TcpAdapter(SocketAdapter):
    """Writes each message as one line of JSON."""

    def write(self, message: Message, channel: str) -> None:
        self._output.send(as_json(message, channel) + b"\n")
