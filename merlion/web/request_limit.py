"""This module limits the rate of each address's HTTP requests, and sends the 429 response."""

from http import HTTPStatus
from math import ceil
from typing import Any

from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from merlion.lobby.limits.rate_limit import RateLimit
from merlion.lobby.lobby import Lobby
from merlion.net.client_address import TrustedProxies
from merlion.protocol.as_json import payload
from merlion.protocol.errors import Code
from merlion.protocol.replies import Error
from merlion.timer import Timer
from merlion.web.responses import send_json

QUICK_REFUSALS_PER_MINUTE = 60
SLOW_REFUSAL_SECONDS = 5

_MINUTE = 60


class RequestLimit:
    """Counts requests by the client's address, as trusted proxies give it."""

    def __init__(self, lobby: Lobby, proxies: TrustedProxies) -> None:
        self._connections = lobby.connections
        self._clock = lobby.clock
        self._proxies = proxies
        self._requests = RateLimit(0, _MINUTE, lobby.clock.seconds)
        self._quick_refusals = RateLimit(QUICK_REFUSALS_PER_MINUTE, _MINUTE, lobby.clock.seconds)

    def refusal_for(self, request: Any, bucket: str) -> Resource | None:
        """Count the request in one of its address's buckets. Return None if it may be served."""
        rate = self._connections.limits.http_requests_per_address_minute
        self._requests.set_amount(rate)
        key = self._proxies.client_of_http(request), bucket
        if self._requests.spend(key):
            return None
        message = f"Slow down: {rate:,} requests a minute at most."
        return _Refused(self, message, self._requests.seconds_until_next(key))

    def refuse(self, request: Any, message: str, retry_seconds: float) -> None:
        """Answer 429. A client that keeps asking is answered late, which slows its loop."""

        def send() -> None:
            request.setResponseCode(HTTPStatus.TOO_MANY_REQUESTS)
            request.setHeader("Retry-After", str(max(1, ceil(retry_seconds))))
            error = Error(code=Code.RATE_LIMITED, message=message)
            request.write(send_json(request, payload(error)))
            request.finish()

        if self._quick_refusals.spend(self._proxies.client_of_http(request)):
            send()
        else:
            delay = Timer(self._clock)
            delay.start(SLOW_REFUSAL_SECONDS, send)
            request.notifyFinish().addErrback(lambda _: delay.cancel())


class _Refused(Resource):
    """Answers 429 in place of the resource that was asked for."""

    isLeaf = True

    def __init__(self, limit: RequestLimit, message: str, retry_seconds: float) -> None:
        super().__init__()
        self._limit = limit
        self._message = message
        self._retry_seconds = retry_seconds

    def render(self, request: Any) -> int:
        self._limit.refuse(request, self._message, self._retry_seconds)
        return NOT_DONE_YET
