"""One encoding of a message is shared here among everyone who receives it."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from merlion.protocol.replies import Message

T = TypeVar("T")


def once_per_message(encode: Callable[[Message, str], T]) -> Callable[[Message, str], T]:
    """Cache the last encoding. That is enough, as a broadcast gives one object to each in turn."""
    last: tuple[Message, str, T] | None = None

    @wraps(encode)
    def shared(message: Message, channel: str) -> T:
        nonlocal last
        if last is None or message is not last[0] or channel != last[1]:
            last = (message, channel, encode(message, channel))
        return last[2]

    return shared
