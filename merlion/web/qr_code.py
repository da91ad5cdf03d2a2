"""`GET /qr.svg?text=URL` draws a link into this room as a QR code."""

import re
from http import HTTPStatus
from io import BytesIO
from typing import Any
from urllib.parse import unquote

import segno
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from merlion.lobby.limits.rate_limit import MINUTE, RateLimit
from merlion.lobby.lobby import Lobby
from merlion.net.client_address import TrustedProxies
from merlion.net.origins import normalized_url
from merlion.protocol.as_json import payload
from merlion.protocol.errors import Code
from merlion.protocol.replies import Error
from merlion.web.request_limit import RequestLimit
from merlion.web.responses import send_json

MAX_LINK_BYTES = 200
CODES_PER_ADDRESS_MINUTE = 30
# Drawing holds up the reactor for a few milliseconds, so the whole room has a limit too.
CODES_PER_SECOND = 10

# Any of the eight masks is valid, and trying them all would take most of the time.
_MASK = 2
_PLAIN_LINK = re.compile(r"[^\s\\\"<>]+")
_HEADERS = {
    "Cache-Control": "no-store",  # The link is an invitation.
    "Content-Security-Policy": "default-src 'none'",
    "Content-Type": "image/svg+xml",
    "X-Content-Type-Options": "nosniff",
}


class QrCode(Resource):
    """Draws a link without looking it up, so that the answer says nothing about its code."""

    def __init__(self, lobby: Lobby, limit: RequestLimit, proxies: TrustedProxies) -> None:
        super().__init__()
        self._proxies = proxies
        self._lobby = lobby
        self._limit = limit
        self._by_address = RateLimit(CODES_PER_ADDRESS_MINUTE, MINUTE, lobby.clock.seconds)
        self._in_all = RateLimit(CODES_PER_SECOND, 1, lobby.clock.seconds)

    def render_GET(self, request: Any) -> bytes | int:
        link = request.args.get(b"text", [b""])[0]
        if len(link) > MAX_LINK_BYTES or not self._leads_here(link, request):
            message = f"'text' must be a link into this room, of {MAX_LINK_BYTES} bytes at most."
            request.setResponseCode(HTTPStatus.BAD_REQUEST)
            return send_json(request, payload(Error(code=Code.BAD_COMMAND, message=message)))
        address = self._proxies.client_of_http(request)
        for limit, key in (self._by_address, address), (self._in_all, None):
            if not limit.spend(key):
                message = "Too many QR codes have been asked for. Try again soon."
                self._limit.refuse(request, message, limit.seconds_until_next(key))
                return NOT_DONE_YET
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        return _svg(link)

    def _leads_here(self, data: bytes, request: Any) -> bool:
        # Behind a proxy, the scheme that the browser used is not known.
        host = (request.getHeader(b"Host") or b"").decode("latin-1")
        roots = [self._lobby.settings.public_url, f"http://{host}", f"https://{host}"]
        try:
            text = data.decode()
        except UnicodeDecodeError:
            return False
        if not (text.isprintable() and _PLAIN_LINK.fullmatch(text)):
            return False
        link = f"{normalized_url(text)}/"
        return "/../" not in unquote(link) and any(
            link.startswith(f"{root}/") for root in map(normalized_url, roots) if root
        )


def _svg(link: bytes) -> bytes:
    image = BytesIO()
    code = segno.make_qr(link, error="m", mask=_MASK)
    code.save(image, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return image.getvalue()
