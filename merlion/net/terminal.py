"""What telnet and the keyboard share: rubbed-out characters and unseen passwords."""

from collections.abc import Callable

from merlion.protocol.parsing import lacks_password

_BACKSPACES = "\b\x7f"


class Typist:
    """Turns typed lines into commands, asking for a password where one was left off."""

    def __init__(self, show: Callable[[bytes], None], hide_input: Callable[[bool], None]) -> None:
        self._show = show
        self._hide_input = hide_input
        self._awaiting_password: bytes | None = None

    @property
    def is_hiding(self) -> bool:
        return self._awaiting_password is not None

    def typed(self, line: bytes) -> bytes:
        """The command that the line completes, which is blank if there is none yet."""
        line = _rub_out(line)
        if self._awaiting_password is not None:
            command, self._awaiting_password = self._awaiting_password, None
            self._hide_input(False)
            self._show(b"\n")
            return command + b" " + line
        if lacks_password(line):
            self._awaiting_password = line
            self._hide_input(True)
            self._show(b"Password: ")
            return b""
        return line


def _rub_out(line: bytes) -> bytes:
    """Clients that send each key as it is pressed leave the editing to the server."""
    kept: list[str] = []
    for character in line.decode("utf-8", "surrogateescape"):
        if character not in _BACKSPACES:
            kept.append(character)
        elif kept:
            kept.pop()
    return "".join(kept).encode("utf-8", "surrogateescape")
