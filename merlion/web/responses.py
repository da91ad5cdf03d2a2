"""Every JSON response is encoded, and given its headers, here."""

from typing import Any

import msgspec


def send_json(request: Any, body: object) -> bytes:
    """Set the response's headers, and return its body."""
    request.setHeader("Content-Type", "application/json")
    request.setHeader("Cache-Control", "no-store")
    data = msgspec.json.encode(body)
    request.setHeader("Content-Length", str(len(data)))
    return data
