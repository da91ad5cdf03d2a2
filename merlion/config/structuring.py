"""This module turns parsed TOML into settings classes, and names every fault by its key."""

import math
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from types import GenericAlias
from typing import Any, Literal, TypeVar, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.cols import list_structure_factory
from cattrs.errors import ClassValidationError, ForbiddenExtraKeysError, IterableValidationError
from cattrs.gen import make_mapping_structure_fn

from merlion.acpc.gamedef import BadGameFile, GameDef, read_gamedef
from merlion.games.schedule import Schedule
from merlion.games.settings import VariantOrMix
from merlion.games.tournament.levels import BREAK, LevelRow
from merlion.games.tournament.settings import LevelsOrPreset
from merlion.protocol.amounts import AmbiguousNumber, parse_number
from merlion.protocol.field_errors import shown
from merlion.protocol.plain_text import did_you_mean

T = TypeVar("T")

_WITH_EXPONENT = re.compile(r"[-+]?\d+(\.\d+)?[eE][-+]?\d+")
# What the `ge`, `gt`, `le` and `lt` validators of attrs raise.
_OUT_OF_RANGE = re.compile(r"'(\w+)' must be ([<>]=?) (\S+): (\S+)")
_COMPARISONS = {">=": "at least", ">": "more than", "<=": "at most", "<": "less than"}


class BadSettings(Exception):
    """Some settings are invalid. `problems` has a line for each."""

    def __init__(self, problems: list[str]) -> None:
        super().__init__(*problems)
        self.problems = problems


def structure(document: dict[str, Any], kind: type[T], folder: Path = Path()) -> T:
    """Build `kind` from a document. Files that the document names are looked for in `folder`."""
    document = _with_normalised_keys(document, [])
    try:
        return _converter(folder).structure(document, kind)
    except ClassValidationError as error:
        raise BadSettings(list(_problems(error, document, []))) from error


def _with_normalised_keys(value: Any, path: list[str]) -> Any:
    """Rewrite the keys at every depth, so that `Buy-In` means `buy_in`."""
    if isinstance(value, list):
        return [_with_normalised_keys(item, path) for item in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for typed, item in value.items():
        key = typed.strip().lower().replace("-", "_")
        if key in table:
            raise BadSettings([f"{'.'.join([*path, key])} is given twice"])
        table[key] = _with_normalised_keys(item, [*path, key])
    return table


@lru_cache(maxsize=4)
def _converter(folder: Path) -> Converter:
    """Return a strict converter. By default cattrs would take "no" as true, and 2.5 as 2."""
    converter = Converter(forbid_extra_keys=True)
    converter.register_structure_hook(int, _whole_number)
    converter.register_structure_hook(float, _number)
    converter.register_structure_hook(bool, _boolean)
    converter.register_structure_hook(str, _text)
    converter.register_structure_hook(Path, _path)
    converter.register_structure_hook_func(_is_choice, _choice)

    def shape_checked(kind: Any) -> Callable[[Any, Any], Any]:
        if attrs.has(kind):
            hook: Any = converter.gen_structure_attrs_fromdict(kind)
        elif get_origin(kind) is dict:
            # The converter's own method would register its hook in place of this one.
            hook = make_mapping_structure_fn(kind, converter)
        else:
            # Read as a list, whose faults cattrs reports item by item.
            as_list: Any = GenericAlias(list, get_args(kind)[0])
            items = list_structure_factory(as_list, converter)

            def hook(value: Any, kind: Any) -> tuple[Any, ...]:
                return tuple(items(value, kind))

        return lambda value, _: hook(_check_shape(value, kind), kind)

    converter.register_structure_hook_factory(_is_container, shape_checked)

    def levels(value: object, kind: object) -> object:
        if isinstance(value, str):
            return _text(value, str)
        if not isinstance(value, list) or not all(isinstance(row, list) for row in value):
            raise ValueError("must be a list of levels, such as [[25, 50], [50, 100]]")
        return tuple(map(_level_row, value))

    def variants(value: object, kind: object) -> object:
        if isinstance(value, list):
            return tuple(_text(name, str).lower() for name in value)
        return _text(value, str).lower()

    converter.register_structure_hook(LevelsOrPreset, levels)
    converter.register_structure_hook(VariantOrMix, variants)
    converter.register_structure_hook_func(
        lambda kind: kind is Schedule, lambda value, _: Schedule.from_config(value)
    )
    converter.register_structure_hook_func(
        lambda kind: kind == GameDef | None, lambda value, _: _game_file(folder, value)
    )
    return converter


def _level_row(row: list[object]) -> LevelRow:
    if row and str(row[0]).strip().lower() == BREAK:
        return BREAK, *(_number(minutes, float) for minutes in row[1:])
    stakes = (_whole_number(chips, int) for chips in row[:3])
    return *stakes, *(_number(minutes, float) for minutes in row[3:])


def _is_choice(kind: Any) -> bool:
    return get_origin(kind) is Literal


def _is_container(kind: Any) -> bool:
    return attrs.has(kind) or get_origin(kind) in (dict, tuple)


def _check_shape(value: object, kind: Any) -> object:
    if get_origin(kind) is not tuple:
        if not isinstance(value, dict):
            raise ValueError(f"must be a table of keys, not {shown(value)}")
    elif ... not in (items := get_args(kind)):
        if not isinstance(value, list) or len(value) != len(items):
            raise ValueError(f"must be a list of {len(items)} values, not {shown(value)}")
    elif not isinstance(value, list):
        hint = "sections headed in [[double brackets]]" if attrs.has(items[0]) else "a list"
        raise ValueError(f"must be {hint}")
    return value


def _whole_number(value: object, kind: type) -> int:
    number = _as_number(value)
    if number is None or number != int(number):
        raise ValueError(f"must be a whole number, not {shown(value)}")
    return int(number)


def _number(value: object, kind: type) -> float:
    number = _as_number(value)
    if number is None:
        raise ValueError(f"must be a number such as 2 or 1.5, not {shown(value)}")
    return number


def _as_number(value: object) -> float | None:
    """Return the finite number that `value` is, or that it spells in quotes."""
    if isinstance(value, str) and _WITH_EXPONENT.fullmatch(value.strip()):
        value = float(value)
    elif isinstance(value, str):
        try:
            number = parse_number(value)
        except AmbiguousNumber:
            raise
        except ValueError:
            return None
        value = int(number) if number.denominator == 1 else float(number)
    if type(value) is int or (isinstance(value, float) and math.isfinite(value)):
        return value
    return None


def _boolean(value: object, kind: type) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"must be true or false, not {shown(value)}")
    return value


def _text(value: object, kind: type) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise ValueError(f"must be text in quotes, not {shown(value)}")
    return value.strip()


def _path(value: object, kind: type) -> Path:
    try:
        return Path(_text(value, str)).expanduser()
    except RuntimeError as error:
        raise ValueError(f"names an unknown home folder: {shown(value)}") from error


def _game_file(folder: Path, value: object) -> GameDef:
    try:
        return read_gamedef(folder / _path(value, Path))
    except BadGameFile as error:
        raise ValueError(f"({value}): {error}") from error


def _choice(value: object, kind: object) -> str:
    word = _text(value, str).lower()
    if word not in get_args(kind):
        raise ValueError(f"must be one of {', '.join(get_args(kind))}, not {shown(value)}")
    return word


def _problems(error: BaseException, value: Any, path: list[str]) -> Iterator[str]:
    if isinstance(error, ClassValidationError):
        keyed, others = error.group_exceptions()
        for inner, note in keyed:
            if note.name in value:
                yield from _problems(inner, value[note.name], [*path, note.name])
            else:
                yield f"{'.'.join([*path, note.name])} is missing"
        for inner in others:
            yield from _problems(inner, value, path)
    elif isinstance(error, IterableValidationError):
        for inner, item_note in error.group_exceptions()[0]:
            item = value[item_note.index]
            yield from _problems(inner, item, _item_path(path, item_note.index, item))
    elif isinstance(error, ForbiddenExtraKeysError):
        for key in sorted(error.extra_fields):
            hint = did_you_mean(key, attrs.fields_dict(error.cl))
            yield f"{'.'.join([*path, key])} is not a known key.{hint}"
    elif broken := _OUT_OF_RANGE.fullmatch(str(error)):
        key, comparison, bound, found = broken.groups()
        wanted = f"{_COMPARISONS[comparison]} {float(bound):,.15g}"
        given = shown(value[key]) if key in value else f"{found}, which follows from other keys"
        yield f"{'.'.join([*path, key])} must be {wanted}, not {given}"
    # A class's own checks begin with their key.
    elif named := re.fullmatch(r"'([^']+)' (.*)", str(error)):
        yield f"{'.'.join([*path, named[1]])} {named[2]}"
    else:
        is_secret = path[-1:] in (["secret"], ["url"], ["redis"], ["database"])
        yield f"{'.'.join(path)} {str(error).partition(', not ')[0] if is_secret else error}"


def _item_path(path: list[str], index: object, item: object) -> list[str]:
    """Return the path to an item. A game goes by its id, or else by its place in the file."""
    if isinstance(index, int) and isinstance(item, dict):
        name = item.get("id")
        if isinstance(name, str) and re.fullmatch(r"[\w-]+", name):
            return [*path, name]
        return [*path[:-1], f"{path[-1]}[{index + 1}]"]
    return [*path, index] if isinstance(index, str) else path
