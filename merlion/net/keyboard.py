"""This adapter lets the operator play from the terminal that started the server."""

import locale
import os
import sys
from contextlib import suppress
from typing import Any

from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure

from merlion.lobby.limits.addresses import KEYBOARD
from merlion.lobby.lobby import Lobby
from merlion.net.line_editor import LineEditor
from merlion.net.lines import LineAdapter
from merlion.protocol.replies import Message
from merlion.protocol.text.screen import Screen

if sys.platform != "win32":
    import termios

_STDIN = 0
_LOCAL_MODES = 3


def is_keyboard_available() -> bool:
    if sys.platform == "win32" or not os.isatty(_STDIN):
        return False
    try:
        # A background job that read its terminal would be stopped.
        return os.tcgetpgrp(_STDIN) == os.getpgrp()
    except OSError:
        return True


def attach_keyboard(lobby: Lobby, reactor: Any) -> "KeyboardAdapter":
    # Imported late, because on Windows it needs a package that nothing else does.
    from twisted.internet import stdio

    def reopen(mode: int) -> int:
        # Twisted makes its descriptors non-blocking, which must not reach the shell's own.
        try:
            return os.open(os.ttyname(_STDIN), mode | os.O_NOCTTY)
        except PermissionError:
            return os.open("/dev/tty", mode)

    adapter = KeyboardAdapter(lobby)
    posix_stdio: Any = stdio.StandardIO
    posix_stdio(adapter, reopen(os.O_RDONLY), reopen(os.O_WRONLY), reactor)
    return adapter


def _wants_plain_text() -> bool:
    is_unicode = locale.getpreferredencoding().lower() == "utf-8"
    return not is_unicode or bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM") == "dumb"


class KeyboardAdapter(LineAdapter):
    """Connects the terminal to the lobby, and starts a new session whenever one ends."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._line_editor = LineEditor(self._show, self._hide_input)
        self._screen = Screen(is_plain=_wants_plain_text())
        self._is_attached = True

    def connectionMade(self) -> None:
        self._begin_session()

    def write(self, message: Message, channel: str) -> None:
        self._show(self._screen.show(message, channel))

    def lineReceived(self, line: bytes) -> None:
        self.handle(self._line_editor.typed(line))

    def disconnect(self) -> None:
        self._show(b"The room stays open. Ctrl-C stops it.\n")
        self._begin_session()

    def detach(self) -> None:
        if self._line_editor.is_hiding:
            self._hide_input(False)
        self._is_attached = False

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.detach()
        self.end_input()

    def _begin_session(self) -> None:
        if self._is_attached:
            self.enter(self._lobby, KEYBOARD)

    def _show(self, text: bytes) -> None:
        if self._is_attached:
            self.transport.write(text)

    def _hide_input(self, is_hidden: bool) -> None:
        with suppress(termios.error):  # The terminal may be gone.
            modes = termios.tcgetattr(_STDIN)
            modes[_LOCAL_MODES] &= ~termios.ECHO
            if not is_hidden:
                modes[_LOCAL_MODES] |= termios.ECHO
            termios.tcsetattr(_STDIN, termios.TCSANOW, modes)
