"""What a person types becomes commands here, and what the room says is kept clear of it."""

from collections.abc import Iterator
from typing import Protocol

from merlion.net.terminal.history import History
from merlion.net.terminal.keys import Key, KeyDecoder
from merlion.net.terminal.line_buffer import LineBuffer
from merlion.net.terminal.password_prompts import PasswordPrompts
from merlion.net.terminal.prompt_row import PromptRow
from merlion.protocol.parsing import MAX_LINE_BYTES

PROMPT = "Command: "

# These make sense to someone who cannot see a cursor.
_ERASING_KEYS = (Key.BACKSPACE, Key.ERASE_WORD, Key.ERASE_TO_START)
_ARROW_KEYS = (Key.UP, Key.DOWN, Key.LEFT, Key.RIGHT)
_BYTES_DRAWN_PER_KEY = 200


class Terminal(Protocol):
    """A terminal is an adapter, as its line editor sees it."""

    @property
    def is_echo_off(self) -> bool:
        """This is whether the terminal is known to leave all echoing to us."""

    def send(self, text: bytes) -> None: ...

    def hide_input(self, is_hidden: bool) -> None: ...

    def request_editing(self, is_wanted: bool) -> None:
        """Ask the terminal to send each key or whole lines. `set_editing` gives its answer."""

    def spend_keys(self, count: int) -> bool:
        """Count work toward the connection's limit, and return whether it may go on."""

    def hang_up(self) -> None: ...


class LineEditor:
    """Turns keys into commands, asking for a password where one was left off.

    While `is_editing`, it draws a prompt and the line. Otherwise the terminal shows the line by
    itself, and so keys that erase are obeyed, and all others are dropped.
    """

    def __init__(self, terminal: Terminal) -> None:
        self.is_editing = False
        self.has_dropped_an_arrow = False
        self.has_seen_typing = False  # as opposed to text that came a line at a time
        self._terminal = terminal
        self._keys = KeyDecoder()
        self._line = LineBuffer()
        self._history = History()
        self._row = PromptRow()
        self._passwords: PasswordPrompts | None = None
        self._is_new_packet = False
        self._is_line_typed = False

    @property
    def is_hiding(self) -> bool:
        return self._passwords is not None

    def set_editing(self, is_editing: bool) -> None:
        if is_editing != self.is_editing:
            self.is_editing = is_editing
            change = self._row.draw(*self._prompt_and_line) if is_editing else self._row.erase()
            # A password's prompt stays as it is, since a script would answer a second one.
            if not self._passwords:
                self._draw(change)

    def resize(self, columns: int) -> None:
        self._row.resize(columns)
        self._redraw()

    def show(self, text: bytes) -> None:
        """Show whole lines from the room, above whatever is being typed."""
        if text and self.is_editing:
            text = self._row.above(text.decode()).encode(errors="replace")
        self._terminal.send(text)

    def forget_history(self) -> None:
        self._history = History()

    def commands_in(self, packet: bytes) -> Iterator[bytes]:
        """Yield each command that the packet completes. The row is drawn once, at the end."""
        self._is_new_packet = True
        for key in self._keys.decode(packet):
            # Whole lines cost no more here than on TCP, and the limits on commands cover them.
            is_free = not self.is_editing and (key is Key.ENTER or isinstance(key, str))
            if not (is_free or self._terminal.spend_keys(1)):
                return
            if isinstance(key, str):
                command = self._insert(key)
            else:
                command = self._enter() if key is Key.ENTER else self._press(key)
            if command:
                yield command
        self._redraw()

    @property
    def _prompt_and_line(self) -> tuple[str, LineBuffer]:
        return (self._passwords.prompt, LineBuffer()) if self._passwords else (PROMPT, self._line)

    def _insert(self, text: str) -> bytes:
        self._is_line_typed = bool(self._line.text) and (self._is_line_typed or self._is_new_packet)
        self.has_seen_typing |= self._is_line_typed
        self._is_new_packet = False
        # One character too many is kept, so that a line that was cut short is never run.
        self._line.insert(text[: MAX_LINE_BYTES + 1 - len(self._line.text)])
        if not self.is_editing and len(self._line.text) > MAX_LINE_BYTES:
            return self._take_line()
        return b""

    def _press(self, key: Key) -> bytes:
        if key in _ERASING_KEYS:
            self._line.press(key)
        elif not self.is_editing:
            self.has_dropped_an_arrow |= key in _ARROW_KEYS
        elif key is Key.CTRL_C and (self._line.text or self._passwords):
            prompt, shown = self._prompt_and_line
            self._draw(self._row.finish(prompt, shown.text + "^C"))
            self._line = LineBuffer()
            self._history.add("")
            self._end_passwords()
        elif key in (Key.CTRL_C, Key.CTRL_D) and not self._line.text:
            self._terminal.hang_up()
        elif key in (Key.UP, Key.DOWN) and not self._passwords:
            self._line = LineBuffer(self._history.move(-1 if key is Key.UP else 1, self._line.text))
        elif not self._passwords:
            self._line.press(key)
        return b""

    def _enter(self) -> bytes:
        prompt, shown = self._prompt_and_line
        line = self._take_line()
        if self.is_editing:
            self._draw(self._row.finish(prompt, shown.text))
        if len(line) > MAX_LINE_BYTES:
            if not self.is_editing:
                return line
            self._draw(f"Error: A line holds {MAX_LINE_BYTES:,} bytes at most.\n")
            return b""
        if self._passwords:
            return self._answer(self._passwords, line)
        if self.is_editing:
            self._history.add(shown.text)
        if (words := line.lower().split())[:1] == [b"editing"]:
            self._switch_editing(words[1:])
            return b""
        self._passwords = PasswordPrompts.for_line(line)
        if not self._passwords:
            return line
        self._terminal.hide_input(True)
        if not self.is_editing:
            self._draw(self._passwords.prompt)
        return b""

    def _switch_editing(self, arguments: list[bytes]) -> None:
        """Obey `editing on` or `editing off`, which concern the terminal and not the room."""
        if not self._terminal.spend_keys(1):
            return
        if arguments == [b"on"]:
            self._draw("Line editing is on, if your client can send each key. netcat cannot.\n")
            self._terminal.request_editing(True)
        elif arguments == [b"off"]:
            self._draw("Line editing is off.\n")
            self._terminal.request_editing(False)
        else:
            self._draw("Error: Usage: editing on|off\n")

    def _answer(self, passwords: PasswordPrompts, line: bytes) -> bytes:
        # A script sends its password in one piece, and does not expect to be asked for it again.
        was_typed = bool(line) and self._is_line_typed
        is_taken = passwords.answer(line, may_have_a_typo=was_typed and self._terminal.is_echo_off)
        text = "" if self.is_editing else "\n"
        if passwords.is_complete:
            self._end_passwords()
            self._draw(text)
            return passwords.command()
        if not is_taken:
            text += "Those differ, so type the new password twice more.\n"
        self._draw(text if self.is_editing else text + passwords.prompt)
        return b""

    def _take_line(self) -> bytes:
        text, self._line = self._line.text, LineBuffer()
        return text.encode(errors="surrogateescape")

    def _end_passwords(self) -> None:
        if self._passwords:
            self._passwords = None
            self._terminal.hide_input(False)

    def _redraw(self) -> None:
        if self.is_editing:
            self._draw(self._row.draw(*self._prompt_and_line))

    def _draw(self, text: str) -> None:
        if data := text.encode(errors="replace"):
            self._terminal.send(data)
            self._terminal.spend_keys(len(data) // _BYTES_DRAWN_PER_KEY)
