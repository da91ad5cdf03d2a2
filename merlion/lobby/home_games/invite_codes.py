"""Invite codes. A home game's code is its id."""

from collections.abc import Callable
from random import Random

# No 0, O, 1, I or L, which are easily taken for one another.
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_LENGTH = 6


def new_code(entropy: Callable[[int], bytes]) -> str:
    return "".join(Random(entropy(16)).choices(_ALPHABET, k=_LENGTH))


def as_code(typed: str) -> str | None:
    """The code that was meant, if it has the form of one. A whole invite link will do."""
    in_link = typed.partition("#/")[2].split("/")[1:2]
    code = "".join((in_link[0] if in_link else typed).replace("-", " ").split()).upper()
    return code if len(code) == _LENGTH and code.isalnum() else None
