"""Passwords and tokens are kept out of logs and tracebacks here."""

from msgspec import Struct
from msgspec.structs import asdict

_SECRET_FIELDS = ("password", "old", "new", "token", "invitation", "link", "calendar")


def without_secrets(message: Struct) -> str:
    """Return a message's `repr`, with its secret fields left out."""
    shown = (f"{k}={v!r}" for k, v in asdict(message).items() if k not in _SECRET_FIELDS)
    return f"{type(message).__name__}({', '.join(shown)})"
