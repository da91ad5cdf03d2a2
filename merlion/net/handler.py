"""Every adapter mixes in `ConnectionHandler`, which passes its input to a session."""

from merlion.lobby.session import CommandHandler, Session
from merlion.protocol.errors import Code
from merlion.protocol.parsing import MAX_LINE_BYTES, parse
from merlion.protocol.replies import Message


class ConnectionHandler:
    """Parses a connection's lines, and submits them to its session.

    An adapter supplies the methods of `Connection`. This class keeps to one attribute, since
    Autobahn and conch already use most of the obvious names.
    """

    session: Session | None = None

    def write(self, message: Message, channel: str) -> None:
        raise NotImplementedError

    def disconnect(self) -> None:
        raise NotImplementedError

    def set_reading(self, is_reading: bool) -> None:
        raise NotImplementedError

    def enter(self, handler: CommandHandler, address: str) -> None:
        """Start a session for a client at `address`."""
        self.session = Session(handler, self, address)
        handler.greet(self.session)

    def handle(self, line: bytes) -> None:
        if self.session is None or self.session.is_closed:
            return
        if len(line) > MAX_LINE_BYTES:
            self.session.reject(Code.BAD_COMMAND, f"A line holds {MAX_LINE_BYTES:,} bytes at most.")
        elif request := parse(line, self.session.is_table_name):
            self.session.submit(request)

    def end_input(self) -> None:
        if self.session:
            self.session.end_input()

    def release_session(self) -> None:
        """End the input and let go of the session, which else would wait for a full collection."""
        self.end_input()
        self.session = None
