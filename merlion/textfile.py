"""Reading text files as editors really save them."""

import codecs
from pathlib import Path


class UnreadableFile(Exception):
    """The message gives the cause, without the file's name."""


def read_text(path: Path) -> str:
    """UTF-8, or UTF-16 with a byte-order mark, with any kind of line ending."""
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
