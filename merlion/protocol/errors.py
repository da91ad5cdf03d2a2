"""How the room says no."""

from enum import StrEnum


class Code(StrEnum):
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
    """A command was turned down and changed nothing. The message is for the player."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
