"""This module connects to a server, and speaks JSON lines."""

import socket
import time
from contextlib import suppress
from selectors import EVENT_READ, DefaultSelector
from threading import Lock

import msgspec

from merlion.protocol.tracker import Payload

_SOCKET_SECONDS = 15
_IDLE_SECONDS_BEFORE_PING = 15
_PING: Payload = {"cmd": "ping"}


class ClientError(Exception):
    """This is raised when the bot cannot play, or cannot go on. The message says why."""


class _Envelope(msgspec.Struct):
    """This is one line from the server: a channel and a payload."""

    merlion: tuple[str, Payload]


_decode = msgspec.json.Decoder(_Envelope).decode_lines
_encode = msgspec.json.Encoder().encode_lines


class RoomConnection:
    """This is a socket to a server.

    One thread reads, and any may send. Making one raises OSError if nothing answers.
    """

    def __init__(self, host: str, port: int) -> None:
        self._socket = socket.create_connection((host, port), _SOCKET_SECONDS)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._selector = DefaultSelector()
        self._selector.register(self._socket, EVENT_READ)
        self._sending = Lock()
        self._unfinished_line = b""
        self._received_at = time.monotonic()
        self._has_pinged = False

    def send(self, *commands: Payload) -> None:
        """Write commands. A failure is left for the reader to find."""
        try:
            with self._sending:
                self._socket.sendall(_encode(commands))
        except OSError:
            self.interrupt()

    def read(self, seconds: float) -> list[tuple[str, Payload]]:
        """Return the messages that come within `seconds`.

        Raises OSError once the connection is dead.
        """
        if not self._selector.select(seconds):
            self._check_keepalive()
            return []
        data = self._socket.recv(1 << 16)
        if not data:
            raise ConnectionError("the other end closed it")
        self._received_at, self._has_pinged = time.monotonic(), False
        lines, _, self._unfinished_line = (self._unfinished_line + data).rpartition(b"\n")
        try:
            return [envelope.merlion for envelope in _decode(lines)]
        except msgspec.DecodeError as error:
            raise ClientError("That is not a Merlion room's port for bots.") from error

    def interrupt(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._selector.close()
        with self._sending:
            self._socket.close()

    def _check_keepalive(self) -> None:
        quiet = time.monotonic() - self._received_at
        if quiet > _IDLE_SECONDS_BEFORE_PING + _SOCKET_SECONDS and self._has_pinged:
            raise TimeoutError("the other end has gone quiet")
        if quiet > _IDLE_SECONDS_BEFORE_PING and not self._has_pinged:
            # Counted from now, since a decision that held the interpreter may have delayed us.
            self._received_at = time.monotonic() - _IDLE_SECONDS_BEFORE_PING
            self._has_pinged = True
            self.send(_PING)
