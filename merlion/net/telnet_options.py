"""Telnet's options are negotiated here, without ever waiting for an answer.

A client sends each key once it agrees to SGA, and stops showing them once it agrees to ECHO. ECHO
is offered second, or a client that keeps to whole lines would be left typing blind.
"""

from collections import Counter
from collections.abc import Callable
from enum import Enum, auto

from twisted.conch.telnet import DO, DONT, ECHO, IAC, NAWS, SGA, WILL, WONT


class _State(Enum):
    """This is how far one of our options has got."""

    OFF = auto()
    OFFERED = auto()
    ON = auto()
    REFUSED = auto()


class TelnetOptions:
    """Offers ECHO and SGA, asks for the window's size, and refuses all else."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send
        self._states = {ECHO: _State.OFF, SGA: _State.OFF}
        # Each offer that we withdraw ends in a DONT. To answer those would start an endless loop.
        self._refusals_due: Counter[bytes] = Counter()
        self._is_hiding = False
        self._is_editing_for_password = False
        self._may_edit = True
        self._has_asked_for_size = False

    @property
    def is_echo_off(self) -> bool:
        return self._states[ECHO] is _State.ON

    @property
    def is_editing(self) -> bool:
        return self.is_echo_off and self._states[SGA] is _State.ON

    def hide_input(self) -> None:
        self._is_hiding = True
        self._is_editing_for_password = self._states[SGA] is _State.OFF
        self._update_echo()

    def show_input(self, *, is_person: bool) -> None:
        """End a password prompt. Any editing that began there goes on only for a person."""
        self._is_hiding = False
        if self._is_editing_for_password and not is_person:
            self._want(SGA, False)
        self._update_echo()

    def offer_editing(self) -> None:
        """Offer to take each key, unless that has been offered already, or turned off."""
        if self._may_edit:
            self._want(SGA, True)
            self._ask_for_size()

    def request_editing(self, is_wanted: bool) -> None:
        self._may_edit = is_wanted
        if not (is_wanted and self._states[SGA] in (_State.OFFERED, _State.ON)):
            self._want(SGA, False)
            self._update_echo()
        self.offer_editing()

    def receive(self, verb: bytes, option: bytes) -> None:
        if verb in (DO, DONT) and self._refusals_due[option]:
            self._refusals_due[option] -= verb == DONT
            return
        if verb == DO:
            self._receive_do(option)
        elif verb == DONT and self._states.get(option, _State.OFF) is not _State.OFF:
            if self._states[option] is _State.ON:
                self._send(IAC + WONT + option)
            self._states[option] = _State.REFUSED
        elif verb == WILL and option == NAWS and self._has_asked_for_size:
            return  # An answer, which shows no wish to edit.
        elif verb == WILL and option == NAWS:
            self._ask_for_size()
        elif verb == WILL:
            self._send(IAC + DONT + option)
        self._update_echo()
        # Only a telnet client negotiates. ECHO may be a late answer to a password prompt.
        if verb in (DO, WILL) and option != ECHO:
            self.offer_editing()

    def _receive_do(self, option: bytes) -> None:
        state = self._states.get(option)
        if state in (_State.OFFERED, _State.ON):
            self._states[option] = _State.ON
        elif self._may_edit if option == SGA else state is _State.REFUSED:
            self._send(IAC + WILL + option)
            self._states[option] = _State.ON
        else:
            self._send(IAC + WONT + option)

    def _update_echo(self) -> None:
        self._want(ECHO, self._is_hiding or self._states[SGA] is _State.ON)

    def _want(self, option: bytes, is_wanted: bool) -> None:
        if is_wanted == (self._states[option] is _State.OFF):
            self._send(IAC + (WILL if is_wanted else WONT) + option)
            self._refusals_due[option] += self._states[option] in (_State.OFFERED, _State.ON)
            self._states[option] = _State.OFFERED if is_wanted else _State.OFF

    def _ask_for_size(self) -> None:
        if not self._has_asked_for_size:
            self._has_asked_for_size = True
            self._send(IAC + DO + NAWS)
