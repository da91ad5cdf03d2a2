"""Commands, replies, events and orders on their way between nodes, each named by its class."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from merlion.lobby import orders
from merlion.protocol import commands, events, replies, rows

_CLASSES: dict[str, type[Struct]] = {
    f"{module.__name__.rpartition('.')[2]}.{name}": kind
    for module in (commands, events, replies, rows, orders)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and issubclass(kind, Struct) and kind.__module__ == module.__name__
}
_NAMES = {kind: name for name, kind in _CLASSES.items()}
_encode = msgspec.json.Encoder().encode


class Parcel(Struct, frozen=True, array_like=True, omit_defaults=True):
    """The `standings` travel apart, since their field's type does not say which kind they are."""

    kind: str
    body: Raw
    standings: "tuple[Parcel, ...]" = ()


def pack(message: Any) -> Parcel:
    kind = _NAMES[type(message)]
    if standings := getattr(message, "standings", None):
        body = _encode(replace(message, standings=()))
        return Parcel(kind, Raw(body), tuple(map(pack, standings)))
    return Parcel(kind, Raw(_encode(message)))


def unpack(parcel: Parcel) -> Any:
    message = _decoder(parcel.kind).decode(parcel.body)
    if parcel.standings:
        return replace(message, standings=tuple(map(unpack, parcel.standings)))
    return message


@cache
def _decoder(kind: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(_CLASSES[kind])
