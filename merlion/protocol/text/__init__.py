"""Messages for people at a terminal."""

from merlion.protocol.encoding import once_per_message
from merlion.protocol.events import Event, GameEvent
from merlion.protocol.replies import Message
from merlion.protocol.text.events import event_lines
from merlion.protocol.text.replies import reply_lines


@once_per_message
def as_text(message: Message, channel: str) -> bytes:
    """Whole lines, each ending in LF. Some replies have nothing to say to a person."""
    lines = event_lines(message) if isinstance(message, Event) else reply_lines(message, channel)
    # One player can be at several tables.
    prefix = f"[{_origin(message)}] " if isinstance(message, GameEvent) else ""
    return "".join(f"{prefix}{line}\n" if line else "\n" for line in lines).encode()


def _origin(event: GameEvent) -> str:
    return event.table or f"{event.game}:{event.run}"
