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
    """A command was turned down and changed nothing. The message suits a player at any client.

    `field` is the key of the setting at fault, if one is, so that a form can point at it. Any
    advice on what to type goes in the `hint`.
    """

    def __init__(
        self, code: Code, message: str, field: str | None = None, *, hint: str | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field
        self.hint = hint


def not_signed_in() -> Refusal:
    return Refusal(Code.NOT_SIGNED_IN, "Sign in first.", hint="Type 'guest NAME' or 'login NAME'.")
