"""A blind sheet, pasted from a spreadsheet or typed, is read into levels here.

A header row says what each column is. With no header, a row is a small blind, a big blind, an ante
and minutes, perhaps after the level's number, and must look like those. A row that can be read two
ways is refused, with how to settle it.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise

from merlion.games.tournament.levels import MAX_MINUTES, Level, fault_in
from merlion.games.tournament.sheet_rows import (
    LENGTH,
    LEVEL_LABEL,
    UNIT,
    Row,
    columns_of,
    is_header,
    split_rows,
)
from merlion.protocol.amounts import parse_amount, parse_number
from merlion.protocol.plain_text import quoted

_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600}
_BREAK = r"\b(?:break|dinner|lunch|pause|interval)\b"
_NOTHING = ("", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "none", "n/a")
_ADD_HEADER = "add a header row that names the columns, such as SB, BB, Ante, Minutes"


def read_sheet(text: str, usual_break_seconds: float) -> tuple[Level, ...]:
    """Read a sheet's levels and breaks. A ValueError's message continues the word "levels"."""
    header, rows = _header_and_body(list(split_rows(text)))
    with _naming(header):
        columns = columns_of(header) if header else []
    levels: list[Level] = []
    for index, row in enumerate(rows):
        breaks = index - len(levels)
        with _naming(row):
            if not _is_break(row, columns):
                level = _level(row, columns, numbers=range(len(levels) + 1, index + 2))
                if fault := fault_in(level, levels[-1] if levels else None):
                    raise ValueError(fault)
                levels.append(level)
            elif levels:
                seconds = _break_seconds(row, columns, breaks + 1) or usual_break_seconds
                levels[-1] = levels[-1]._replace(break_seconds=levels[-1].break_seconds + seconds)
            else:
                raise ValueError("is a break before the first level")
    if not levels:
        raise ValueError("needs at least one level, such as 25/50")
    with _naming(rows[0]):
        _check_meaning_of_columns(levels, rows[0], columns)
    return tuple(levels)


@contextmanager
def _naming(row: Row | None) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"row {row and row.number} {error}") from error


def _header_and_body(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """Return the header, if any, and the rows of levels and breaks, without titles and notes."""
    header = next(filter(is_header, rows), None)
    for row in rows[: rows.index(header) if header else 0]:
        if _are_usual_stakes([part for cell in row.cells for part in _parts(cell) if part][:3]):
            raise ValueError(f"row {row.number} is above the header; put the header first")
    starts = (index for index, row in enumerate(rows) if _is_first_of_body(row))
    start = rows.index(header) + 1 if header else next(starts, len(rows))
    return header, [row for row in rows[start:] if re.search(rf"\d|{_BREAK}", row.text)]


def _is_first_of_body(row: Row) -> bool:
    """Return whether a row is meant as a level or a break, even a faulty one, and not a title."""
    if re.match(r"20\d\d [a-z]{3}", row.text):
        return False
    are_numbers = [bool(re.fullmatch(r"[\d.,]+[km]?", cell)) for cell in row.cells]
    has_numbers_side_by_side = not row.is_spaced and any(map(all, pairwise(are_numbers)))
    pattern = rf"(\W*\d|{LEVEL_LABEL}).*|break[\W\d]*({UNIT})?"
    return has_numbers_side_by_side or bool(re.fullmatch(pattern, row.text))


def _level(row: Row, columns: list[str], numbers: range) -> Level:
    """Read a level's row. `numbers` are those that it may bear, since breaks may be counted."""
    pairs = [f"{cell},{after}" for cell, after in pairwise(row.cells) if row.separator == ","]
    may_be_split = any(re.fullmatch(r"(.*\D)?[1-9]\d{0,2},\d{3}(\D.*)?", pair) for pair in pairs)
    settle = "if a comma there marks thousands, leave it out"
    try:
        level = _named_level(row, columns) if columns else _unnamed_level(row, numbers)
        if fault := fault_in(level, None):
            raise ValueError(fault)
    except ValueError as error:
        raise ValueError(f"{error}; {settle}" if may_be_split else str(error)) from error
    has_tiny_stake = any(0 < chips * 200 <= level.big_blind for chips in level[:3])
    if has_tiny_stake and (may_be_split or (row.is_spaced and "," in row.text)):
        raise ValueError(f"can be read two ways; {settle}")
    return level


def _named_level(row: Row, columns: list[str]) -> Level:
    cells = dict(zip(columns, row.cells, strict=False))
    if any(row.cells[len(columns) :]) and not (row.is_spaced and not columns[-1]):
        raise ValueError("has more cells than the header")
    ante, length = cells.get("ante", ""), cells.get("minutes", cells.get("time"))
    if row.is_spaced and length is None and {"minutes", "time"} & set(columns):
        if re.fullmatch(LENGTH, ante):
            ante, length = "", ante
        elif ante not in _NOTHING:
            raise ValueError("lacks its ante or its minutes; write - for the one that is missing")
    if {"small", "big"} <= set(columns):
        stakes = [cells.get("small", ""), cells.get("big", "")]
    else:
        stakes = _parts(cells.get("blinds", ""))
    return _level_of(stakes + [ante] * (ante not in _NOTHING), length or "")


def _unnamed_level(row: Row, numbers: range) -> Level:
    cells = _without_number(row, numbers)
    values = [*_parts(cells[0]), *cells[1:]] if cells else []
    if len(values) > 2 and values[1] in _NOTHING:
        del values[1]  # "25 - 50"
    has_length = len(values) == 4 or (values and re.fullmatch(LENGTH, values[-1]))
    length = values.pop() if has_length else ""
    level = _level_of(values, length)
    is_explicit = len(_parts(cells[0])) == len(values)
    if not (is_explicit or fault_in(level, None) or _are_usual_stakes(values)):
        raise ValueError(
            f"does not look like a small blind, a big blind and an ante; {_ADD_HEADER}"
        )
    return level


def _without_number(row: Row, numbers: range) -> list[str]:
    """Return a row's cells, without the level's number and any empty ones at either end."""
    cells = "\t".join(row.cells).strip().split("\t")
    if label := re.match(rf"({LEVEL_LABEL})( |$)", cells[0]):
        cells[0] = cells[0][label.end() :]
        return next((cells[at:] for at, cell in enumerate(cells) if cell not in _NOTHING), [])
    if cells[0] not in map(str, numbers) or len(cells) < 2:
        return cells
    if len(_parts(cells[1])) == 1 and not _are_usual_stakes(cells[1:3]):
        return cells
    if _are_usual_stakes(cells[:3]):
        raise ValueError(f"starts with either the level's number or its small blind; {_ADD_HEADER}")
    return cells[1:]


def _parts(cell: str) -> list[str]:
    """Split "25/50", "25-50" or "25/50/5"."""
    return re.split(r"(?<=[\dkm]) ?[-/\N{EN DASH}] ?(?=\S)", cell)


def _are_usual_stakes(cells: Sequence[str]) -> bool:
    with suppress(ValueError):
        small_blind, big_blind, ante, *_ = _level_of(cells, "")
        return ante <= big_blind and small_blind <= big_blind <= 5 * (small_blind or big_blind)
    return False


def _level_of(stakes: Sequence[str], length: str) -> Level:
    if len(stakes) > 3:
        raise ValueError(f"has more than two blinds, an ante and a length; {_ADD_HEADER}")
    if len(stakes) < 2 or not all(stakes[:2]):
        raise ValueError("needs a small blind and a big blind, such as 25/50")
    small_blind, big_blind, ante = map(_chips, [*stakes, ""][:3])
    return Level(small_blind, big_blind, ante, None if length in _NOTHING else _seconds(length))


def _chips(cell: str) -> int:
    with suppress(ValueError):
        if (chips := 0 if cell in _NOTHING else parse_amount(cell)) >= 0:
            return chips
    raise ValueError(f"has {quoted(cell)} where it needs chips, such as 300, 1,200 or 1.5k")


def _seconds(cell: str) -> float:
    """Read "15", "15 min", "1 hour", "15:00" or "0:15:00"."""
    if re.fullmatch(r"0?[01]:\d\d|(0?[3-9]|[1-9]\d):\d\d:00", cell):
        raise ValueError(f"has {quoted(cell)}, which may be hours or minutes; write it as 15 min")
    if re.fullmatch(r"\d{1,4}(:[0-5]\d){1,2}", cell):
        return sum(int(part) * 60.0**power for power, part in enumerate(cell.split(":")[::-1]))
    with suppress(ValueError):
        if found := re.fullmatch(rf"([\d.,]+)[ -]?({UNIT}|m|s)?\.?", cell):
            return float(parse_number(found[1]) * _UNIT_SECONDS[(found[2] or "m")[0]])
    raise ValueError(f"has {quoted(cell)} where it needs a length, such as 15 or 7.5 min")


def _is_break(row: Row, columns: list[str]) -> bool:
    """Return whether a row is a break, and not a level with a note that mentions one."""
    cells = zip(columns, row.cells, strict=False)
    blinds = " ".join(cell for name, cell in cells if name in ("small", "big", "blinds"))
    pair = rf"\W*[1-9][\d.,]*[km]?[ /-]+(?!{LENGTH})\d"
    has_blinds = re.match(pair, blinds if columns else re.sub(rf"^({LEVEL_LABEL}) ", "", row.text))
    return bool(re.search(_BREAK, row.text)) and not has_blinds


def _break_seconds(row: Row, columns: list[str], number: int) -> float | None:
    """Return the length of the sheet's break of that `number`, if its row gives one."""
    lengths, words = [], []
    for name, cell in zip([*columns, *["?"] * len(row.cells)], row.cells, strict=False):
        if row.is_spaced or re.search(_BREAK, cell):
            words.append(cell)
        elif name in ("minutes", "time") and cell not in _NOTHING:
            lengths.append(cell)
        elif name and cell not in (*_NOTHING, "0"):
            words.append(cell)
    text = re.sub(rf"^({LEVEL_LABEL}|\d+) (?!{UNIT})", "", " ".join(words))
    lengths = lengths or re.findall(LENGTH, text)
    if not lengths and not re.search(r"\d", text):
        return None
    if not lengths and (bare := re.fullmatch(rf"\D*{_BREAK}\W*?([\d.]+m?)\W*", text)):
        lengths = [bare[1]] if bare[1] != str(number) else []  # "Break 2" may be its name.
    if len(lengths) != 1:
        raise ValueError("is a break of unclear length; write it as Break 10 min")
    if not 1 <= (seconds := _seconds(lengths[0])) <= 60 * MAX_MINUTES:
        raise ValueError(f"must last from a second to {MAX_MINUTES:,} minutes")
    return seconds


def _check_meaning_of_columns(levels: list[Level], first_row: Row, columns: list[str]) -> None:
    """Refuse lengths that run on like a clock, and antes that stay level like minutes."""
    lengths = [level.seconds or 0 for level in levels]
    if "time" in columns and len(levels) > 2 and all(a < b for a, b in pairwise(lengths)):
        raise ValueError(
            "has a time that may be when it starts or how long it lasts; "
            "name the column Start or Length"
        )
    first, last = levels[0], levels[-1]
    is_explicit = columns or first.seconds or max(len(_parts(c)) for c in first_row.cells) > 2
    if not is_explicit and 0 < first.ante <= 120 and re.search(r"\d$", first_row.text):
        growth = (last.seconds / 60 if last.seconds else last.ante) / first.ante
        if 0 < growth**2 < last.big_blind / first.big_blind:
            stakes = f"{first.small_blind}/{first.big_blind}"
            raise ValueError(
                f"ends in either an ante or minutes; write {stakes}/{first.ante} or "
                f"{stakes} {first.ante} min, or add a header row"
            )
