"""These error messages say which field of a command is wrong, and what it takes."""

from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from merlion.protocol.commands import Command
from merlion.protocol.plain_text import quoted

_MAX_DIGITS_SHOWN = 20
_MAX_ITEMS_SHOWN = 3


def field_error(kind: type[Command], values: dict[str, Any]) -> str:
    """Return a sentence about each field for which `values` has nothing that `kind` accepts."""
    sentences = []
    for field, wanted in _fields(kind):
        name = field.encode_name
        if name in values:
            try:
                msgspec.convert(values[name], field.type)
            except msgspec.ValidationError:
                sentences.append(f"'{name}' must be {wanted}, not {shown(values[name])}.")
        elif field.required:
            sentences.append(f"'{name}' is missing. It must be {wanted}.")
    return " ".join(sentences)


@cache
def takes_number(kind: type[Command], name: str) -> bool:
    """True when the command's field of that name holds a whole number."""
    info = next(inspect.type_info(f.type) for f, _ in _fields(kind) if f.name == name)
    return any(isinstance(each, inspect.IntType) for each in getattr(info, "types", [info]))


def shown(value: object) -> str:
    """Return a short, safe echo of a value from JSON or TOML."""
    match value:
        case bool():
            return str(value).lower()
        case int():
            is_short = abs(value) < 10**_MAX_DIGITS_SHOWN
            return f"{value:,}" if is_short else f"a number of over {_MAX_DIGITS_SHOWN} digits"
        case str():
            return quoted(value)
        case list() if _is_brief(value):
            return f"[{', '.join(map(shown, value))}]"
        case list():
            return f"a list of {len(value):,}"
        case dict():
            return "a set of keys"
    return "null" if value is None else str(value)


def _is_brief(items: list[object]) -> bool:
    return len(items) <= _MAX_ITEMS_SHOWN and not any(isinstance(item, list) for item in items)


@cache
def _fields(kind: type[Command]) -> list[tuple[msgspec.structs.FieldInfo, str]]:
    return [(f, _described(inspect.type_info(f.type))) for f in msgspec.structs.fields(kind)]


def _described(kind: inspect.Type) -> str:
    match kind:
        case inspect.UnionType(types=types):
            return " or ".join(_described(t) for t in types if not isinstance(t, inspect.NoneType))
        case inspect.IntType(ge=int(least), le=int(most)):
            return f"a whole number from {least:,} to {most:,}"
        case inspect.IntType(ge=int(least)):
            return f"a whole number of {least:,} or more"
        case inspect.IntType():
            return "a whole number"
        case inspect.FloatType():
            return "a number"
        case inspect.StrType():
            return "text"
        case inspect.BoolType():
            return "true or false"
        case inspect.LiteralType(values=values):
            return f"one of {', '.join(map(str, values))}"
        case inspect.TupleType(item_types=items):
            return f"a list of {len(items)} values, each {_described(items[0])}"
        case inspect.VarTupleType(item_type=item, max_length=most):
            count = "" if most is None else f"up to {most} "
            return f"a list of {count}values, each {_described(item)}"
        case inspect.DictType():
            return "an object"
    raise TypeError(f"there is no description of {kind}")
