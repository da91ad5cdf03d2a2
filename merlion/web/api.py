"""This module serves the routes under /api."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

import msgspec
from twisted.internet.defer import Deferred
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from merlion.history.export import FORMATS
from merlion.lobby.lobby import Lobby
from merlion.protocol.as_json import payload
from merlion.protocol.clubs import ShowSeason
from merlion.protocol.commands import GameCommand, Standings
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.parsing import build_command
from merlion.protocol.replies import Error, TableLedger
from merlion.protocol.schema import schema_text
from merlion.web.calendar import calendar_file
from merlion.web.csv_files import ledger_csv, season_csv
from merlion.web.download import RETRY_SECONDS, Download, Downloads
from merlion.web.request_limit import RequestLimit
from merlion.web.responses import Attachment, send_attachment, send_json

_STATUS = {
    Code.NOT_SIGNED_IN: HTTPStatus.UNAUTHORIZED,
    Code.BAD_CREDENTIALS: HTTPStatus.UNAUTHORIZED,
    Code.NOT_ALLOWED: HTTPStatus.FORBIDDEN,
    Code.NOT_FOUND: HTTPStatus.NOT_FOUND,
    Code.UNAVAILABLE: HTTPStatus.SERVICE_UNAVAILABLE,
}
_STANDINGS_PARAMETERS = ("run", "offset", "limit")


class Api(Resource):
    """Answers the read-only routes: games, ledgers, clubs, hand downloads and the schema."""

    isLeaf = True

    def __init__(
        self, lobby: Lobby, allows_origin: Callable[[str], bool], limit: RequestLimit
    ) -> None:
        super().__init__()
        self._lobby = lobby
        self._allows_origin = allows_origin
        self._limit = limit
        self._downloads = Downloads(lobby.connections, lobby.clock)
        self._schema = msgspec.Raw(schema_text())

    def render_OPTIONS(self, request: Any) -> bytes:
        self._set_cors_headers(request)
        request.setResponseCode(HTTPStatus.NO_CONTENT)
        return b""

    def render_GET(self, request: Any) -> int:
        self._set_cors_headers(request)
        Deferred.fromCoroutine(self._respond(request)).addErrback(request.processingFailed)
        return NOT_DONE_YET

    def _set_cors_headers(self, request: Any) -> None:
        """Let a page on another allowed origin read the response, so that it can download hands."""
        origin = (request.getHeader(b"Origin") or b"").decode("latin-1")
        request.setHeader("Vary", "Origin")
        if origin and self._allows_origin(origin.lower()):
            request.setHeader("Access-Control-Allow-Origin", origin)
            request.setHeader("Access-Control-Allow-Headers", "Authorization")

    async def _respond(self, request: Any) -> None:
        disconnects: list[object] = []
        request.notifyFinish().addErrback(disconnects.append)
        try:
            body = await self._route(request)
        except Refusal as refusal:
            if refusal.code == Code.RATE_LIMITED and not disconnects:
                self._limit.refuse(request, refusal.message, RETRY_SECONDS)
                return
            status = _STATUS.get(refusal.code, HTTPStatus.BAD_REQUEST)
            request.setResponseCode(status)
            if status == HTTPStatus.UNAUTHORIZED:
                request.setHeader("WWW-Authenticate", "Bearer")
            body = payload(Error.of(refusal))
        if body is not None and not disconnects:
            if isinstance(body, Attachment):
                request.write(send_attachment(request, body))
            else:
                request.write(send_json(request, body))
            request.finish()

    async def _route(self, request: Any) -> object:
        """Return a file or what to send as JSON, or None if the route has sent its own response."""
        path = [part.decode(errors="replace") for part in request.postpath if part]
        if path[:1] == ["games"] and self._lobby.invitations.are_required:
            await self._player(request)
        match path:
            case ["games"]:
                return payload(self._lobby.games.listing())
            case ["games", game, "standings"]:
                fields = {name: _number(request, name) for name in _STANDINGS_PARAMETERS}
                query = build_command(
                    Standings, fields | {"game": game, "search": _text(request, "search")}
                )
                return payload(await self._lobby.games.find(query.game).standings(None, query))
            case ["games", game, "ledger"]:
                return payload(await self._ledger(request, game))
            case ["games", game, "ledger.csv"]:
                return ledger_csv(await self._ledger(request, game))
            case ["clubs", club, "season" | "season.csv" as name]:
                fields = {"number": _number(request, "number")}
                wanted = build_command(ShowSeason, fields | {"club": club})
                season = await self._lobby.club_reports.leaderboard(
                    await self._player(request), wanted
                )
                return payload(season) if name == "season" else season_csv(season)
            case ["clubs", club, "calendar.ics"]:
                calendar = calendar_file(
                    *self._lobby.club_reports.calendar(club, _text(request, "key"))
                )
                return Attachment("merlion-club.ics", "text/calendar; charset=utf-8", calendar)
            case ["hands"]:
                await self._send_hands(request)
                return None
            case ["schema"]:
                return self._schema
        raise Refusal(Code.NOT_FOUND, "There is no such route.")

    async def _player(self, request: Any) -> int:
        return (await self._lobby.authenticator.token_holder(_required_token(request))).id

    async def _ledger(self, request: Any, game: str) -> TableLedger:
        player = None if _token(request) is None else await self._player(request)
        return await self._lobby.reports.ledger_for(player, game)

    async def _send_hands(self, request: Any) -> None:
        token = _required_token(request)
        form = FORMATS.get(_text(request, "format").lower() or "phh")
        if form is None:
            raise Refusal(Code.BAD_COMMAND, f"'format' must be {' or '.join(FORMATS)}.")
        fields = {"game": _text(request, "game") or None, "run": _number(request, "run")}
        wanted = build_command(GameCommand, fields)
        download = Download(request)
        account = await self._lobby.authenticator.token_holder(token)
        with self._downloads.slot(account.id):
            pieces = await self._lobby.hand_downloads.open(token, form, wanted.game, wanted.run)
            await download.send(f"merlion-hands{form.suffix}", self._downloads.paced(pieces))


def _token(request: Any) -> str | None:
    scheme, _, sent = (request.getHeader(b"Authorization") or b"").partition(b" ")
    return sent.decode(errors="replace") if scheme.lower() == b"bearer" else None


def _required_token(request: Any) -> str:
    if (token := _token(request)) is None:
        raise Refusal(Code.NOT_SIGNED_IN, "Send your token as 'Authorization: Bearer TOKEN'.")
    return token


def _text(request: Any, name: str) -> str:
    value: bytes = request.args.get(name.encode(), [b""])[-1]
    return value.decode(errors="replace").strip()


def _number(request: Any, name: str) -> int | None:
    text = _text(request, name)
    try:
        return int(text) if text else None
    except ValueError as error:
        raise Refusal(Code.BAD_COMMAND, f"'{name}' must be a whole number.") from error
