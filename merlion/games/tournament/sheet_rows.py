"""A blind sheet's text is split into rows and cells here, and its header into columns."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from typing import NamedTuple

from merlion.protocol.plain_text import plain, quoted

MAX_ROWS = 500
MAX_CHARACTERS = 20_000
_MAX_ROW_CHARACTERS = 500

# A line's separator is the first of these that it shows.
_SEPARATORS = {
    "\t": r"\t",
    ";": r";",
    "|": r"\|",
    ",": r",(?! |\d{3}\b)|^[\d,]+$",
    ", ": r", ",
    " ": r"",
}
_PER_LEVEL = r"((in)?min(ute)?s?)?((per)?(level|round))?"
# These match a heading's letters, without any in brackets.
_COLUMNS = {
    "level": r"level|lvl|round",
    "small": r"(sb|small)(blinds?)?",
    "big": r"(bb|big)(blinds?)?",
    "blinds": r"(blinds?|stakes|(sb|small)(blind)?(bb|big)(blinds?)?)(antes?)?",
    "ante": r"(bb|bigblind)?antes?|bba",
    "minutes": r"(level|round|blind)?(min(ute)?s?|duration|length)" + _PER_LEVEL,
    "time": r"(level|round|blind)?time" + _PER_LEVEL,
}
UNIT = r"min(?:ute)?s?|sec(?:ond)?s?|h(?:ou)?rs?|h"
LENGTH = rf"\d+(?::\d\d){{1,2}}|[\d.,]+[ -]?(?:{UNIT})\b\.?"
LEVEL_LABEL = r"(?:level|lvl|round|l|#) ?\d+[.:)]?|\d+[.:)]"
# Where spaces separate the cells, these phrases are still one cell each.
_WORD = re.compile(
    rf"(?:{LEVEL_LABEL}|{LENGTH}|(?:small|big) blinds?|\S+ \([a-z]+\)|\S+)(?!\S)",
)


class Row(NamedTuple):
    """This is a row with something in it. A `separator` of " " cannot show an empty cell."""

    number: int
    cells: list[str]
    separator: str

    @property
    def is_spaced(self) -> bool:
        return self.separator == " "

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


def split_rows(text: str) -> Iterator[Row]:
    """Split the text into rows of cells, in lower case, at the separator that most lines use."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"must be no longer than {MAX_CHARACTERS:,} characters")
    lines = list(StringIO(text.lower().removeprefix("\ufeff"), newline=None))
    votes = Counter(
        next(each for each, sign in _SEPARATORS.items() if re.search(sign, line.strip(" \n")))
        for line in lines
        if re.search(r"\d\D+\d", line)
    )
    separator = max(_SEPARATORS, key=lambda each: votes[each])
    if separator == ", ":
        lines = [line.replace(separator, "\t") for line in lines]
    delimiter = "\t" if " " in separator else separator
    # Only a quote that is never closed joins the empty last line to a row.
    reader = csv.reader([*lines, ""], delimiter=delimiter, skipinitialspace=True)
    number, count = 1, 0
    for raw_cells in reader:
        if raw_cells and reader.line_num > len(lines):
            raise ValueError(f"row {number} opens a quote that is never closed")
        if sum(map(len, raw_cells)) + len(raw_cells) > _MAX_ROW_CHARACTERS:
            raise ValueError(f"row {number} is longer than {_MAX_ROW_CHARACTERS} characters")
        cells = [re.sub(r" ?/ ?|(?<=\d) ante (?=\d)", "/", plain(cell)) for cell in raw_cells]
        if any(cells):
            if (count := count + 1) > MAX_ROWS:
                raise ValueError(f"must have no more than {MAX_ROWS} rows")
            if len(cells) > 1:
                yield Row(number, cells, delimiter)
            else:
                yield Row(number, [word.strip(",;") for word in _WORD.findall(cells[0])], " ")
        number = reader.line_num + 1


def _column_named(heading: str) -> str:
    letters = re.sub(r"\([^()]*\)|[^a-z]", "", heading)
    return next((name for name, form in _COLUMNS.items() if re.fullmatch(form, letters)), "")


def is_header(row: Row) -> bool:
    names = set(map(_column_named, row.cells))
    is_title = len(names - {""}) < 2 or (row.is_spaced and "" in names)  # "Blinds and antes"
    return {"small", "big"} <= names or ("blinds" in names and not is_title)


def columns_of(header: Row) -> list[str]:
    """Return what each column holds, which is "" for one to ignore."""
    columns: list[str] = []
    for heading in header.cells:
        name = _column_named(heading)
        if name in ("minutes", "time") and re.search(r"\((s|h(?!h?:))", heading):
            raise ValueError(f"has the column {quoted(heading)}; give the lengths in minutes")
        is_bb_of_ante = header.is_spaced and name == "big" and {"big", "blinds"} & set(columns)
        if not is_bb_of_ante:
            columns.append(name)
    if "minutes" in columns:
        columns = ["" if name == "time" else name for name in columns]
    for name in set(columns) - {"", "level"}:
        if columns.count(name) > 1:
            raise ValueError(f"has two columns for {quoted(name)}; remove one")
    return columns
