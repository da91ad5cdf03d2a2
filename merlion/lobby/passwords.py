"""Argon2, which is slow on purpose and so runs off the reactor's thread."""

import unicodedata
from collections.abc import Callable
from typing import Any

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from twisted.internet.defer import Deferred

from merlion.protocol.errors import Code, Refusal

MAX_PASSWORD_LENGTH = 256


class Passwords:
    def __init__(
        self, hasher: PasswordHasher, offload: Callable[[Callable[[], Any]], Deferred[Any]]
    ) -> None:
        self._hasher = hasher
        self._offload = offload

    def hash(self, password: str) -> Deferred[str]:
        if not 1 <= len(_normalised(password)) <= MAX_PASSWORD_LENGTH:
            message = f"A password has 1 to {MAX_PASSWORD_LENGTH} characters."
            raise Refusal(Code.BAD_COMMAND, message)
        return self._offload(lambda: self._hasher.hash(_normalised(password)))

    def matches(self, password: str, password_hash: str) -> Deferred[bool]:
        def verify() -> bool:
            try:
                return self._hasher.verify(password_hash, _normalised(password))
            except VerifyMismatchError:
                return False

        return self._offload(verify)


def _normalised(password: str) -> str:
    # A typed line loses its outer spaces, and a password must work from every kind of client.
    return unicodedata.normalize("NFKC", password).strip()
