"""This module runs a bot's program, and kills it together with whatever it has started."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from threading import Thread
from typing import IO

from merlion.protocol.plain_text import printable

_TAIL_BYTES = 4000
_TAIL_LINES = 40  # enough for a traceback, and what the bot printed before it


class Process:
    """This is a running program.

    Making one raises OSError if it cannot start. With `is_verbose`, its output is shown.
    """

    def __init__(self, command: Sequence[str], *, is_verbose: bool) -> None:
        self._tail = b""
        self._is_verbose = is_verbose
        self._is_killed = False
        self._exit_status: int | None = None
        # In a group of its own, which can be killed whole, and which Ctrl-C does not reach.
        self._child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=sys.__stderr__ if is_verbose else subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )
        self._reader = Thread(target=self._read, args=[self._child.stderr], daemon=True)
        self._reader.start()

    @property
    def has_exited(self) -> bool:
        return self._child.poll() is not None

    @property
    def diagnostics(self) -> list[str]:
        """These lines give its exit status, if it ended by itself, and the tail of its stderr."""
        status, lines = self._exit_status, []
        if status is not None:
            how = f"exited with status {status}" if status >= 0 else f"died of signal {-status}"
            lines.append(f"It {how}.")
        tail = self._tail.decode(errors="replace").rstrip().splitlines()[-_TAIL_LINES:]
        lines.append("The end of its stderr:" if tail else "It wrote nothing to stderr.")
        return lines + [f"  {printable(line)}" for line in tail]

    def kill(self) -> None:
        if self._is_killed:
            return
        self._is_killed, self._exit_status = True, self._child.poll()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        self._child.wait()
        self._reader.join(1)

    def _read(self, stderr: IO[bytes]) -> None:
        with stderr:
            while data := stderr.read(1 << 16):
                self._tail = (self._tail + data)[-_TAIL_BYTES:]
                if self._is_verbose:
                    sys.stderr.write(data.decode(errors="replace"))
