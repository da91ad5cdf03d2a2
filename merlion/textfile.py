"""This module reads text files as editors really save them."""

import codecs
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any


class UnreadableFile(Exception):
    """A file could not be read or parsed. The message gives the cause, without the file's name."""


def read_toml(path: Path, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    text = read_text(path)
    try:
        try:
            return tomllib.loads(text, parse_float=parse_float)
        except tomllib.TOMLDecodeError:
            # Text pasted from a page has no-break spaces, which look no different.
            return tomllib.loads(text.replace("\u00a0", " "), parse_float=parse_float)
    except (ValueError, RecursionError) as error:
        raise UnreadableFile(f"is not valid TOML: {error}") from error


def read_text(path: Path) -> str:
    """Read UTF-8, or UTF-16 with a byte-order mark, with any kind of line ending."""
    try:
        raw = path.read_bytes()
        is_utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = raw.decode("utf-16" if is_utf16 else "utf-8-sig")
    except OSError as error:
        raise UnreadableFile(f"cannot be read: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise UnreadableFile(f"line {line} is not UTF-8; save the file as UTF-8") from error
    return text.replace("\r\n", "\n").replace("\r", "\n")
