"""This module tells a hand file's format from its first bytes, whatever the file is called."""

import re

from merlion.textfile import UnreadableFile, encoding_of

_BINARY = {
    b"PK\x03\x04": "a zip archive",
    b"PK\x05\x06": "a zip archive",
    b"\x1f\x8b": "a gzip archive",
    b"BZh9": "a bzip2 archive",
    b"\xfd7zXZ": "an xz archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!\x1a": "a RAR archive",
    b"\x28\xb5\x2f\xfd": "a Zstandard archive",
    b"SQLite format 3": "an SQLite database",
    b"%PDF-": "a PDF document",
    b"PAR1": "a Parquet table",
}
_TAR_MARK = slice(257, 262)

# Each pattern is matched at the first line that is neither blank nor a comment.
_TEXT = {
    r"(\*+ # \d+ \*+\s+)?PokerStars ": "PokerStars hand history text",
    r"Full ?Tilt ?Poker ": "Full Tilt hand history text",
    r"Poker Hand #": "GGPoker hand history text",
    r"Winamax Poker ": "Winamax hand history text",
    r"(.*\n)?\*{5} .*Hand History": "partypoker or 888poker hand history text",
    r"entry,at,order": "a PokerNow log",
    r'[\[\s]*\{(?s:.*)"(ohh|spec_version)"': "Open Hand History JSON",
    r"[\[\s]*\{": "JSON",
    r"<": "XML or HTML",
    r"MATCHSTATE:": "one ACPC player's messages",
    r"GAMEDEF\s": "an ACPC game file",
}
_COMMENTS = re.compile(r"(?:\s|[#;].*)*+")


def is_acpc_log(head: bytes) -> bool:
    return _text(head).upper().startswith(("STATE:", "SCORE:"))


def refuse_other_formats(head: bytes) -> None:
    """Raise UnreadableFile, naming the format, for one that is known and not read."""
    names = [name for mark, name in _BINARY.items() if head.startswith(mark)]
    names += ["a tar archive"] * (head[_TAR_MARK] == b"ustar" and b"\0" in head)
    text = _text(head)
    names += [name for pattern, name in _TEXT.items() if re.match(pattern, text, re.IGNORECASE)]
    if names:
        advice = "; unpack it first" if names[0].endswith("archive") else ""
        raise UnreadableFile(f"is {names[0]}. Replay reads only PHH and ACPC logs{advice}")


def _text(head: bytes) -> str:
    return _COMMENTS.sub("", head.decode(encoding_of(head), "replace").replace("\r", "\n"), count=1)
