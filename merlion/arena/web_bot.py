"""This module connects a bot behind a URL. Each decision is a POST."""

from typing import Any

import msgspec
import treq
from msgspec.structs import replace
from treq.client import HTTPClient
from twisted.internet.defer import Deferred
from twisted.web.client import (
    Agent,
    HTTPConnectionPool,
    RequestTransmissionFailed,
    ResponseNeverReceived,
)
from twisted.web.http_headers import Headers

from merlion.arena.match_player import MatchControl, MatchPlayer
from merlion.lobby.event_router import EventListener
from merlion.protocol.as_json import payload
from merlion.protocol.commands import BettingCommand, Request
from merlion.protocol.errors import Refusal
from merlion.protocol.events import Event, GameFinished, YourTurn
from merlion.protocol.parsing import MAX_LINE_BYTES, parse
from merlion.protocol.plain_text import plain, quoted
from merlion.protocol.replies import Error

_ERROR_CHARACTERS = 500
_DROPPED = (RequestTransmissionFailed, ResponseNeverReceived)


class _BadReply(Exception):
    """This is raised for a reply that is no action. The message follows the bot's name."""


class WebBot(MatchPlayer):
    """This player is a web server, which is sent the table at each of its turns."""

    def __init__(self, url: str, name: str, reactor: Any) -> None:
        super().__init__(url, name)
        self._pool = HTTPConnectionPool(reactor)
        self._client = HTTPClient(Agent(reactor, pool=self._pool))
        self._unpooled_client = HTTPClient(Agent(reactor))
        self._decisions: set[Deferred[None]] = set()

    def enter(self, control: MatchControl) -> Deferred[None]:
        self._control, self._has_left = control, False
        self._pool.maxPersistentPerHost = control.plan.tables
        return super().enter(control)

    @property
    def listener(self) -> EventListener:
        return self

    def send(self, event: Event) -> None:
        if isinstance(event, YourTurn):
            decision = Deferred.fromCoroutine(self._decide(event))
            self._decisions.add(decision)
            decision.addBoth(lambda _: self._decisions.discard(decision))

    async def leave(self, result: GameFinished) -> None:
        self._has_left = True
        for decision in list(self._decisions):
            decision.cancel()
        await self._pool.closeCachedConnections()

    async def _decide(self, turn: YourTurn) -> None:
        table = self._control.snapshot_for(self, turn.table)
        known = msgspec.to_builtins(table) | msgspec.to_builtins(payload(turn))
        try:
            command = _command_in(await self._post(msgspec.json.encode(known)))
            self._control.run_command(
                self, replace(command, table=turn.table, hand=None, turn=turn.turn)
            )
        except _BadReply as error:
            self._control.disqualify(self, str(error))
        except Refusal as refusal:
            self._control.disqualify(self, f"made an illegal action. {refusal.message}")
        except Exception as error:  # Each stage of a request has its own ways to fail.
            self._control.disqualify(self, f"could not be reached. {plain(str(error))}")

    async def _post(self, body: bytes) -> bytes:
        client = self._client
        try:
            response = await self._request(body)
        except _DROPPED:
            if client is self._unpooled_client or self._has_left:
                raise
            # The server closes connections without saying so, as HTTP/1.0 may.
            self._client = self._unpooled_client
            response = await self._request(body)
        reply = bytearray()

        def collect(data: bytes) -> None:
            reply.extend(data)
            if len(reply) > MAX_LINE_BYTES:
                raise _BadReply(f"sent rubbish. A reply holds {MAX_LINE_BYTES:,} bytes at most.")

        try:
            await treq.collect(response, collect)
        finally:
            if response.code // 100 != 2:
                body_text = plain(reply.decode(errors="replace"))[:_ERROR_CHARACTERS]
                raise _BadReply(f"answered with HTTP status {response.code}. {body_text}")
        return bytes(reply)

    def _request(self, body: bytes) -> Deferred[Any]:
        headers = Headers({"Content-Type": ["application/json"]})
        return self._client.post(
            self.spec, data=body, headers=headers, allow_redirects=False, unbuffered=True
        )


def _command_in(reply: bytes) -> BettingCommand:
    """Parse a command in words or JSON. A JSON string, or `action` for `cmd`, will also do."""
    try:
        decoded = msgspec.json.decode(reply)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        decoded = None
    if isinstance(decoded, str):
        reply = decoded.encode()
    elif isinstance(decoded, dict):
        reply = msgspec.json.encode({"cmd": decoded.get("action")} | decoded)
    request = parse(reply, lambda name: False)
    if not isinstance(request, Request) or not isinstance(request.command, BettingCommand):
        why = request.message if isinstance(request, Error) else ""
        text = quoted(reply.decode(errors="replace"))
        raise _BadReply(f"sent rubbish. {text} is no action. {why}")
    return request.command
