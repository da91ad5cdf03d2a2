"""Home games are created, found and closed here, and idle ones are cleared away."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress

from attrs import evolve
from msgspec.structs import asdict, replace
from twisted.internet.defer import Deferred

from merlion.games.context import GameContext
from merlion.games.game import Game
from merlion.games.holds import Hold
from merlion.history.club import Club
from merlion.history.saved import CreatedGame
from merlion.lobby.club_directory import ClubDirectory
from merlion.lobby.cluster import Cluster
from merlion.lobby.game_directory import GameDirectory
from merlion.lobby.home_games.home_game import GameMaker, HomeGame, host_of
from merlion.lobby.home_games.host_options import HomeGameSettings, SettingsReader, game_settings
from merlion.lobby.home_games.invite_codes import InviteCodes, as_code, new_code
from merlion.lobby.limits.rate_limit import MINUTE, RateLimit
from merlion.lobby.node_commands import CloseGame, NotifyMembers, OpenGame
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.protocol import commands as c
from merlion.protocol.clubs import MEMBERS
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import RoomNotice
from merlion.protocol.parsing import build_command
from merlion.protocol.plain_text import sentence
from merlion.protocol.replies import Reply
from merlion.store.closed_games import ClosedGame
from merlion.store.committer import unavailable
from merlion.store.store import Store
from merlion.table.context import Player
from merlion.table.npc_budget import NpcBudget
from merlion.timer import Timer

_CHECKS_FOR_IDLENESS = 10  # in each idle period
_GAMES_MADE_PER_MINUTE = 10


class HomeGames:
    """This is the registry of the open home games."""

    def __init__(
        self,
        games: GameDirectory,
        cluster: Cluster,
        store: Store,
        reader: SettingsReader,
        clubs: ClubDirectory,
        context: GameContext,
    ) -> None:
        self._games = games
        self._cluster = cluster
        self._router = cluster.event_router
        self._store = store
        self._reader = reader
        self._clubs = clubs
        clubs.observers.append(self._review_club_members)
        self._npc_budget = NpcBudget(context.clock)
        self._context = evolve(context, npc_budget=self._npc_budget)
        self.on_club_game: Callable[[str], None] = lambda club: None  # as it opens on this node
        self._homes: dict[str, HomeGame] = {}
        self._invites = InviteCodes(games, context.clock.seconds)
        self._hosted: dict[int, list[str]] = {}
        self._creations = RateLimit(_GAMES_MADE_PER_MINUTE, MINUTE, context.clock.seconds)

    @property
    def hosts(self) -> set[int]:
        return set(self._hosted)

    @property
    def codes(self) -> Collection[str]:
        return self._homes.keys()

    def configure(self, settings: RoomSettings) -> None:
        self._settings, self._club_limits = settings.home, settings.clubs
        self._npc_budget.cores = settings.home.npc_cores
        self._invites.wrong_guesses.set_amount(settings.limits.wrong_codes_per_address_minute)

    def reopen_all(self) -> None:
        """Open those that were open when the room last stopped, whatever its limits are now."""
        for made in self._store.created_games:
            if made.host is not None:
                self.open_saved(made)

    def open_saved(self, made: CreatedGame) -> None:
        """Open a game that was made before a restart or on another node, or bring it up to date."""
        host = host_of(made)
        options = build_command(c.Host, made.settings)
        if made.id not in self._invites.used and not self._games.has(made.id):
            self._announce_to_club(self._open(made.id, host, options, made.version))
        if home := self._homes.get(made.id):
            home.merge_members(made)
            if made.version > home.version:
                if host.id != home.host.id:
                    self._drop_host(home)
                    self._hosted.setdefault(host.id, []).append(made.id)
                home.host, home.options, home.version = host, options, made.version
                home.maker.reconfigure(self.settings_of(made.id, host.id, options))

    def __getitem__(self, code: str) -> HomeGame:
        return self._homes[code]

    def with_member(self, player: int) -> list[HomeGame]:
        return [home for home in reversed(self._homes.values()) if home.is_known_to(player)]

    def of_club(self, club: str) -> list[HomeGame]:
        return [home for home in self._homes.values() if home.options.club == club]

    def joined_in(self, club: str, player: int) -> list[str]:
        joined = self._router.location_of(player).joined
        return [home.game.id for home in self.of_club(club) if home.game.id in joined]

    def closed_for(self, player: int, only: str | None = None) -> Deferred[list[ClosedGame]]:
        """Return the closed games that a player may look up, latest first, or `only` one."""
        return self._store.closed_games_of(player, self._clubs.ids_of(player), c.MAX_HISTORY, only)

    def is_connected(self, player: int) -> bool:
        return player in self._router.sessions or player in self._cluster.elsewhere

    def hosted_by(self, player: int) -> tuple[str, ...]:
        return tuple(self._hosted.get(player, ()))

    def get(self, game: Game) -> HomeGame | None:
        return self._homes.get(game.id)

    def with_code(self, name: str) -> HomeGame | None:
        """Find a home game without counting a guess. Tell only its host or the operator."""
        return None if self._games.is_listed(name) else self._homes.get(as_code(name) or "")

    def find(self, session: Session, name: str) -> Game:
        """Return the listed or home game that a client has named, and admit them to a home game.

        Every name that a client gives goes through here, so that guesses at codes are counted.
        """
        code, player = as_code(name), session.player
        own = self._router.location_of(player.id).games if player else []
        # A game that is closing has lost its name, but its players have a hand to finish.
        if name in own and name not in self._homes:
            return self._games[name]
        if code is None or self._games.is_listed(name):
            return self._games.find(name)
        home = self._homes.get(code)
        if home and player and player.id in home.members:
            return home.game
        club = self._invites.used.get(code)
        is_allowed = club is None or self._clubs.is_member(club, player.id if player else 0)
        if not (home and club and is_allowed):  # The club has told them its code.
            self._invites.check(
                name, code, session.address, is_open=home is not None, is_allowed=is_allowed
            )
        home = self._homes[code]
        if player:
            home.admit(player)
            self.save_members(home)
        return home.game

    def id_meant(self, name: str) -> str:
        """Return a game's id for a player's own records. Any code passes, so none is revealed."""
        code = None if self._games.is_listed(name) else as_code(name)
        return code or self._games.find(name).id

    def settings_of(self, code: str, host: int, options: c.Host) -> HomeGameSettings:
        return game_settings(code, host, options, self._settings.pace, self._reader)

    async def create(self, host: Player, options: c.Host) -> str:
        """Open a game with options that have been checked, and return its code."""
        if Hold.STORAGE in self._games.holds:
            raise unavailable()
        self.count_creation(host)
        home = self._open(self._unused_code(), host, options, 0)
        home.admit(host)
        self._announce_to_club(home)
        await self._store.save_game(home.saved)
        await self._cluster.broadcast(OpenGame(home.saved))
        await self._cluster.wait_until_open(home.game.id)
        return home.game.id

    def count_creation(self, host: Player) -> None:
        self._creations.require(host.id, "You have made too many games. Wait a minute.")

    def new_game(self, host: Player, options: c.Host) -> CreatedGame:
        """Return a game that has a code, but is neither stored nor open."""
        return CreatedGame(
            id=self._unused_code(),
            kind=options.kind,
            settings=asdict(options),
            host=host.id,
            members=((host.id, host.name),),
        )

    async def open_everywhere(self, made: CreatedGame) -> None:
        self.open_saved(made)
        await self._cluster.broadcast(OpenGame(made))

    def _announce_to_club(self, home: HomeGame) -> None:
        """Tell the club's other members on this node of its new game."""
        if club := self._clubs.get(home.options.club or ""):
            text = sentence(f"{club.name} has a new game, {home.settings.title}")
            notice = RoomNotice(topic="club_game", text=text, hint=f"Type 'join {home.game.id}'.")
            for member in club.with_role(*MEMBERS):
                if member.id not in home.members:
                    self._router.tell(member.id, notice)

    def _review_club_members(self, old: Club | None, club: Club) -> None:
        # Those in a disbanded club's games stay until each closes, and are told of it.
        for home in self.of_club(club.id) if club.members else ():
            home.drop_non_members()

    async def revise(self, home: HomeGame, revised: CreatedGame) -> None:
        """Store a game's new options or new host, and then give them to it on every node."""
        if Hold.STORAGE in self._games.holds:
            raise unavailable()
        self._require_version(home, version := revised.version)
        revised = replace(revised, version=version + 1)
        await self._store.save_members(revised)
        self._require_version(home, version)  # Of two at once, the store too keeps the first.
        self.open_saved(revised)
        await self._cluster.broadcast(OpenGame(revised))

    def _require_version(self, home: HomeGame, version: int) -> None:
        if home.version != version or home.game.id not in self._homes:
            raise Refusal(Code.UNAVAILABLE, f"{home.game.id} has just been changed. Try again.")

    def notify_members(self, home: HomeGame, topic: str, text: str) -> None:
        home.notify_all(topic, text)
        self._cluster.broadcast(NotifyMembers(home.game.id, topic, text))

    async def require_may_watch(self, player: int, game: Game) -> None:
        """Where there are no spectators, let only the host and those who are in a game watch it."""
        home, rows = self.get(game), game.summaries()
        if all(row.spectators for row in rows) if home is None else home.settings.spectators:
            return
        is_entered = game.id in self._router.location_of(player).joined and rows[0].kind != "cash"
        if not (is_entered or (home and home.may_direct(player)) or await game.is_playing(player)):
            raise Refusal(Code.NOT_ALLOWED, f"{game.id} allows no spectators.")

    async def enforce_spectators(self, game: Game, players: Iterable[Player]) -> None:
        """Stop any of these players watching who may no longer do so."""
        for player in list(players):
            if game.id in self._router.location_of(player.id).followed:
                try:
                    await self.require_may_watch(player.id, game)
                except Refusal:
                    with suppress(Refusal):  # They have just stopped.
                        await game.handle(player, c.Unwatch())

    def only_game_of(self, host: Player | None) -> str:
        """Return the game that a host means: the one that they host, or else direct and are in."""
        player = host.id if host else 0
        at = self._router.location_of(player).games
        directed = [code for code in at if code in self._homes and self[code].may_direct(player)]
        hosted = self.hosted_by(player)
        is_in_a_club = any(self[code].options.club for code in (*directed, *hosted))
        held = (directed or hosted) if is_in_a_club else hosted
        if not held:
            hint = "Name one, or 'host' one."
            raise Refusal(Code.NOT_ALLOWED, "You are not hosting a game.", hint=hint)
        if len(held) > 1:
            raise Refusal(
                Code.BAD_COMMAND, f"You host {', '.join(held)}.", hint="Name one of them."
            )
        return held[0]

    def close_here(self, home: HomeGame, reason: str) -> Deferred[None]:
        """Close the game on this node. Its code stops working at once, before anyone is paid."""
        game = home.game
        home.idle_timer.cancel()
        del self._homes[game.id]
        self._drop_host(home)
        home.notify_all("closed", reason)
        return self._games.close(game)

    def _drop_host(self, home: HomeGame) -> None:
        self._hosted[home.host.id].remove(home.game.id)
        if not self._hosted[home.host.id]:
            del self._hosted[home.host.id]

    def stop(self) -> None:
        for home in self._homes.values():
            home.idle_timer.cancel()

    def require_room_for(self, player: Player) -> None:
        held, most = self.own_games_of(player.id), self._settings.games_per_host
        if not most or not self._settings.max_games:
            raise Refusal(Code.NOT_ALLOWED, "This room has no home games.")
        if len(held) >= most:
            message = f"You may host {most} at a time. Close one first: {', '.join(held)}."
            raise Refusal(Code.NOT_ALLOWED, message)
        if len(self._homes) - self._club_games >= self._settings.max_games:
            raise Refusal(Code.UNAVAILABLE, "The room has as many home games as it may. Try later.")

    def require_room_in(self, club: str) -> None:
        if len(self.of_club(club)) >= (most := self._club_limits.games_per_club):
            raise Refusal(Code.NOT_ALLOWED, f"A club may have {most} games open. Close one first.")
        if self._club_games >= self._club_limits.max_games:
            raise Refusal(Code.UNAVAILABLE, "The room has as many club games as it may. Try later.")

    def own_games_of(self, player: int) -> list[str]:
        """Return the games that count toward a player's limit, as a club's do not."""
        return [code for code in self.hosted_by(player) if not self[code].options.club]

    @property
    def _club_games(self) -> int:
        return sum(home.options.club is not None for home in self._homes.values())

    def _unused_code(self) -> str:
        while True:
            code = new_code(self._context.entropy)
            has_stored_runs = self._context.store.last_run(code)[0]
            if not (code in self._invites.used or has_stored_runs or self._games.has(code)):
                return code

    def _open(self, code: str, host: Player, options: c.Host, version: int) -> HomeGame:
        maker = GameMaker(self.settings_of(code, host.id, options))
        game = self._cluster.add_game(code, maker, self._context)
        idle_timer = Timer(self._context.clock)
        home = HomeGame(game, maker, host, options, version, idle_timer, self._router, self._clubs)
        self._homes[code] = home
        self._invites.used[game.id] = options.club
        self._hosted.setdefault(host.id, []).append(game.id)
        self._games.add(game, is_listed=False)
        self._watch_for_idleness(home, 0)
        if options.club:
            self.on_club_game(options.club)
        return home

    def _watch_for_idleness(self, home: HomeGame, idle_checks: int) -> None:
        """Close the game once no connected member has played or watched it for long enough."""
        connected, now = filter(self.is_connected, home.members), self._context.clock.wall_time()
        is_in_use = any(home.game.id in self._router.location_of(p).games for p in connected)
        if is_in_use or home.start_after(now):
            idle_checks = 0
        seconds = self._settings.idle_seconds / _CHECKS_FOR_IDLENESS
        home.idle_timer.start(seconds, self._watch_for_idleness, home, idle_checks + 1)
        if idle_checks >= _CHECKS_FOR_IDLENESS:
            Deferred.fromCoroutine(self._close_as_idle(home))

    async def _close_as_idle(self, home: HomeGame) -> None:
        reason = f"{home.game.id} has been closed, since nobody was using it."
        with suppress(Refusal):  # The next check tries again.
            await self.close(home, reason, may_refund=False)

    async def close(self, home: HomeGame, reason: str, *, may_refund: bool) -> None:
        """Close the game on every node.

        It is deleted from the store first, so that a crash cannot reopen it. A game whose pool is
        to be shared is deleted last, since a restart refunds the runs of a game that has gone.
        """
        code = home.game.id
        if Hold.STORAGE in self._games.holds:
            raise unavailable()
        is_sharing = not may_refund and await home.game.share_pool(None)
        if not is_sharing:
            await self._store.forget_game(code)
        if code in self._homes:
            told = self._cluster.broadcast(CloseGame(code, reason))
            closed = self.close_here(home, reason)
            if is_sharing:
                closed.addCallback(lambda _: self._store.forget_game(code))
            await told

    def save_members(self, home: HomeGame) -> Deferred[dict[str, Reply]]:
        self._store.save_members(home.saved)
        return self._cluster.broadcast(OpenGame(home.saved))
