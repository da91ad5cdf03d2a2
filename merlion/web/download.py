"""Downloads are sent few at once, in a share of the time, and no faster than they are read."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.interfaces import IPushProducer, IReactorTime
from zope.interface import implementer

from merlion.lobby.limits.connection_limits import ConnectionLimits
from merlion.protocol.errors import Code, Refusal

RETRY_SECONDS = 5
TIME_SHARE = 0.2

# A piece that waited out a failing database must not hold up the rest for longer still.
_LONGEST_REST_SECONDS = 1


class Downloads:
    """Limits the downloads in progress, and the time that they take from play."""

    def __init__(self, connections: ConnectionLimits, clock: IReactorTime) -> None:
        self._connections = connections
        self._clock = clock
        self._by_account: Counter[int] = Counter()
        self._piece_lock = DeferredLock()

    @contextmanager
    def slot(self, account: int) -> Iterator[None]:
        """Count a download while it lasts, or raise a Refusal if there are too many."""
        limits = self._connections.limits
        if 0 < (most := limits.downloads_per_account) <= self._by_account[account]:
            raise Refusal(Code.RATE_LIMITED, f"An account may have {most} downloads at a time.")
        if 0 < limits.downloads <= self._by_account.total():
            raise Refusal(Code.RATE_LIMITED, "The room is sending too many downloads. Try again.")
        self._by_account[account] += 1
        try:
            yield
        finally:
            self._by_account -= Counter([account])

    async def paced(self, pieces: AsyncIterator[str]) -> AsyncIterator[str]:
        """Yield the same pieces. All downloads take turns to make one, with a rest after each."""
        while True:
            await self._piece_lock.acquire()
            started_at = self._clock.seconds()
            try:
                piece = await anext(pieces)
            except StopAsyncIteration:
                return
            finally:
                rest = max(0, self._clock.seconds() - started_at) * (1 / TIME_SHARE - 1)
                self._clock.callLater(min(rest, _LONGEST_REST_SECONDS), self._piece_lock.release)
            yield piece


@implementer(IPushProducer)
class Download:
    """Streams one file as a response, and waits while the client is behind."""

    def __init__(self, request: Any) -> None:
        self._request = request
        self._is_disconnected = False
        self._resumed: Deferred[None] | None = None
        request.notifyFinish().addErrback(lambda _: self.stopProducing())

    async def send(self, filename: str, pieces: AsyncIterator[str]) -> None:
        request = self._request
        if self._is_disconnected:
            return
        request.setHeader("Content-Type", "text/plain; charset=utf-8")
        request.setHeader("Content-Disposition", f'attachment; filename="{filename}"')
        request.setHeader("Cache-Control", "no-store")
        request.setHeader("X-Content-Type-Options", "nosniff")
        request.registerProducer(self, True)
        try:
            async for piece in pieces:
                if self._resumed:
                    await self._resumed
                if self._is_disconnected:
                    return
                request.write(piece.encode())
        except Refusal:
            # Without its last chunk, the client knows that the file is cut short.
            request.loseConnection()
        else:
            if not self._is_disconnected:
                request.unregisterProducer()
                request.finish()

    def pauseProducing(self) -> None:
        self._resumed = self._resumed or Deferred()

    def resumeProducing(self) -> None:
        resumed, self._resumed = self._resumed, None
        if resumed:
            resumed.callback(None)

    def stopProducing(self) -> None:
        self._is_disconnected = True
        self.resumeProducing()
