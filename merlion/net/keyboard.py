"""This adapter lets the operator play from the terminal that started the server."""

import atexit
import locale
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure

from merlion.lobby.limits.addresses import KEYBOARD
from merlion.lobby.lobby import Lobby
from merlion.net.lines import TerminalAdapter
from merlion.net.terminal.line_editor import LineEditor
from merlion.net.tty_modes import STDIN, TtyModes, is_in_foreground
from merlion.protocol.replies import Message
from merlion.protocol.text.screen import Screen


def is_keyboard_available() -> bool:
    # A background job that read its terminal would be stopped.
    return sys.platform != "win32" and os.isatty(STDIN) and is_in_foreground()


def attach_keyboard(lobby: Lobby, reactor: Any) -> "KeyboardAdapter":
    # Imported late, because on Windows it needs a package that nothing else does.
    from twisted.internet import stdio

    def reopen(mode: int) -> int:
        # Twisted makes its descriptors non-blocking, which must not reach the shell's own.
        try:
            return os.open(os.ttyname(STDIN), mode | os.O_NOCTTY)
        except PermissionError:
            return os.open("/dev/tty", mode)

    adapter = KeyboardAdapter(lobby)
    posix_stdio: Any = stdio.StandardIO
    posix_stdio(adapter, reopen(os.O_RDONLY), reopen(os.O_WRONLY), reactor)
    atexit.register(adapter.detach)
    handlers: dict[int, Callable[[], None]] = {
        signal.SIGWINCH: adapter.measure_window,
        signal.SIGTSTP: adapter.suspend,
        signal.SIGCONT: adapter.take_terminal,
    }
    for number in handlers:
        signal.signal(number, lambda number, _: reactor.callFromThread(handlers[number]))
    return adapter


def _wants_plain_text() -> bool:
    is_unicode = locale.getpreferredencoding().lower() == "utf-8"
    return not is_unicode or bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM") == "dumb"


class KeyboardAdapter(TerminalAdapter):
    """Connects the terminal to the lobby, and starts a new session whenever one ends."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self.editor = LineEditor(self)
        self._screen = Screen(is_plain=_wants_plain_text())
        self._modes = TtyModes()
        self._wants_editing = os.environ.get("TERM") != "dumb"
        self._is_attached = True

    def connectionMade(self) -> None:
        self.take_terminal()
        self._begin_session()

    def write(self, message: Message, channel: str) -> None:
        self.editor.show(self._screen.show(message, channel))

    def disconnect(self) -> None:
        self.editor.forget_history()
        self.editor.show(b"The room stays open. Ctrl-C stops it.\n")
        self._begin_session()

    def detach(self) -> None:
        if self._is_attached:
            self.editor.set_editing(False)
            self._modes.restore()
            self._is_attached = False

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.detach()
        self.end_input()

    def take_terminal(self) -> None:
        """Set the terminal's modes and draw the prompt, at the start or after a suspension."""
        if self._is_attached and is_in_foreground():
            self.hide_input(self.editor.is_hiding)
            self.measure_window()
            self.editor.set_editing(self._wants_editing)

    def measure_window(self) -> None:
        with suppress(OSError):  # The terminal may be gone.
            self.editor.resize(os.get_terminal_size(STDIN).columns)

    def suspend(self) -> None:
        """Stop the process as Ctrl-Z asks, but first give the shell its terminal back."""
        if self._is_attached:
            self.editor.set_editing(False)
            self._modes.restore()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self.take_terminal()  # With no shell to continue it, the process was never stopped.
        if self.editor.is_hiding:
            self.editor.show(b"\n")  # which draws the password's prompt again

    @property
    def is_echo_off(self) -> bool:
        return self._wants_editing or self.editor.is_hiding

    def send(self, text: bytes) -> None:
        if self._is_attached:
            self.transport.write(text)

    def hide_input(self, is_hidden: bool) -> None:
        if self._is_attached and (is_hidden or self._wants_editing):
            self._modes.read_keys()
        elif self._is_attached:
            self._modes.restore()

    def request_editing(self, is_wanted: bool) -> None:
        self._wants_editing = is_wanted
        self.take_terminal()

    def spend_keys(self, count: int) -> bool:
        """Set no limit on the operator."""
        return self._is_attached

    def hang_up(self) -> None:
        self.editor.show(b"The keyboard is closed. The room stays open until Ctrl-C.\n")
        self.detach()
        self.transport.loseConnection()

    def _begin_session(self) -> None:
        if self._is_attached:
            self.enter(self._lobby, KEYBOARD)
