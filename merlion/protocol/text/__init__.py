"""This package turns messages into text for people at a terminal."""

from merlion.protocol.encoding import once_per_message
from merlion.protocol.events import Event, GameEvent, TableSnapshot
from merlion.protocol.replies import Message
from merlion.protocol.text.colour import DIM, marked
from merlion.protocol.text.events import event_lines
from merlion.protocol.text.layout import wrapped
from merlion.protocol.text.replies import reply_lines


@once_per_message
def as_text(message: Message, channel: str) -> str:
    """Return whole lines, with marks for colour. Some replies have nothing to say to a person."""
    lines = event_lines(message) if isinstance(message, Event) else reply_lines(message, channel)
    label = ""
    # One player can be at several tables. A drawn one has its name in its title.
    if isinstance(message, GameEvent) and not isinstance(message, TableSnapshot):
        label = marked(DIM, f"[{message.audience}]") + " "
    return "".join(f"{row}\n" for line in lines for row in wrapped(line and label + line))
