"""Invite codes are made, read and checked here. A home game's code is its id."""

from collections.abc import Callable
from random import Random

from merlion.lobby.game_directory import GameDirectory
from merlion.lobby.limits.rate_limit import MINUTE, RateLimit
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import quoted

# No 0, O, 1, I or L, which are easily taken for one another.
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_LENGTH = 6


class InviteCodes:
    """This checks the codes that people give, and limits how often an address may be wrong."""

    def __init__(self, games: GameDirectory, now: Callable[[], float]) -> None:
        self.used: dict[str, str | None] = {}  # by a game, open or closed, with its club if any
        self.wrong_guesses = RateLimit(0, MINUTE, now)
        self._games = games

    def check(
        self, typed: str, code: str, address: str, *, is_open: bool, is_allowed: bool
    ) -> None:
        """Raise a Refusal unless the code is an open game's and the address may still guess.

        To someone who `is_allowed` no part in a club's game, its code is like any wrong one.
        """
        if is_allowed and not is_open and code in self.used:
            # It opens nothing, so the pages that still ask for it are not counted as guessing.
            raise Refusal(Code.NOT_FOUND, f"The home game {code} has closed.")
        # A right code is refused too, or a guesser would still learn which guess was right.
        self.wrong_guesses.require(address, "Too many wrong codes. Wait a minute.")
        if not (is_open and is_allowed):
            more = self._games.suggestion(typed) or " Check it with the host: the game may be over."
            raise Refusal(Code.NOT_FOUND, f"No game has the name or code {quoted(typed)}.{more}")
        self.wrong_guesses.refund(address)


def new_code(entropy: Callable[[int], bytes], length: int = _LENGTH) -> str:
    return "".join(Random(entropy(16)).choices(_ALPHABET, k=length))


def as_code(typed: str) -> str | None:
    """Return the code that was meant, if it has the form of one. A whole invite link will do."""
    in_link = typed.partition("#/")[2].split("/")[1:2]
    code = "".join((in_link[0] if in_link else typed).replace("-", " ").split()).upper()
    return code if len(code) == _LENGTH and code.isalnum() else None
