"""Webhooks tell the operator's own services when a run starts and ends."""

import hmac
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import urlsplit

import msgspec
from treq.client import HTTPClient
from twisted.internet.defer import Deferred, DeferredSemaphore
from twisted.internet.protocol import Protocol
from twisted.internet.task import deferLater
from twisted.logger import Logger
from twisted.web.http_headers import Headers

from merlion.history.result import RunResult
from merlion.net.webhook_request import post
from merlion.net.webhook_settings import WebhookSettings
from merlion.protocol.rows import GameRow, iso_time

TIMEOUT_SECONDS = 10
RETRY_SECONDS = (5, 30, 120, 600)
MAX_PENDING = 1000

_MAX_CONCURRENT = 8
_MAX_STANDINGS = 100
_STANDINGS_KEYS = ("place", "name", "npc", "prize", "score", "hands")

_log = Logger()


class Webhooks:
    """Signs, posts and retries deliveries. They wait in memory, so a restart loses them."""

    def __init__(self, client: HTTPClient, clock: Any, entropy: Callable[[int], bytes]) -> None:
        self.hooks: Sequence[WebhookSettings] = ()
        self.pending = 0
        self._client = client
        self._clock = clock
        self._entropy = entropy
        self._slots = DeferredSemaphore(_MAX_CONCURRENT)

    def announce(self, game: GameRow, result: RunResult | None) -> None:
        """Queue a delivery to each hook that wants it. A run with a result has finished."""
        event = "game_finished" if result else "game_started"
        for hook in self.hooks:
            if event not in hook.events:
                continue
            if self.pending >= MAX_PENDING:
                _log.warn("A webhook was dropped, with {count} waiting", count=self.pending)
                continue
            self.pending += 1
            Deferred.fromCoroutine(self._deliver(hook, self._body(event, game, result)))

    def _body(self, event: str, game: GameRow, result: RunResult | None) -> bytes:
        finishes = result.finishes[:_MAX_STANDINGS] if result and result.players else ()
        standings = [{key: getattr(finish, key) for key in _STANDINGS_KEYS} for finish in finishes]
        time = iso_time(self._clock.wall_time())
        envelope = {"event": event, "id": self._entropy(16).hex(), "time": time}
        return msgspec.json.encode(envelope | {"game": game, "standings": standings})

    async def _deliver(self, hook: WebhookSettings, body: bytes) -> None:
        for wait in (0, *RETRY_SECONDS):
            await deferLater(self._clock, wait)
            try:
                problem = await self._slots.run(self._post, hook, body)
            except Exception as error:  # Each stage of a request has its own ways to fail.
                problem = type(error).__name__
            if problem is None:
                break
        else:
            # The rest of a URL is often a secret.
            host = urlsplit(hook.url).hostname
            _log.warn("Gave up on a webhook to {host}: {why}", host=host, why=problem)
        self.pending -= 1

    def _post(self, hook: WebhookSettings, body: bytes) -> Deferred[str | None]:
        stamp = str(int(self._clock.wall_time()))
        signature = hmac.new(hook.secret.encode(), f"{stamp}.".encode() + body, "sha256")
        headers = Headers(
            {
                "Content-Type": ["application/json"],
                "Merlion-Timestamp": [stamp],
                "Merlion-Signature": [f"sha256={signature.hexdigest()}"],
            }
        )
        posting = post(self._client, hook.url, body, headers, self._clock)
        return posting.addTimeout(TIMEOUT_SECONDS, self._clock).addCallback(_problem_with)


def _problem_with(response: Any) -> str | None:
    response.deliverBody(_BodyDiscarder())
    return None if response.code // 100 == 2 else f"status {response.code}"


class _BodyDiscarder(Protocol):
    """Closes a response without reading its body, which is of no use and could be endless."""

    transport: Any

    def connectionMade(self) -> None:
        self.transport.stopProducing()
