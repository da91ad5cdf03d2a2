"""The bytes that a terminal sends become text and keys here.

The libraries' parsers do not suit input from strangers. Conch's reads only ASCII, and that of
prompt_toolkit passes an unknown sequence on as text, and caches each one without limit.
"""

import codecs
import re
from collections.abc import Iterator
from enum import Enum, auto


class Key(Enum):
    """A key is anything typed that is not text."""

    ENTER = auto()
    BACKSPACE = auto()
    DELETE = auto()
    ERASE_WORD = auto()
    ERASE_TO_START = auto()
    ERASE_TO_END = auto()
    LEFT = auto()
    RIGHT = auto()
    WORD_LEFT = auto()
    WORD_RIGHT = auto()
    HOME = auto()
    END = auto()
    UP = auto()
    DOWN = auto()
    CTRL_C = auto()
    CTRL_D = auto()
    UNKNOWN = auto()


_SEQUENCES = {
    Key.ENTER: ("\r", "\n"),
    Key.BACKSPACE: ("\b", "\x7f"),
    Key.DELETE: ("\x1b[3~",),
    Key.ERASE_WORD: ("\x17", "\x1b\x7f"),
    Key.ERASE_TO_START: ("\x15",),
    Key.ERASE_TO_END: ("\x0b",),
    Key.LEFT: ("\x02", "\x1b[D", "\x1bOD"),
    Key.RIGHT: ("\x06", "\x1b[C", "\x1bOC"),
    Key.WORD_LEFT: ("\x1bb", "\x1b[1;5D", "\x1b[1;3D"),
    Key.WORD_RIGHT: ("\x1bf", "\x1b[1;5C", "\x1b[1;3C"),
    Key.HOME: ("\x01", "\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~"),
    Key.END: ("\x05", "\x1b[F", "\x1bOF", "\x1b[4~", "\x1b[8~"),
    Key.UP: ("\x10", "\x1b[A", "\x1bOA"),
    Key.DOWN: ("\x0e", "\x1b[B", "\x1bOB"),
    Key.CTRL_C: ("\x03",),
    Key.CTRL_D: ("\x04",),
}
_KEYS = {sequence: key for key, sequences in _SEQUENCES.items() for sequence in sequences}

# No control code can be part of a sequence, so one that is cut short never swallows Enter.
_TOKEN = re.compile(
    r"""
      (?P<text> [^\x00-\x08\x0a-\x1f\x7f]+ )
    | (?P<unfinished> \x1b (?: (?: \[\[? | O ) [0-?]{0,32} )? \Z )
    | \x1b (?: \[\[? | O ) [0-?]{0,32} [ -~]?
    | \x1b [ -\x7f]  # a key with Alt
    | .
    """,
    re.VERBOSE | re.DOTALL,
)


class KeyDecoder:
    """Splits a stream into keys and runs of text, wherever its packets happen to end.

    Bytes that are not UTF-8 are kept as surrogates, so that the parser can name the fault.
    """

    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._unfinished = ""
        self._follows_return = False

    def decode(self, data: bytes) -> Iterator[Key | str]:
        text = self._utf8.decode(data)
        unfinished, self._unfinished = self._unfinished, ""
        # Escape that came alone, and began no sequence, was a key in itself.
        if unfinished != "\x1b" or text.startswith(("[", "O")):
            text = unfinished + text
        for match in _TOKEN.finditer(text):
            token = match[0]
            follows_return, self._follows_return = self._follows_return, token == "\r"
            if match.lastgroup == "text":
                yield token
            elif match.lastgroup == "unfinished":
                self._unfinished = token
            elif not (follows_return and token in "\n\0"):
                yield _KEYS.get(token, Key.UNKNOWN)
