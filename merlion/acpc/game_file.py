"""This module reads the lines of an ACPC game file. `gamedef.py` makes a game of them."""

import re
from difflib import get_close_matches

from merlion.protocol.amounts import parse_amount
from merlion.protocol.plain_text import quoted

MAX_NUMBER = 2**31 - 1  # What ACPC programs can hold.

_NAMES = (
    *("limit", "nolimit", "numPlayers", "numRounds", "stack", "blind", "raiseSize", "firstPlayer"),
    *("maxRaises", "numSuits", "numRanks", "numHoleCards", "numBoardCards"),
)
_KEYS = {name.lower(): name for name in _NAMES}
_COMMENT = re.compile(r"#|//|(^|\s);")
_WORD = re.compile(r"[a-z][a-z_-]*|[^\s=]+")
_LIKENESS_OF_A_TYPO = 0.7


class BadGameFile(ValueError):
    """This is raised for a game file that cannot be used.

    The message gives the line and the cause, without the file's name.
    """


class GameFile:
    """These are a game file's keys, each with its line. Any call may raise BadGameFile.

    The ACPC dealer skips whatever it does not know. So does this, unless it is a misspelt key.
    """

    def __init__(self, text: str) -> None:
        self.is_limit = True
        self.skipped_lines: list[int] = []
        self._lines: dict[str, tuple[int, list[str]]] = {}
        for number, line in enumerate(text.split("\n"), start=1):
            match _WORD.findall(_COMMENT.split(line, maxsplit=1)[0].lower()):
                case [] | ["gamedef", *_]:
                    pass
                case ["end", "gamedef", *_]:
                    break
                case ["limit" | "nolimit" as betting, *_]:
                    self.is_limit = betting == "limit"
                case [key, *words] if key in _KEYS:
                    self._lines[_KEYS[key]] = number, words
                case [key, *words]:
                    _refuse_if_misspelt(number, key, words)
                    self.skipped_lines.append(number)

    def __contains__(self, key: str) -> bool:
        return key in self._lines

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        return self.numbers(key, 1, least, most, None if key in self else default)[0]

    def numbers(
        self,
        key: str,
        count: int,
        least: int = 0,
        most: int = MAX_NUMBER,
        default: int | None = None,
    ) -> tuple[int, ...]:
        """Return a key's first `count` numbers. A `default` stands for each that is left out."""
        words = self._lines[key][1][:count] if key in self else []
        numbers = [self._parsed(key, word, least, most) for word in words]
        if len(numbers) == count:
            return tuple(numbers)
        if any("," in word.rstrip(",") for word in words):
            raise self.error(key, f"needs {count} numbers, with spaces between them")
        if key not in self and default is None:
            raise self.error(key, "is missing")
        if default is None or (key in self and not words):
            raise self.error(key, f"needs {count} number{'s' * (count > 1)}, not {len(numbers)}")
        return (*numbers, *[default] * (count - len(numbers)))

    def error(self, key: str, problem: str) -> BadGameFile:
        line = f"line {self._lines[key][0]}: " if key in self else ""
        return BadGameFile(f"{line}{key} {problem}")

    def _parsed(self, key: str, word: str, least: int, most: int) -> int:
        try:
            number = parse_amount(word.rstrip(",;"))
        except ValueError as error:
            hint = "whole numbers, with spaces between them"
            raise self.error(key, f"takes {hint}, not {quoted(word)}") from error
        if not least <= number <= most:
            raise self.error(key, f"must be from {least} to {most:,}, not {number:,}")
        return number


def _refuse_if_misspelt(line: int, key: str, words: list[str]) -> None:
    # The second form finds a key that is written as two words, such as "no limit".
    for written in (key, "".join([key, *words[:1]])):
        for near in get_close_matches(written[:40], _KEYS, 1, _LIKENESS_OF_A_TYPO):
            hint = f"Did you mean '{_KEYS[near]}'?"
            raise BadGameFile(f"line {line}: {quoted(key)} is not a known key. {hint}")
