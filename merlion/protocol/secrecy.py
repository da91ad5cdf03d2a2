"""Keeping passwords and tokens out of logs and tracebacks."""

from msgspec import Struct
from msgspec.structs import asdict

_SECRET_FIELDS = ("password", "old", "new", "token")


def without_secrets(message: Struct) -> str:
    """A `repr`."""
    shown = (f"{k}={v!r}" for k, v in asdict(message).items() if k not in _SECRET_FIELDS)
    return f"{type(message).__name__}({', '.join(shown)})"
