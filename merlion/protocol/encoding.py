"""Sharing one encoding of a message among everyone who receives it."""

from collections.abc import Callable
from functools import wraps

from merlion.protocol.replies import Message

Encoder = Callable[[Message, str], bytes]


def once_per_message(encode: Encoder) -> Encoder:
    """A broadcast hands one object to each connection in turn, so one remembered is enough."""
    last: tuple[Message | None, str, bytes] = (None, "", b"")

    @wraps(encode)
    def shared(message: Message, channel: str) -> bytes:
        nonlocal last
        if message is not last[0] or channel != last[1]:
            last = (message, channel, encode(message, channel))
        return last[2]

    return shared
