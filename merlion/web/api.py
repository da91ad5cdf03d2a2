"""The routes that answer in JSON."""

from http import HTTPStatus
from typing import Any

import msgspec
from twisted.web.resource import Resource

from merlion.lobby.lobby import Lobby
from merlion.protocol.as_json import payload
from merlion.protocol.commands import Standings
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.parsing import build_command
from merlion.protocol.replies import Error, Reply

_STANDINGS_PARAMETERS = ("run", "offset", "limit")


def send_json(request: Any, body: object) -> bytes:
    request.setHeader("Content-Type", "application/json")
    request.setHeader("Cache-Control", "no-store")
    return msgspec.json.encode(body)


class Health(Resource):
    isLeaf = True

    def render_GET(self, request: Any) -> bytes:
        return send_json(request, {"status": "ok"})


class Api(Resource):
    isLeaf = True

    def __init__(self, lobby: Lobby) -> None:
        super().__init__()
        self._lobby = lobby

    def render_GET(self, request: Any) -> bytes:
        try:
            reply = self._route(request)
        except Refusal as refusal:
            is_missing = refusal.code == Code.NOT_FOUND
            request.setResponseCode(HTTPStatus.NOT_FOUND if is_missing else HTTPStatus.BAD_REQUEST)
            reply = Error(code=refusal.code, message=refusal.message)
        return send_json(request, payload(reply))

    def _route(self, request: Any) -> Reply:
        match [part.decode(errors="replace") for part in request.postpath if part]:
            case ["games"]:
                return self._lobby.games.listing()
            case ["games", game, "standings"]:
                fields = {name: _number(request, name) for name in _STANDINGS_PARAMETERS}
                return self._lobby.games.standings(
                    build_command(Standings, fields | {"game": game})
                )
        raise Refusal(Code.NOT_FOUND, "There is no such route.")


def _number(request: Any, name: str) -> int | None:
    text = request.args.get(name.encode(), [b""])[-1].strip()
    try:
        return int(text) if text else None
    except ValueError as error:
        raise Refusal(Code.BAD_COMMAND, f"'{name}' must be a whole number.") from error
