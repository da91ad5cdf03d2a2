"""Every response that is sent whole is encoded, and given its headers, here."""

from typing import Any, NamedTuple

import msgspec


class Attachment(NamedTuple):
    """This is a small file for the browser to save."""

    name: str
    content_type: str
    data: bytes


def send_json(request: Any, body: object) -> bytes:
    """Set the response's headers, and return its body."""
    return _with_headers(request, "application/json", msgspec.json.encode(body))


def send_attachment(request: Any, file: Attachment) -> bytes:
    request.setHeader("Content-Disposition", f'attachment; filename="{file.name}"')
    return _with_headers(request, file.content_type, file.data)


def _with_headers(request: Any, content_type: str, data: bytes) -> bytes:
    request.setHeader("Content-Type", content_type)
    request.setHeader("Cache-Control", "no-store")
    request.setHeader("Content-Length", str(len(data)))
    return data
