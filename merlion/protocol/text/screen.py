"""This module turns messages into the bytes that one person's terminal is sent."""

import msgspec

from merlion.protocol.events import TableEvent, TableSnapshot, YourTurn
from merlion.protocol.replies import Displayed, Message
from merlion.protocol.text import as_text
from merlion.protocol.text.colour import in_ascii, in_colour
from merlion.protocol.tracker import TableTracker


class Screen:
    """This is one terminal's view. It tracks the viewer's tables, to draw one at each turn."""

    def __init__(self, *, is_plain: bool = False) -> None:
        self._is_plain = is_plain
        self._tables: dict[str, TableTracker] = {}  # by game, since a league's keep changing
        self._last: Message | None = None

    def show(self, message: Message, channel: str) -> bytes:
        if isinstance(message, Displayed):
            self._is_plain = message.style == "plain"
        text = as_text(message, channel)
        if isinstance(message, TableSnapshot) and message.seat is not None:
            self._tables[message.game] = TableTracker(msgspec.to_builtins(message))
        elif isinstance(message, TableEvent) and (table := self._tables.get(message.game)):
            if message.table == table.fields["table"]:
                table.apply(channel, msgspec.to_builtins(message))
            is_drawn = isinstance(self._last, TableSnapshot) and self._last.table == message.table
            if isinstance(message, YourTurn) and not is_drawn:
                snapshot = msgspec.convert(table.snapshot(), TableSnapshot)
                text = as_text(snapshot, snapshot.channel) + text
        self._last = message
        return (in_ascii if self._is_plain else in_colour)(text).encode()
