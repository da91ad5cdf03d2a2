"""The modes of the server's own terminal are changed here, and put back as they were."""

import os
import sys
from contextlib import suppress
from typing import Any

if sys.platform != "win32":
    import termios

STDIN = 0

_LOCAL_MODES, _CONTROL_CHARACTERS = 3, 6


def is_in_foreground() -> bool:
    try:
        return os.tcgetpgrp(STDIN) == os.getpgrp()
    except OSError:  # It is not our controlling terminal, and so has no job control.
        return True


class TtyModes:
    """Switches between the terminal's own line editing and single keys that it does not show."""

    def __init__(self) -> None:
        self._original: list[Any] = termios.tcgetattr(STDIN)

    def read_keys(self) -> None:
        """Take each key. Ctrl-C and Ctrl-Z still send their signals."""
        modes = list(self._original)
        modes[_LOCAL_MODES] &= ~(termios.ECHO | termios.ICANON)
        characters = modes[_CONTROL_CHARACTERS] = list(modes[_CONTROL_CHARACTERS])
        characters[termios.VMIN], characters[termios.VTIME] = 1, 0
        _set(modes)

    def restore(self) -> None:
        _set(self._original)


def _set(modes: list[Any]) -> None:
    if is_in_foreground():  # Otherwise the modes are the shell's.
        with suppress(termios.error):  # The terminal may be gone.
            termios.tcsetattr(STDIN, termios.TCSANOW, modes)
