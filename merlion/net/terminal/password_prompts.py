"""A command that was typed without its password is completed here, by asking for it."""

import json

from merlion.protocol.parsing import lacks_password

_PASSWORD, _OLD, _NEW, _AGAIN = "Password: ", "Old password: ", "New password: ", "Password again: "


class PasswordPrompts:
    """Asks one command's questions in turn."""

    def __init__(self, command: bytes, prompts: list[str], *, sets_password: bool) -> None:
        self._command = command
        self._prompts = prompts
        self._sets_password = sets_password
        self._answers: list[bytes] = []
        self._is_repeating = False

    @classmethod
    def for_line(cls, line: bytes) -> "PasswordPrompts | None":
        """Return the prompts that the line needs, if it needs any."""
        if line.strip().lower() == b"password":
            return cls(line, [_OLD, _NEW], sets_password=True)
        if lacks_password(line):
            return cls(line, [_PASSWORD], sets_password=b"register" in line.lower().split()[0])
        return None

    @property
    def prompt(self) -> str:
        return _AGAIN if self._is_repeating else self._prompts[len(self._answers)]

    @property
    def is_complete(self) -> bool:
        return len(self._answers) == len(self._prompts) and not self._is_repeating

    def answer(self, line: bytes, *, may_have_a_typo: bool) -> bool:
        """Take an answer. Return False if it fails to repeat a new password, which starts over."""
        if self._is_repeating:
            self._is_repeating = False
            if line != self._answers[-1]:
                self._answers.pop()
                return False
        else:
            self._answers.append(line)
            self._is_repeating = self.is_complete and self._sets_password and may_have_a_typo
        return True

    def command(self) -> bytes:
        if len(self._answers) == 1:
            return self._command + b" " + self._answers[0]
        # As JSON, since either may hold spaces.
        old, new = (answer.decode(errors="replace") for answer in self._answers)
        return json.dumps({"cmd": "password", "old": old, "new": new}).encode()
