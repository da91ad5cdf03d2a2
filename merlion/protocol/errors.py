"""These are the error codes, and the exception that refuses a command."""

from enum import StrEnum


class Code(StrEnum):
    """This tells a program why its command was refused."""

    BAD_COMMAND = "bad_command"
    NOT_SIGNED_IN = "not_signed_in"
    BAD_CREDENTIALS = "bad_credentials"
    NAME_TAKEN = "name_taken"
    NOT_FOUND = "not_found"
    NOT_ALLOWED = "not_allowed"
    NOT_ENOUGH_CHIPS = "not_enough_chips"
    ILLEGAL_ACTION = "illegal_action"
    STALE_TURN = "stale_turn"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"


class Refusal(Exception):
    """A command was turned down and changed nothing. The message is for the player.

    `field` is the key of the setting at fault, if one is, so that a form can point at it.
    """

    def __init__(self, code: Code, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field


def not_signed_in() -> Refusal:
    return Refusal(Code.NOT_SIGNED_IN, "Sign in first, with 'guest NAME' or 'login NAME'.")
