"""Messages for programs."""

import msgspec

from merlion.protocol.encoding import once_per_message
from merlion.protocol.events import YourTurn
from merlion.protocol.replies import Message, Reply


def payload(message: Message) -> object:
    """The message in the shape that the JSON encoder takes."""
    if isinstance(message, YourTurn):
        fields = msgspec.to_builtins(message)
        fields["raise"] = fields.pop("raise_")
        return fields
    if isinstance(message, Reply) and message.id is None:
        fields = msgspec.to_builtins(message)
        del fields["id"]
        return fields
    return message


@once_per_message
def as_json(message: Message, channel: str) -> bytes:
    return msgspec.json.encode({"merlion": (channel, payload(message))})
