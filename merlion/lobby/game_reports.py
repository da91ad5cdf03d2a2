"""`info`, `standings`, `ledger` and `homes` are answered here, for closed home games too."""

from collections.abc import Mapping

from attrs import frozen

from merlion.games.cash.settings import CashSettings
from merlion.games.settings import GameSettings
from merlion.games.summary import summary_of
from merlion.games.tournament.reports import stored_standings
from merlion.history.saved import CreatedGame
from merlion.lobby.event_router import EventRouter
from merlion.lobby.game_directory import GameDirectory
from merlion.lobby.home_games.host_options import keys_of
from merlion.lobby.home_games.hosting import Hosting
from merlion.lobby.home_games.invite_codes import as_code
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.routing import game_meant
from merlion.lobby.session import Session
from merlion.protocol import commands as c
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import plain
from merlion.protocol.replies import GameInfo, HomeList, Reply, TableLedger
from merlion.protocol.rows import HomeRow, LedgerRow, iso_time
from merlion.store.store import Store
from merlion.table.context import Player


@frozen
class GameReports:
    """This describes games. `_listed` is a live view of the listed ones' settings."""

    _store: Store
    _games: GameDirectory
    _listed: Mapping[str, GameSettings]
    _homes: HomeGames
    _hosting: Hosting
    _router: EventRouter[Session]

    @handles(c.Info)
    def _info(self, session: Session, command: c.Info) -> GameInfo:
        game = self._homes.find(session, command.game)
        home, settings = self._homes.get(game), self._settings_of(game.id)
        members = home.members.values() if home else ()
        is_host = home and session.player and session.player.id == home.host.id
        return GameInfo(
            game=game.id,
            runs=tuple(game.summaries()),
            structure=game.structure,
            host=home.host.name if home else None,
            members=tuple(member.name for member in members),
            connected=tuple(each.name for each in members if self._homes.is_connected(each.id)),
            summary=summary_of(settings) if settings else (),
            settings=keys_of(home.settings) if home and is_host else {},
        )

    @handles(c.Standings)
    async def _standings(self, session: Session, query: c.Standings) -> Reply:
        viewer = session.player.id if session.player else None
        closed = await self._closed_game(viewer, query.game)
        # Its players may still have a last hand to finish.
        if closed is None or closed.id in self._router.location_of(viewer or 0).games:
            return await self._homes.find(session, query.game).standings(viewer, query)
        store = self._store.games
        latest = await store.latest_stored_runs(closed.id, viewer)
        run = query.run or latest.own or latest.any
        if page := await store.stored_result(closed.id, run, viewer, query.rows, query.wanted):
            return stored_standings(page)
        hint = (
            f"'ledger {closed.id}' has its results" if closed.kind == "cash" else "It had no result"
        )
        raise Refusal(Code.NOT_FOUND, f"The home game {closed.id} has closed. {hint}.")

    @handles(c.Ledger)
    async def _ledger(self, session: Session, player: Player, query: c.Ledger) -> TableLedger:
        location, hosted = self._router.location_of(player.id), self._homes.hosted_by(player.id)
        is_unplaced_host = query.game is None and not location.joined and len(hosted) == 1
        name = hosted[0] if is_unplaced_host else game_meant(query, location)
        if closed := await self._closed_game(player.id, name):
            return await self._closed_ledger(closed, player.id)
        return await self._open_ledger(self._homes.find(session, name).id, player.id)

    async def ledger_for(self, player: int | None, name: str) -> TableLedger:
        """Return a ledger with no connection to count guesses by. A code must be known already."""
        if closed := await self._closed_game(player, name):
            return await self._closed_ledger(closed, player)
        home = self._homes.with_code(name)
        game = home.game if home and player in home.members else self._games.find(name)
        return await self._open_ledger(game.id, player)

    @handles(c.Homes)
    async def _list_homes(self, session: Session, player: Player, query: c.Homes) -> HomeList:
        closed = await self._store.closed_games_of(player.id, c.MAX_HISTORY)
        rows = [_home_row(home.saved, None) for home in self._homes.with_member(player.id)]
        rows += [_home_row(each.game, iso_time(each.closed_at)) for each in closed]
        can_host_again = await self._hosting.last_options(player) is not None
        return HomeList(games=tuple(rows), can_host_again=can_host_again)

    def _settings_of(self, game: str) -> GameSettings | None:
        """Return a game's settings, unless it is closing."""
        home = self._homes.with_code(game)
        return home.settings if home else self._listed.get(game)

    async def _closed_game(self, player: int | None, name: str) -> CreatedGame | None:
        """Return the closed home game with this code, if the player hosted it or played in it."""
        code = as_code(name)
        if not (player and code) or self._games.is_listed(name) or self._homes.with_code(name):
            return None
        closed = await self._store.closed_games_of(player, 1, code)
        return closed[0].game if closed else None

    async def _open_ledger(self, game: str, viewer: int | None) -> TableLedger:
        settings = self._settings_of(game)
        if not isinstance(settings, CashSettings):
            raise _no_ledger(game)
        stored = await self._store.table_ledger(game, viewer)
        rows = stored.rows
        if settings.hide_npcs:  # A list of the people would give the others away.
            rows = {player: row for player, row in rows.items() if player == viewer}
        return TableLedger(
            game=game,
            title=settings.title or game,
            is_open=True,
            own_chips=settings.own_chips,
            corrections=stored.corrections,
            rows=_balanced(rows, is_whole=stored.is_whole and not settings.hide_npcs),
        )

    async def _closed_ledger(self, game: CreatedGame, viewer: int | None) -> TableLedger:
        if game.kind != "cash":
            raise _no_ledger(game.id)
        stored = await self._store.table_ledger(game.id, viewer)
        return TableLedger(
            game=game.id,
            title=_title_of(game),
            is_open=False,
            own_chips=bool(game.settings.get("settings", {}).get("own_chips")),
            corrections=stored.corrections,
            rows=_balanced(stored.rows, is_whole=stored.is_whole),
        )


def _no_ledger(game: str) -> Refusal:
    return Refusal(Code.NOT_ALLOWED, f"Only a cash game has a ledger. Try 'standings {game}'.")


def _balanced(rows: Mapping[int, LedgerRow], *, is_whole: bool) -> tuple[LedgerRow, ...]:
    """Sort the rows, and end with one for what those not listed have won or lost, if anything."""
    listed = sorted(rows.values(), key=lambda row: (-row.net, row.name))
    net = -sum(row.net for row in listed)
    rest = LedgerRow(
        name="All NPCs" if is_whole else "Everyone else",
        bought_in=max(0, -net),
        cashed_out=max(0, net),
        stack=0,
        net=net,
        is_player=False,
    )
    return (*listed, rest) if net else tuple(listed)


def _title_of(game: CreatedGame) -> str:
    return plain(game.settings.get("settings", {}).get("title", "")) or game.id


def _home_row(game: CreatedGame, closed_at: str | None) -> HomeRow:
    host = dict(game.members)[game.host or 0]
    return HomeRow(
        game=game.id, title=_title_of(game), kind=game.kind, host=host, closed_at=closed_at
    )
