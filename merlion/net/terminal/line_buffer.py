"""The line that is being typed is held and edited here."""

from rich.cells import get_character_cell_size

from merlion.net.terminal.keys import Key

_ZERO_WIDTH_JOINER = "\u200d"
_MAX_CODE_POINTS_IN_A_CHARACTER = 12


class LineBuffer:
    """Holds text and a cursor. A letter with its accents counts as one character."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.cursor = len(text)

    def insert(self, text: str) -> None:
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def press(self, key: Key) -> None:
        """Move or erase as the key says. Any other key does nothing."""
        if motion := _MOVES.get(key):
            self.cursor = motion(self)
        elif motion := _ERASURES.get(key):
            start, end = sorted((self.cursor, motion(self)))
            self.text, self.cursor = self.text[:start] + self.text[end:], start

    def start(self) -> int:
        return 0

    def end(self) -> int:
        return len(self.text)

    def previous_character(self) -> int:
        return self._next_boundary(-1)

    def next_character(self) -> int:
        return self._next_boundary(1)

    def previous_word(self) -> int:
        return self.text[: self.cursor].rstrip(" ").rfind(" ") + 1

    def next_word(self) -> int:
        rest = self.text[self.cursor :].lstrip(" ")
        return len(self.text) - len(rest) + len(rest.partition(" ")[0])

    def _next_boundary(self, step: int) -> int:
        text, index = self.text, self.cursor
        for _ in range(_MAX_CODE_POINTS_IN_A_CHARACTER):
            index += step
            if not 0 < index < len(text) or not _is_joined(text[index - 1], text[index]):
                break
        return min(max(index, 0), len(text))


def _is_joined(first: str, second: str) -> bool:
    return first == _ZERO_WIDTH_JOINER or (second != "\t" and not get_character_cell_size(second))


_MOVES = {
    Key.LEFT: LineBuffer.previous_character,
    Key.RIGHT: LineBuffer.next_character,
    Key.WORD_LEFT: LineBuffer.previous_word,
    Key.WORD_RIGHT: LineBuffer.next_word,
    Key.HOME: LineBuffer.start,
    Key.END: LineBuffer.end,
}
_ERASURES = {
    Key.BACKSPACE: LineBuffer.previous_character,
    Key.DELETE: LineBuffer.next_character,
    Key.CTRL_D: LineBuffer.next_character,
    Key.ERASE_WORD: LineBuffer.previous_word,
    Key.ERASE_TO_START: LineBuffer.start,
    Key.ERASE_TO_END: LineBuffer.end,
}
