"""The mix-in that turns any transport into a way into the room."""

from merlion.lobby.session import CommandHandler, Session
from merlion.protocol.errors import Code
from merlion.protocol.parsing import MAX_LINE_BYTES, parse
from merlion.protocol.replies import Message


class ConnectionHandler:
    """Kept to one attribute, since Autobahn and conch already own most of the obvious names."""

    session: Session | None = None

    def write(self, message: Message, channel: str) -> None:
        raise NotImplementedError

    def hang_up(self) -> None:
        raise NotImplementedError

    def set_reading(self, is_reading: bool) -> None:
        raise NotImplementedError

    def enter(self, handler: CommandHandler, address: str) -> None:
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

    def part(self) -> None:
        """The link has gone. Held on to, the session would wait for a full garbage collection."""
        self.end_input()
        self.session = None
