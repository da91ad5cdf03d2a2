"""This module reads text files as editors really save them."""

import codecs
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import Any

_LONGEST_READ = 65_536  # A longer line comes in pieces, so that no file need fit in memory.


class UnreadableFile(Exception):
    """A file could not be read or parsed. The message gives the cause, without the file's name."""


def read_toml(path: Path, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    return parse_toml(read_text(path), parse_float)


def parse_toml(text: str, parse_float: Callable[[str], Any], first_line: int = 1) -> dict[str, Any]:
    """Parse the part of a file that starts at `first_line`."""
    try:
        try:
            return tomllib.loads(text, parse_float=parse_float)
        except tomllib.TOMLDecodeError:
            # Text pasted from a page has no-break spaces, which look no different.
            return tomllib.loads(text.replace("\u00a0", " "), parse_float=parse_float)
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause = re.sub(r"(?<=at line )\d+", lambda n: str(int(n[0]) + first_line - 1), str(error))
        raise UnreadableFile(f"is not valid TOML: {cause}") from error


def read_text(path: Path) -> str:
    with opened(path) as file:
        return "".join(read_lines(file))


@contextmanager
def opened(path: Path) -> Iterator[BufferedReader]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise UnreadableFile(f"cannot be read: {error.strerror}") from error


def read_lines(file: BufferedReader) -> Iterator[str]:
    """Read UTF-8, or UTF-16 with a byte-order mark, with any kind of line ending."""
    number = 1
    with TextIOWrapper(file, encoding_of(file.peek())) as text:
        try:
            while line := text.readline(_LONGEST_READ):
                yield line
                number += line.endswith("\n")
        except UnicodeDecodeError as error:
            number += error.object.count(b"\n", 0, error.start)
            raise UnreadableFile(f"line {number} is not UTF-8; save the file as UTF-8") from error


def encoding_of(head: bytes) -> str:
    return "utf-16" if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
