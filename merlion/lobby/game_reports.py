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
from merlion.lobby.home_games.home_game import home_row, title_of
from merlion.lobby.home_games.host_options import keys_of
from merlion.lobby.home_games.hosting import Hosting
from merlion.lobby.home_games.invite_codes import as_code
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.routing import game_meant
from merlion.lobby.session import Session
from merlion.protocol import commands as c
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import GameInfo, HomeList, Reply, TableLedger
from merlion.protocol.rows import HomeRow, LedgerRow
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
        can_direct = bool(home and session.player and home.may_direct(session.player.id))
        return GameInfo(
            game=game.id,
            runs=tuple(game.summaries()),
            structure=game.structure,
            host=home.host.name if home else None,
            members=tuple(member.name for member in members),
            connected=tuple(each.name for each in members if self._homes.is_connected(each.id)),
            summary=summary_of(settings) if settings else (),
            settings=keys_of(home.settings) if home and can_direct else {},
            club=home.options.club if home else None,
            can_direct=can_direct,
            can_change_clock=bool(home and can_direct and self._hosting.may_change_the_clock(home)),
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
        message = f"The home game {closed.id} has closed."
        if closed.kind == "cash":
            raise Refusal(Code.NOT_FOUND, message, hint=f"'ledger {closed.id}' has its results.")
        raise Refusal(Code.NOT_FOUND, f"{message} It had no result.")

    @handles(c.Ledger)
    async def _ledger(self, session: Session, player: Player, query: c.Ledger) -> TableLedger:
        name = query.game or await self._ledger_meant(player, query)
        if closed := await self._closed_game(player.id, name):
            return await self._closed_ledger(closed, player.id)
        return await self._open_ledger(self._homes.find(session, name).id, player.id)

    async def ledger_for(self, player: int | None, name: str) -> TableLedger:
        """Return a ledger with no connection to count guesses by. A code must be known already."""
        home = self._homes.with_code(name)
        if home and player and home.is_known_to(player):
            return await self._open_ledger(home.game.id, player)
        # Another's code is looked up like a wrong one, so that not even the delay tells them apart.
        if closed := await self._stored_as_closed(player, name):
            return await self._closed_ledger(closed, player)
        return await self._open_ledger(self._games.find(name).id, player)

    async def _ledger_meant(self, player: Player, query: c.Ledger) -> str:
        """Return the game that a player is in, or else watches, or else their latest home table."""
        location = self._router.location_of(player.id)
        if len(location.joined or location.followed) == 1:
            return (location.joined or location.followed)[0]
        if not location.joined:
            for row in await self._home_rows(player):
                if row.kind == "cash":
                    return row.game
        return game_meant(query, location)

    @handles(c.Homes)
    async def _list_homes(self, session: Session, player: Player, query: c.Homes) -> HomeList:
        rows = await self._home_rows(player)
        can_host_again = await self._hosting.last_options(player) is not None
        return HomeList(games=tuple(rows), can_host_again=can_host_again)

    async def _home_rows(self, player: Player) -> list[HomeRow]:
        closed = await self._homes.closed_for(player.id)
        rows = [home_row(home.saved) for home in self._homes.with_member(player.id)]
        return rows + [home_row(each.game, each.closed_at) for each in closed]

    def _settings_of(self, game: str) -> GameSettings | None:
        """Return a game's settings, unless it is closing."""
        home = self._homes.with_code(game)
        return home.settings if home else self._listed.get(game)

    async def _closed_game(self, player: int | None, name: str) -> CreatedGame | None:
        """Return the closed home game with this code, if the player hosted it or played in it."""
        home = self._homes.with_code(name)
        # Another club's code is looked up like a wrong one, so a failing store shows no difference.
        return None if home and home.allows(player) else await self._stored_as_closed(player, name)

    async def _stored_as_closed(self, player: int | None, name: str) -> CreatedGame | None:
        code = as_code(name)
        if not (player and code) or self._games.is_listed(name):
            return None
        closed = await self._homes.closed_for(player, code)
        return closed[0].game if closed else None

    async def _open_ledger(self, game: str, viewer: int | None) -> TableLedger:
        settings = self._settings_of(game)
        if not isinstance(settings, CashSettings):
            raise _no_ledger(game)
        stored = await self._store.table_ledger(game, viewer)
        # A list of the people would give the NPCs away. A home game lists its members anyway.
        rows, is_hidden = stored.rows, settings.hide_npcs and game in self._listed
        if is_hidden:
            rows = {player: row for player, row in rows.items() if player == viewer}
        return TableLedger(
            game=game,
            title=settings.title or game,
            is_open=True,
            own_chips=settings.own_chips,
            corrections=stored.corrections,
            rows=_balanced(rows, is_whole=stored.is_whole and not is_hidden),
        )

    async def _closed_ledger(self, game: CreatedGame, viewer: int | None) -> TableLedger:
        if game.kind != "cash":
            raise _no_ledger(game.id)
        stored = await self._store.table_ledger(game.id, viewer)
        return TableLedger(
            game=game.id,
            title=title_of(game),
            is_open=False,
            own_chips=bool(game.settings.get("settings", {}).get("own_chips")),
            corrections=stored.corrections,
            rows=_balanced(stored.rows, is_whole=stored.is_whole),
        )


def _no_ledger(game: str) -> Refusal:
    return Refusal(
        Code.NOT_ALLOWED, "Only a cash game has a ledger.", hint=f"Try 'standings {game}'."
    )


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
