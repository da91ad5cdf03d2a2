"""The web listener serves the client at /, JSON under /api, and the WebSocket at /ws."""

import gzip
from functools import cached_property
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath
from typing import Any

from autobahn.twisted.resource import WebSocketResource
from twisted.web.resource import Resource
from twisted.web.server import Site

from merlion.lobby.lobby import Lobby
from merlion.web.api import Api
from merlion.web.connection_limits import (
    TIMEOUT_SECONDS,
    BodyLimitedRequest,
    ConnectionCounter,
    CountedChannel,
)
from merlion.web.monitoring import Health, Metrics
from merlion.web.qr_code import QrCode
from merlion.web.request_limit import RequestLimit

_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "manifest-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}


class _Asset(Resource):
    """Serves one static file with the security headers, unless the browser's copy is current."""

    def __init__(self, body: bytes, content_type: str) -> None:
        super().__init__()
        self._body = body
        self._content_type = content_type
        # It is weak because it stands for the compressed form too.
        self._etag = f'W/"{sha256(body).hexdigest()[:20]}"'.encode()

    @cached_property
    def _compressed(self) -> bytes:
        """This is made once, where Twisted's encoder would compress for every request."""
        return gzip.compress(self._body)

    def render_GET(self, request: Any) -> bytes:
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        request.setHeader("Content-Type", self._content_type)
        body = self._body
        if "gzip" in (request.getHeader("Accept-Encoding") or "").replace(",", " ").split():
            request.setHeader("Content-Encoding", "gzip")
            body = self._compressed
        # Twisted sends the length of the body with a 304, but not the body.
        request.setETag(self._etag)
        return body


def _assets(folder: Traversable) -> Resource:
    """Read a folder into a tree of resources, so that no request names a path on the disk."""
    resource = Resource()
    for item in folder.iterdir():
        content_type = _CONTENT_TYPES.get(PurePath(item.name).suffix)
        if item.is_dir():
            resource.putChild(item.name.encode(), _assets(item))
        elif content_type:
            resource.putChild(item.name.encode(), _Asset(item.read_bytes(), content_type))
    return resource


class RoomSite(Site):
    """Routes the room's HTTP requests, under the limits on connections and request rates."""

    noisy = False

    def __init__(self, lobby: Lobby, websocket_factory: Any, reactor: Any) -> None:
        self._limit = RequestLimit(lobby, websocket_factory.proxies)
        root = _assets(files(__package__).joinpath("static"))
        root.putChild(b"", root.children[b"index.html"])
        root.putChild(b"api", Api(lobby, websocket_factory.allows, self._limit))
        root.putChild(b"healthz", Health(lobby))
        self.metrics = Metrics(lobby)
        root.putChild(b"metrics", self.metrics)
        root.putChild(b"qr.svg", QrCode(lobby, self._limit, websocket_factory.proxies))
        root.putChild(b"ws", WebSocketResource(websocket_factory))
        super().__init__(root, BodyLimitedRequest, timeout=TIMEOUT_SECONDS, reactor=reactor)
        counter = ConnectionCounter(lobby.connections, websocket_factory.proxies)
        self.protocol: Any = lambda: CountedChannel(counter, reactor)

    def getResourceFor(self, request: Any) -> Any:
        resource = super().getResourceFor(request)
        if isinstance(resource, WebSocketResource):  # The limits on connections apply to it.
            return resource
        # Counted apart, so that a proxy's health check outlasts a flood through that proxy.
        bucket = "health" if isinstance(resource, Health) else "general"
        return self._limit.refusal_for(request, bucket) or resource

    def log(self, request: Any) -> None:
        """Keep no access log."""
