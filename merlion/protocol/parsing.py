"""One line of input, in words or JSON, becomes a request here."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from merlion.protocol import commands as c
from merlion.protocol.amounts import parse_amount
from merlion.protocol.catalogue import BY_WORD, look_up
from merlion.protocol.entry import Entry
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.field_errors import field_error, takes_number
from merlion.protocol.plain_text import plain, sentence
from merlion.protocol.replies import Error

MAX_LINE_BYTES = 4096
MAX_JSON_DEPTH = 8

C = TypeVar("C", bound=c.Command)

_AT_TABLE = re.compile(r"(?:^|\s)@(\S+)$")
_WITH_RUN = re.compile(r"(.+):([0-9]{1,9})")


def parse(line: bytes, is_table: Callable[[str], bool]) -> c.Request | Error | None:
    """Parse a line, or return None if it is blank.

    `is_table` tells `say hi @main` from `@alice`.
    """
    request_id: c.RequestId = None
    try:
        text = _decode(line)
        if not text:
            return None
        if text.startswith(("{", "[")):
            fields = _json_object(text)
            request_id = _request_id(fields)
            entry = _json_entry(fields)
        else:
            entry, fields = _read_words(text, is_table)
        return c.Request(
            name=entry.name, command=build_command(entry.command, fields), id=request_id
        )
    except Refusal as refusal:
        return Error.of(refusal, request_id)


def build_command(kind: type[C], fields: dict[str, Any]) -> C:
    """Build a command from its fields, or raise a Refusal that names the field at fault."""
    if None in fields.values():
        fields = {key: value for key, value in fields.items() if value is not None}
    game = fields.get("game")
    if isinstance(game, str) and issubclass(kind, c.GameCommand):
        # `leave @main` is a natural slip, since other commands name a table that way.
        fields = fields | {"game": game.strip().removeprefix("@")}
        if with_run := _WITH_RUN.fullmatch(fields["game"]):
            fields |= {"game": with_run[1], "run": int(with_run[2])}
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise _bad_command(field_error(kind, fields)) from error


def lacks_password(line: bytes) -> bool:
    """True when the line is `login NAME` or the like, for which a terminal asks the password."""
    words = line.decode("utf-8-sig", "replace").lower().split()
    entry = BY_WORD.get(words[0]) if len(words) == 2 else None
    return entry is not None and "password" in entry.arguments


def _bad_command(message: str) -> Refusal:
    return Refusal(Code.BAD_COMMAND, message)


def _decode(line: bytes) -> str:
    try:
        return line.decode().removeprefix("\ufeff").strip()
    except UnicodeDecodeError as error:
        raise _bad_command("That line is not valid UTF-8.") from error


def _json_object(text: str) -> dict[str, Any]:
    try:
        fields = msgspec.json.decode(text)
    except RecursionError as error:
        raise _bad_command("That JSON is nested too deeply.") from error
    except msgspec.ValidationError as error:
        raise _bad_command("That JSON holds a number too large to read.") from error
    except msgspec.DecodeError as error:
        raise _bad_command(f"That is not valid JSON: {plain(str(error))}.") from error
    if not isinstance(fields, dict):
        raise _bad_command('A JSON command is an object, such as {"cmd": "list"}.')
    if text.count("{") + text.count("[") > MAX_JSON_DEPTH and _is_deeper(fields, MAX_JSON_DEPTH):
        raise _bad_command("That JSON is nested too deeply.")
    return fields


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return not levels or any(_is_deeper(item, levels - 1) for item in items)


def _request_id(fields: dict[str, Any]) -> c.RequestId:
    request_id: c.RequestId = fields.get("id")
    if request_id is not None and type(request_id) not in (str, int, float):
        raise _bad_command("'id' must be a string or a number.")
    return request_id


def _json_entry(fields: dict[str, Any]) -> Entry:
    name = fields.get("cmd")
    if not isinstance(name, str):
        raise _bad_command("A JSON command needs 'cmd', a string.")
    return look_up(name)


def _read_words(text: str, is_table: Callable[[str], bool]) -> tuple[Entry, dict[str, Any]]:
    length = 2 if " ".join(text.lower().split()[:2]) in BY_WORD else 1
    words = text.split(maxsplit=length)
    entry = look_up(" ".join(words[:length]))
    rest = "".join(words[length:])

    fields: dict[str, Any] = {}
    at_table = (
        _AT_TABLE.search(rest) if issubclass(entry.command, c.TableCommand | c.Watch) else None
    )
    if at_table and (entry.command is not c.Say or is_table(at_table[1])):
        fields["table"] = at_table[1]
        rest = rest[: at_table.start()].strip()
    if entry.flag and rest.lower().split()[-1:] == [entry.flag]:
        fields[entry.flag] = True
        rest = rest[: -len(entry.flag)].strip()
    return entry, fields | _read_arguments(entry, rest)


def _read_arguments(entry: Entry, text: str) -> dict[str, Any]:
    words = text.split(maxsplit=len(entry.arguments) - 1)
    if not sum(entry.arguments.values()) <= len(words) <= len(entry.arguments):
        raise _bad_command(f"Usage: {entry.usage}")
    try:
        if entry.read_words:
            return entry.read_words(text)
        return {
            name: parse_amount(word) if takes_number(entry.command, name) else word
            for name, word in zip(entry.arguments, words, strict=False)
        }
    except ValueError as error:
        raise _bad_command(f"{sentence(str(error))} Usage: {entry.usage}") from error
