"""The protocol's JSON Schema is generated here, from the catalogue and the message classes."""

import inspect
import json
from collections.abc import Iterator
from typing import Any

import msgspec

from merlion.protocol import events, rows
from merlion.protocol import replies as r
from merlion.protocol.catalogue import CATALOGUE
from merlion.protocol.entry import Entry

# Fields declared as one of these hold one of its subclasses.
_FAMILIES = (rows.GameRow, rows.RankedRow)


def schema_text() -> str:
    return json.dumps(_schema(), indent=1) + "\n"


def _schema() -> dict[str, Any]:
    channels: dict[str, tuple[type, ...]] = {}
    for kind in _members(events, events.Event):
        if channel := getattr(kind, "channel", None):
            channels[channel] = (*channels.get(channel, ()), kind)
    channels |= {entry.name: entry.reply_types for entry in CATALOGUE}
    channels[r.Error.channel] = (r.Error,)
    families = {base: list(_members(rows, base)) for base in _FAMILIES}
    sent = [kind for kinds in (*channels.values(), *families.values()) for kind in kinds]

    definitions = msgspec.json.schema_components(sent, ref_template="#/$defs/{name}")[1]
    for kind in sent:
        _as_on_the_wire(definitions[kind.__name__], kind)
    for base, kinds in families.items():
        definitions[base.__name__] = _any_of(kind for kind in kinds if kind is not base)
    definitions["ServerMessage"] = {"oneOf": [_message(*pair) for pair in channels.items()]}
    definitions["Command"] = {"oneOf": [_command(entry) for entry in CATALOGUE]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Merlion protocol {events.PROTOCOL_VERSION}",
        "description": "Later releases may add channels, fields, states and codes.",
        "oneOf": [{"$ref": "#/$defs/ServerMessage"}, {"$ref": "#/$defs/Command"}],
        "$defs": dict(sorted(definitions.items())),
    }


def _members(module: object, base: type) -> Iterator[type]:
    return (k for _, k in inspect.getmembers(module, inspect.isclass) if issubclass(k, base))


def _any_of(kinds: Any) -> dict[str, Any]:
    return {"anyOf": [{"$ref": f"#/$defs/{kind.__name__}"} for kind in kinds]}


def _as_on_the_wire(definition: dict[str, Any], kind: type) -> None:
    """Mark every field required, since all are sent except the `id` of a command that had none."""
    optional = "id" if issubclass(kind, r.Reply) else None
    definition["required"] = [name for name in definition["properties"] if name != optional]


def _message(channel: str, kinds: tuple[type, ...]) -> dict[str, Any]:
    pair = {"type": "array", "prefixItems": [{"const": channel}, _any_of(kinds)]}
    return {
        "type": "object",
        "properties": {"merlion": pair | {"minItems": 2, "items": False}},
        "required": ["merlion"],
    }


def _command(entry: Entry) -> dict[str, Any]:
    fields = msgspec.json.schema(entry.command)["$defs"][entry.command.__name__]
    common = {"cmd": {"const": entry.name}, "id": {"type": ["string", "number", "null"]}}
    return {
        "title": entry.name,
        "description": entry.summary,
        "type": "object",
        "properties": common | fields["properties"],
        "required": ["cmd", *fields["required"]],
    }
