"""Passwords are hashed and checked here, with Argon2, off the reactor's thread since it is slow."""

import os
import sys
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from twisted.internet.defer import Deferred

from merlion.lobby.auth.fair_queue import FairQueue
from merlion.lobby.limits.addresses import KEYBOARD
from merlion.protocol.errors import Code, Refusal

MAX_PASSWORD_LENGTH = 256
# A hash takes 64 MiB and four threads.
HASHES_AT_ONCE = 2 if (os.cpu_count() or 1) > 8 else 1
MAX_WAITING = 500

_NICENESS = 10


def _lower_priority() -> None:
    """Make this thread, and those that it starts, give way to play. Only Linux can."""
    if sys.platform == "linux":
        with suppress(OSError):  # A sandbox may forbid it.
            os.nice(_NICENESS)


# Threads of their own, since a priority cannot be raised again.
_hashing_threads = ThreadPoolExecutor(HASHES_AT_ONCE, "hashing", _lower_priority)


class Passwords:
    """This hashes and checks passwords, a few at a time and at a low priority."""

    def __init__(
        self, hasher: PasswordHasher, offload: Callable[[Callable[[], Any]], Deferred[Any]]
    ) -> None:
        self.queue = FairQueue(HASHES_AT_ONCE, MAX_WAITING)
        self._hasher = hasher
        self._offload = offload

    async def hash(self, password: str, address: str = KEYBOARD) -> str:
        """Hash a new password in the address's turn. Operators share the keyboard's."""
        if not 1 <= len(_normalised(password)) <= MAX_PASSWORD_LENGTH:
            message = f"A password has 1 to {MAX_PASSWORD_LENGTH} characters."
            raise Refusal(Code.BAD_COMMAND, message)
        work = partial(self._hasher.hash, _normalised(password))
        hashed: str = await self.queue.run(address, lambda: self._run(work))
        return hashed

    def matches(self, password: str, password_hash: str) -> Deferred[bool]:
        """Check a password. Call this only from work that `queue` is running."""

        def verify() -> bool:
            try:
                return self._hasher.verify(password_hash, _normalised(password))
            except VerifyMismatchError:
                return False

        return self._run(verify)

    def take_as_long(self, password: str) -> Deferred[object]:
        """Spend the time that `matches` would, so that no name can be told by its delay."""
        return self._run(partial(self._hasher.hash, _normalised(password)))

    def _run(self, work: Callable[[], Any]) -> Deferred[Any]:
        return self._offload(lambda: _hashing_threads.submit(work).result())


def _normalised(password: str) -> str:
    # A typed line loses its outer spaces, and a password must work from every kind of client.
    return unicodedata.normalize("NFKC", password).strip()
