"""The lines that Up and Down bring back are kept here, for as long as a session lasts."""

from difflib import get_close_matches

from merlion.protocol.catalogue import BY_WORD

MAX_LINES = 100
MAX_CHARACTERS = 8192

_SECRET_ARGUMENTS = {"password", "new", "token", "invitation"}
_SECRET_COMMANDS = [w for w, entry in BY_WORD.items() if _SECRET_ARGUMENTS & entry.arguments.keys()]
_MAX_MISSPELT_LENGTH = 16


class History:
    """Keeps the latest lines that can hold no secret, and a place among them."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._place = 0
        self._draft = ""  # what was being typed before the first Up

    def add(self, line: str) -> None:
        """Keep the line if it is fit to keep, and go back to the newest end."""
        lines = self._lines
        if line.strip() and lines[-1:] != [line] and not _may_hold_a_secret(line):
            lines.append(line)
            while len(lines) > MAX_LINES or sum(map(len, lines)) > MAX_CHARACTERS:
                del lines[0]
        self._place, self._draft = len(lines), ""

    def move(self, step: int, current: str) -> str:
        """Return the line that is `step` newer than the current one, or that one at either end."""
        place = self._place + step
        if not 0 <= place <= len(self._lines):
            return current
        if self._place == len(self._lines):
            self._draft = current
        self._place = place
        return self._lines[place] if place < len(self._lines) else self._draft


def _may_hold_a_secret(line: str) -> bool:
    """Return False only for a command that takes no secret, or a misspelling of one.

    Anything else may be `logn Ann PASSWORD`, a password typed at the wrong moment, or JSON.
    """
    word = line.split()[0].lower()
    if word in BY_WORD:
        return word in _SECRET_COMMANDS
    if not word.isalpha() or len(word) > _MAX_MISSPELT_LENGTH:
        return True
    return bool(get_close_matches(word, _SECRET_COMMANDS)) or not get_close_matches(word, BY_WORD)
