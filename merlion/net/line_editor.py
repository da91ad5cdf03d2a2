"""Telnet and the keyboard share this handling of backspaces and hidden passwords."""

import json
from collections.abc import Callable

from merlion.protocol.parsing import lacks_password

_BACKSPACES = "\b\x7f"


class LineEditor:
    """Turns typed lines into commands, asking for a password where one was left off."""

    def __init__(self, show: Callable[[bytes], None], hide_input: Callable[[bool], None]) -> None:
        self._show = show
        self._hide_input = hide_input
        self._command = b""
        self._prompts: list[bytes] = []
        self._answers: list[bytes] = []

    @property
    def is_hiding(self) -> bool:
        return bool(self._prompts)

    def typed(self, line: bytes) -> bytes:
        """Return the command that the line completes, which is blank if there is none yet."""
        line = _apply_backspaces(line)
        if self._prompts:
            self._answers.append(line)
            del self._prompts[0]
            if not self._prompts:
                self._hide_input(False)
                self._show(b"\n")
                return self._completed()
            self._show(b"\n")
        elif prompts := _prompts_for(line):
            self._command, self._prompts = line, prompts
            self._hide_input(True)
        else:
            return line
        self._show(self._prompts[0])
        return b""

    def _completed(self) -> bytes:
        answers, self._answers = self._answers, []
        if len(answers) == 1:
            return self._command + b" " + answers[0]
        # As JSON, since either may hold spaces.
        old, new = (answer.decode(errors="replace") for answer in answers)
        return json.dumps({"cmd": "password", "old": old, "new": new}).encode()


def _prompts_for(line: bytes) -> list[bytes]:
    if line.strip().lower() == b"password":
        return [b"Old password: ", b"New password: "]
    return [b"Password: "] if lacks_password(line) else []


def _apply_backspaces(line: bytes) -> bytes:
    """Remove erased characters, since clients that send each key leave editing to the server."""
    kept: list[str] = []
    for character in line.decode("utf-8", "surrogateescape"):
        if character not in _BACKSPACES:
            kept.append(character)
        elif kept:
            kept.pop()
    return "".join(kept).encode("utf-8", "surrogateescape")
