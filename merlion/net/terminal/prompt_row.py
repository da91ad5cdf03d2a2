"""The prompt and the line that is being typed are drawn here, on the terminal's last row.

Only carriage returns and spaces are used, so this suits `display plain` and any terminal. The
cursor is placed by writing the text before it again, which is right even where the terminal
disagrees with us about a character's width.
"""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

from rich.cells import get_character_cell_size

from merlion.net.terminal.line_buffer import LineBuffer
from merlion.protocol.plain_text import printable

_DEFAULT_COLUMNS, _MIN_COLUMNS, _MAX_COLUMNS = 80, 20, 200
_CODE_POINTS_PER_COLUMN = 2  # bounds the work of drawing a line of accents
# A tab is drawn as a space, and the emoji selector may widen the character before it.
_ONE_CELL = "\t\ufe0f"


class PromptRow:
    """Knows what the row shows, and returns the text that changes it. A long line scrolls."""

    def __init__(self) -> None:
        self._columns = _DEFAULT_COLUMNS
        self._scrolled = 0  # code points that are off the left edge
        self._before = self._after = ""  # what is drawn on each side of the cursor
        self._cells = 0

    def resize(self, columns: int) -> None:
        """Set the window's width, where 0 means that it is not known."""
        self._columns = min(max(columns or _DEFAULT_COLUMNS, _MIN_COLUMNS), _MAX_COLUMNS)

    def draw(self, prompt: str, line: LineBuffer) -> str:
        # Some terminals wrap on reaching their last column.
        before, after = self._visible(line, self._columns - 1 - len(prompt))
        return self._change_to(prompt + _echo(before), _echo(after))

    def erase(self) -> str:
        return self._change_to("", "")

    def above(self, text: str) -> str:
        """Put whole lines in the row's place, and the row as it was below them."""
        before, after = self._before, self._after
        return self.erase() + text + self._change_to(before, after)

    def finish(self, prompt: str, text: str) -> str:
        """Show all of an entered line, however long, and move below it."""
        change = self._change_to(prompt + _echo(text), "")
        self.forget()
        return change + "\n"

    def forget(self) -> None:
        """Take the cursor to be on a new, empty row."""
        self._before, self._after, self._cells, self._scrolled = "", "", 0, 0

    def _visible(self, line: LineBuffer, room: int) -> tuple[str, str]:
        text, cursor, start = line.text, line.cursor, self._scrolled
        if _fitting(text, room) == len(text):
            self._scrolled = 0
            return text[:cursor], text[cursor:]
        room -= len("<>")
        end = start + _fitting(text[start:], room)
        if not start < cursor <= end:
            start = self._scrolled = cursor - _fitting(text[:cursor][::-1], room // 2)
            end = start + _fitting(text[start:], room)
        return "<" * (start > 0) + text[start:cursor], text[cursor:end] + ">" * (end < len(text))

    def _change_to(self, before: str, after: str) -> str:
        row = before + after
        has_nothing_to_erase = row == self._before + self._after or not (after or self._after)
        if self._before and before.startswith(self._before) and has_nothing_to_erase:
            change = before.removeprefix(self._before)
        else:
            # A terminal may draw an emoji narrower than we count it, so blank the row first.
            blank = "\r" + " " * min(self._cells, self._columns - 1) if self._cells else ""
            change = f"{blank}\r{row}" if blank or row else ""
            change += f"\r{before}" if after else ""
        self._before, self._after, self._cells = before, after, sum(map(_cells, row))
        return change


def _echo(text: str) -> str:
    return printable(text.replace("\t", " "))


def _fitting(text: str, room: int) -> int:
    """Return how many of the text's first code points fit in `room` cells."""
    return bisect_right(list(accumulate(map(_cells, text[: room * _CODE_POINTS_PER_COLUMN]))), room)


@lru_cache(maxsize=4096)
def _cells(character: str) -> int:
    is_invalid = "\ud800" <= character <= "\udfff"  # and so is drawn as a question mark
    return 1 if is_invalid or character in _ONE_CELL else get_character_cell_size(character)
