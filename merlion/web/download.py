"""Sending a long response no faster than its client reads."""

from collections.abc import AsyncIterator
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IPushProducer
from zope.interface import implementer

from merlion.protocol.errors import Refusal


@implementer(IPushProducer)
class Download:
    def __init__(self, request: Any) -> None:
        self._request = request
        self._is_gone = False
        self._resumed: Deferred[None] | None = None
        request.notifyFinish().addErrback(lambda _: self.stopProducing())

    async def send(self, filename: str, pieces: AsyncIterator[str]) -> None:
        request = self._request
        if self._is_gone:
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
                if self._is_gone:
                    return
                request.write(piece.encode())
        except Refusal:
            # Without its last chunk, the client knows that the file is cut short.
            request.loseConnection()
        else:
            request.unregisterProducer()
            request.finish()

    def pauseProducing(self) -> None:
        self._resumed = self._resumed or Deferred()

    def resumeProducing(self) -> None:
        resumed, self._resumed = self._resumed, None
        if resumed:
            resumed.callback(None)

    def stopProducing(self) -> None:
        self._is_gone = True
        self.resumeProducing()
