"""This module cuts a PHH file into its hands, and holds only one in memory at a time."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any, TypeAlias

from merlion.history.replay.script import BadHand
from merlion.textfile import UnreadableFile, parse_toml

MAX_HAND_LENGTH = 1_000_000

# A dotted header opens a table inside the current hand, and so does not match.
_HEADER = re.compile(r"""\s*\[\s*(?:([\w-]+)|"([^"]*)"|'([^']*)')\s*\]\s*(?:#.*)?\s*""")
# These are TOML's strings and comments. The group is the start of a long string that has no end.
_QUOTED = re.compile(
    r"""(?s:'''.*?'{3,5}|"{3}(?:\\.|[^\\])*?"{3,5})|('''|"{3})|'[^'\n]*'|"(?:\\.|[^"\\\n])*"|#.*"""
)
_LONE_HAND = "1"

_Document: TypeAlias = dict[str, Any]


def read_hands(lines: Iterable[str]) -> Iterator[tuple[str, _Document | BadHand]]:
    """Yield each hand's name, with its fields for `parse_hand` or the fault in its TOML.

    A file of one hand names it "1". Raises UnreadableFile for a file that is not PHH at all.
    """
    is_lone_hand = False
    for name, first_line, text in _sections(lines):
        try:
            document = parse_toml(text, Decimal, first_line)
        except UnreadableFile as error:
            if name is None:
                raise
            yield name, BadHand(f"it {error}")
            continue
        tables = {key: value for key, value in document.items() if not key.startswith("_")}
        if not all(isinstance(value, dict) for value in tables.values()):
            is_lone_hand = True
            yield _LONE_HAND, document
        else:
            yield from (each for each in tables.items() if "actions" in each[1] or not is_lone_hand)


def _sections(lines: Iterable[str]) -> Iterator[tuple[str | None, int, str]]:
    """Yield each top-level table's name, first line and text. What precedes them has no name."""
    name, first_line, length, section = None, 1, 0, list[str]()
    open_quotes = ""  # those of a multi-line string, inside which a header is only text
    for number, line in enumerate(lines, start=1):
        if not open_quotes and (header := _HEADER.fullmatch(line)):
            yield name, first_line, "".join(section)
            name, first_line, length, section = "".join(header.groups("")), number, 0, []
        elif "'''" in line or '"""' in line:
            open_quotes = next(filter(None, _QUOTED.findall(open_quotes + line)), "")
        section.append(line)
        length += len(line)
        if length > MAX_HAND_LENGTH:
            limit = f"{MAX_HAND_LENGTH:,} characters"
            raise UnreadableFile(f"has a hand of more than {limit}, from line {first_line}")
    yield name, first_line, "".join(section)
