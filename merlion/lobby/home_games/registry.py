"""Making home games, letting people in, the host's commands, and clearing idle games away."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from attrs import evolve
from msgspec.structs import replace
from twisted.internet.defer import Deferred

from merlion.games.cash.game import CashGame
from merlion.games.cash.settings import CashSettings
from merlion.games.context import GameContext
from merlion.games.game import Game, RunControl
from merlion.games.holds import Hold
from merlion.games.tournament.game import Tournament
from merlion.games.tournament.settings import TournamentSettings
from merlion.history.saved import MadeGame
from merlion.lobby.cluster import Cluster, GameFactory
from merlion.lobby.game_directory import GameDirectory, first_run
from merlion.lobby.home_games.home_game import HomeGame
from merlion.lobby.home_games.host_options import game_settings
from merlion.lobby.home_games.invite_codes import as_code, new_code
from merlion.lobby.limits.rate_limit import RateLimit
from merlion.lobby.node_commands import Adopt, Shut
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.protocol import commands as c
from merlion.protocol.amounts import MAX_CHIPS
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.parsing import build_command
from merlion.protocol.plain_text import quoted
from merlion.protocol.replies import GameInfo, GameReply, Hosted, Reply
from merlion.store.committer import unavailable
from merlion.store.store import Store
from merlion.table.context import Player
from merlion.table.npc_budget import NpcBudget
from merlion.timer import Timer

_MINUTE = 60
_USUAL_ENTRY = 100
_CHECKS_FOR_IDLENESS = 10  # in each idle period
_GAMES_MADE_PER_MINUTE = 10


class HomeGames:
    def __init__(
        self, games: GameDirectory, cluster: Cluster, store: Store, context: GameContext
    ) -> None:
        self._games = games
        self._cluster = cluster
        self._event_router = cluster.event_router
        self._store = store
        self._npc_budget = NpcBudget(context.clock)
        self._context = evolve(context, npc_budget=self._npc_budget)
        self._homes: dict[str, HomeGame] = {}
        self._codes_used: set[str] = set()
        self._hosted: dict[int, list[str]] = {}
        self._guesses = RateLimit(0, _MINUTE, context.clock.seconds)
        self._makings = RateLimit(_GAMES_MADE_PER_MINUTE, _MINUTE, context.clock.seconds)

    @property
    def hosts(self) -> set[int]:
        return set(self._hosted)

    @property
    def codes(self) -> Collection[str]:
        return self._homes.keys()

    def configure(self, settings: RoomSettings) -> None:
        self._settings = settings.home
        self._npc_budget.cores = settings.home.npc_cores
        self._starting_chips = settings.accounts.starting_chips
        self._guesses.set_amount(settings.limits.wrong_codes_per_address_minute)

    def reopen_all(self) -> None:
        """Those that were open when the room last stopped, whatever its limits are now."""
        for made in self._store.made_games:
            if made.host is not None:
                self.adopt(made)

    def adopt(self, made: MadeGame) -> None:
        if made.host and made.id not in self._codes_used and not self._games.has(made.id):
            wish = build_command(c.Host, made.settings)
            settings = game_settings(made.id, wish, self._settings.pace, MAX_CHIPS)
            self._open(settings, Player(made.host, dict(made.members)[made.host], False), wish)
        if home := self._homes.get(made.id):
            home.take_in(made)

    def hosted_by(self, player: int) -> tuple[str, ...]:
        return tuple(self._hosted.get(player, ()))

    def get(self, game: Game) -> HomeGame | None:
        return self._homes.get(game.id)

    def with_code(self, name: str) -> HomeGame | None:
        """Not counted as a guess, so the answer is for its host and the operator alone."""
        return None if self._games.is_listed(name) else self._homes.get(as_code(name) or "")

    def find(self, session: Session, name: str) -> Game:
        """A listed game, or the home game whose code this is. Every name a client gives passes."""
        code, player = as_code(name), session.player
        own = self._event_router.location_of(player.id).games if player else []
        # A game that is closing has lost its name, but its players have a hand to finish.
        if name in own and name not in self._homes:
            return self._games[name]
        if code is None or self._games.is_listed(name):
            return self._games.find(name)
        home = self._homes.get(code)
        if home and player and player.id in home.members:
            return home.game
        if home is None and code in self._codes_used:
            # It opens nothing, so the pages that still ask for it are not counted as guessing.
            raise Refusal(Code.NOT_FOUND, f"The home game {code} has closed.")
        # Refused before looking, or a guesser would still learn which guess was right.
        if not self._guesses.spend(session.address):
            raise Refusal(Code.RATE_LIMITED, "Too many wrong codes. Wait a minute.")
        if home is None:
            hint = self._games.hint(name) or " Check it with the host: the game may be over."
            raise Refusal(Code.NOT_FOUND, f"No game has the name or code {quoted(name)}.{hint}")
        self._guesses.refund(session.address)
        if player:
            home.let_in(player)
            self._share_members(home)
        return home.game

    def id_meant(self, name: str) -> str:
        """For a player's own records. Any code will do, so this tells a guesser nothing."""
        code = None if self._games.is_listed(name) else as_code(name)
        return code or self._games.find(name).id

    def describe(self, game: Game) -> GameInfo:
        home = self.get(game)
        return GameInfo(
            game=game.id,
            runs=tuple(game.summaries()),
            structure=game.structure,
            host=home.host.name if home else None,
            members=tuple(member.name for member in home.members.values()) if home else (),
        )

    async def host(self, player: Player, wish: c.Host) -> Hosted:
        self._require_room_for(player)
        if wish.kind == "tournament" and wish.entry is None:
            wish = replace(wish, entry=min(_USUAL_ENTRY, self._starting_chips))
        code = self._unused_code()
        settings = game_settings(code, wish, self._settings.pace, self._starting_chips)
        if Hold.STORAGE in self._games.holds:
            raise unavailable()
        if not self._makings.spend(player.id):
            raise Refusal(Code.RATE_LIMITED, "You have made too many games. Wait a minute.")
        home = self._open(settings, player, wish)
        home.let_in(player)
        await self._store.save_game(home.saved)
        await self._cluster.order(Adopt(home.saved))
        await self._cluster.bring_up(code)
        return Hosted(game=code, run=1, kind=wish.kind)

    def only_game_of(self, host: Player | None) -> str:
        held = self.hosted_by(host.id) if host else ()
        if not held:
            raise Refusal(Code.NOT_ALLOWED, "You are not hosting a game. Name one, or 'host' one.")
        if len(held) > 1:
            raise Refusal(Code.BAD_COMMAND, f"You host {', '.join(held)}. Name one of them.")
        return held[0]

    async def manage(self, home: HomeGame, command: c.HostCommand, host: str | None) -> GameReply:
        """Carry out a command from the named `host`, or with None from the operator."""
        game, run = home.game, first_run(home.game)
        if isinstance(command, c.Close):
            reason = f"{host or 'The operator'} has closed {game.id}."
            await self._close(home, reason, may_refund=host is None)
        elif isinstance(command, c.Remove):
            home.remove(command.player)
            await self._share_members(home)
        elif isinstance(command, RunControl):
            is_shared = (
                isinstance(command, c.Cancel) and host and await game.share_pool(command.run)
            )
            if not is_shared:
                await game.control(command)
        return GameReply(game=game.id, run=run)

    def shut(self, home: HomeGame, reason: str) -> None:
        """The code stops working at once. The game stays until its last player has been paid."""
        game = home.game
        home.idleness.cancel()
        del self._homes[game.id]
        self._hosted[home.host.id].remove(game.id)
        if not self._hosted[home.host.id]:
            del self._hosted[home.host.id]
        for player in home.members:
            home.notify(player, "closed", reason)
        self._games.close(game)

    def stop(self) -> None:
        for home in self._homes.values():
            home.idleness.cancel()

    def _require_room_for(self, player: Player) -> None:
        held, most = self.hosted_by(player.id), self._settings.games_per_host
        if not most or not self._settings.max_games:
            raise Refusal(Code.NOT_ALLOWED, "This room has no home games.")
        if len(held) >= most:
            message = f"You may host {most} at a time. Close one first: {', '.join(held)}."
            raise Refusal(Code.NOT_ALLOWED, message)
        if len(self._homes) >= self._settings.max_games:
            raise Refusal(Code.UNAVAILABLE, "The room has as many home games as it may. Try later.")

    def _unused_code(self) -> str:
        while True:
            code = new_code(self._context.entropy)
            has_stored_runs = self._context.store.last_run(code)[0]
            if not (code in self._codes_used or has_stored_runs or self._games.has(code)):
                return code

    def _open(
        self, settings: CashSettings | TournamentSettings, host: Player, wish: c.Host
    ) -> HomeGame:
        make: GameFactory
        if isinstance(settings, CashSettings):
            make = partial(CashGame, settings, is_home=True)
        else:
            make = partial(Tournament, settings)
        game = self._cluster.place(settings.id, make, self._context)
        idleness = Timer(self._context.clock)
        home = self._homes[game.id] = HomeGame(game, host, wish, idleness, self._event_router)
        self._codes_used.add(game.id)
        self._hosted.setdefault(host.id, []).append(game.id)
        self._games.add(game, is_listed=False)
        self._watch_for_idleness(home, 0)
        return home

    def _watch_for_idleness(self, home: HomeGame, idle_checks: int) -> None:
        """A game is idle while nobody who is connected is playing in it or watching it."""
        router, code = self._event_router, home.game.id
        connected = (
            p for p in home.members if p in router.sessions or p in self._cluster.elsewhere
        )
        if any(code in router.location_of(player).games for player in connected):
            idle_checks = 0
        seconds = self._settings.idle_seconds / _CHECKS_FOR_IDLENESS
        home.idleness.start(seconds, self._watch_for_idleness, home, idle_checks + 1)
        if idle_checks >= _CHECKS_FOR_IDLENESS:
            Deferred.fromCoroutine(self._close_as_idle(home))

    async def _close_as_idle(self, home: HomeGame) -> None:
        reason = f"{home.game.id} has been closed, since nobody was using it."
        with suppress(Refusal):  # The next check tries again.
            await self._close(home, reason, may_refund=False)

    async def _close(self, home: HomeGame, reason: str, *, may_refund: bool) -> None:
        """The closing is stored before anyone is told of it, so that a crash cannot undo it."""
        code = home.game.id
        if Hold.STORAGE in self._games.holds:
            raise unavailable()
        if not may_refund and await home.game.share_pool(None):
            self._store.forget_game(code)  # Not awaited, since the table has just been told.
        else:
            await self._store.forget_game(code)
        if code in self._homes:
            told = self._cluster.order(Shut(code, reason))
            self.shut(home, reason)
            await told

    def _share_members(self, home: HomeGame) -> Deferred[dict[str, Reply]]:
        self._store.save_members(home.saved)
        return self._cluster.order(Adopt(home.saved))
