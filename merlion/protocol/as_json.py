"""Messages are encoded as JSON here, for programs."""

import msgspec

from merlion.protocol.encoding import once_per_message
from merlion.protocol.replies import Message, Reply

_encode = msgspec.json.Encoder().encode


def payload(message: Message) -> object:
    """Return the message in the shape that the JSON encoder takes."""
    if isinstance(message, Reply) and message.id is None:
        fields = msgspec.structs.asdict(message)
        del fields["id"]
        return fields
    return message


@once_per_message
def as_json(message: Message, channel: str) -> bytes:
    return _encode({"merlion": (channel, payload(message))})
