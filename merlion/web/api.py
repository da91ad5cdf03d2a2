"""The routes that answer in JSON."""

from http import HTTPStatus
from typing import Any

import msgspec
from twisted.internet.defer import Deferred
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from merlion.lobby.lobby import Lobby
from merlion.protocol.as_json import payload
from merlion.protocol.commands import Standings
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.parsing import build_command
from merlion.protocol.replies import Error, Reply

_STATUS = {Code.NOT_FOUND: HTTPStatus.NOT_FOUND, Code.UNAVAILABLE: HTTPStatus.SERVICE_UNAVAILABLE}
_STANDINGS_PARAMETERS = ("run", "offset", "limit")


def send_json(request: Any, body: object) -> bytes:
    request.setHeader("Content-Type", "application/json")
    request.setHeader("Cache-Control", "no-store")
    data = msgspec.json.encode(body)
    request.setHeader("Content-Length", str(len(data)))
    return data


class Health(Resource):
    isLeaf = True

    def render_GET(self, request: Any) -> bytes:
        return send_json(request, {"status": "ok"})


class Api(Resource):
    isLeaf = True

    def __init__(self, lobby: Lobby) -> None:
        super().__init__()
        self._lobby = lobby

    def render_GET(self, request: Any) -> int:
        Deferred.fromCoroutine(self._respond(request)).addErrback(request.processingFailed)
        return NOT_DONE_YET

    async def _respond(self, request: Any) -> None:
        gone: list[object] = []
        request.notifyFinish().addErrback(gone.append)
        try:
            reply = await self._route(request)
        except Refusal as refusal:
            request.setResponseCode(_STATUS.get(refusal.code, HTTPStatus.BAD_REQUEST))
            reply = Error(code=refusal.code, message=refusal.message)
        if not gone:
            request.write(send_json(request, payload(reply)))
            request.finish()

    async def _route(self, request: Any) -> Reply:
        match [part.decode(errors="replace") for part in request.postpath if part]:
            case ["games"]:
                return self._lobby.games.listing()
            case ["games", game, "standings"]:
                fields = {name: _number(request, name) for name in _STANDINGS_PARAMETERS}
                query = build_command(Standings, fields | {"game": game})
                return await self._lobby.games.standings(None, query)
        raise Refusal(Code.NOT_FOUND, "There is no such route.")


def _number(request: Any, name: str) -> int | None:
    text = request.args.get(name.encode(), [b""])[-1].strip()
    try:
        return int(text) if text else None
    except ValueError as error:
        raise Refusal(Code.BAD_COMMAND, f"'{name}' must be a whole number.") from error
