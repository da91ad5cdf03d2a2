"""One home game's host, members and settings are kept here."""

from attrs import Factory, define
from msgspec.structs import asdict

from merlion.games.cash.hosted_game import HostedCashGame
from merlion.games.context import GameContext
from merlion.games.game import Game
from merlion.games.tournament.game import Tournament
from merlion.games.tournament.settings import TournamentSettings
from merlion.history.saved import CreatedGame
from merlion.lobby.auth.names import name_key
from merlion.lobby.club_directory import ClubDirectory
from merlion.lobby.event_router import EventRouter
from merlion.lobby.game_directory import first_run
from merlion.lobby.home_games.host_options import HomeGameSettings
from merlion.lobby.session import Session
from merlion.protocol.clubs import Role
from merlion.protocol.commands import Host
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import Notice
from merlion.protocol.plain_text import plain, quoted
from merlion.protocol.rows import HomeRow, iso_time
from merlion.table.context import Player
from merlion.timer import Timer

MAX_MEMBERS = 500


def host_of(game: CreatedGame) -> Player:
    """Return a stored game's host. One who was removed during a handover has no name there."""
    return Player(game.host or 0, dict(game.members).get(game.host or 0, "The host"), False)


def title_of(game: CreatedGame) -> str:
    return plain(game.settings.get("settings", {}).get("title", "")) or game.id


def home_row(game: CreatedGame, closed_at: float | None = None) -> HomeRow:
    return HomeRow(
        game=game.id,
        title=title_of(game),
        kind=game.kind,
        host=host_of(game).name,
        closed_at=None if closed_at is None else iso_time(closed_at),
        club=game.settings.get("club"),
    )


@define(eq=False)
class GameMaker:
    """This opens a home game whenever this node is to run it, and passes on new settings."""

    settings: HomeGameSettings
    _opened: HostedCashGame | Tournament | None = None

    def __call__(self, context: GameContext) -> Game:
        if isinstance(self.settings, TournamentSettings):
            self._opened = Tournament(self.settings, context)
        else:
            self._opened = HostedCashGame(self.settings, context)
        return self._opened

    def reconfigure(self, settings: HomeGameSettings) -> None:
        self.settings = settings
        if self._opened:
            self._opened.reconfigure(settings)  # type: ignore[arg-type]  # Its kind never changes.


@define(eq=False)
class HomeGame:
    """This is one home game. `members` have given the code, and `removed` may not use it again."""

    game: Game
    maker: GameMaker
    host: Player
    options: Host
    version: int
    idle_timer: Timer
    event_router: EventRouter[Session]
    clubs: ClubDirectory
    members: dict[int, Player] = Factory(dict)
    removed: set[int] = Factory(set)

    @property
    def settings(self) -> HomeGameSettings:
        return self.maker.settings

    @property
    def saved(self) -> CreatedGame:
        return CreatedGame(
            id=self.game.id,
            kind=self.options.kind,
            settings=asdict(self.options),
            host=self.host.id,
            members=tuple((member.id, member.name) for member in self.members.values()),
            removed=tuple(self.removed),
            version=self.version,
        )

    def start_after(self, moment: float) -> float | None:
        """Return the time set for a tournament's start, if that is later than this."""
        settings = self.settings
        return (
            settings.start.next_after(moment) if isinstance(settings, TournamentSettings) else None
        )

    def allows(self, player: int | None) -> bool:
        """False for anyone outside its club. Any other game allows whoever has its code."""
        club = self.options.club
        return club is None or self.clubs.is_member(club, player or 0)

    def is_known_to(self, player: int) -> bool:
        if self.options.club:
            return self.allows(player) and player not in self.removed
        return player in self.members

    def may_direct(self, player: int) -> bool:
        club = self.options.club
        return self.clubs.is_manager(club, player) if club else player == self.host.id

    def drop_non_members(self) -> None:
        """Forget whoever is no longer in its club, and put out those who have been removed."""
        for player in [player for player in self.members if not self.allows(player)]:
            if self.clubs.role_of(self.options.club or "", player) == Role.REMOVED:
                self.game.expel(player)
            del self.members[player]

    def admit(self, player: Player) -> None:
        if player.id in self.removed:
            raise Refusal(Code.NOT_ALLOWED, f"The host has removed you from {self.game.id}.")
        if len(self.members) + len(self.removed) >= MAX_MEMBERS and not self.options.club:
            raise Refusal(Code.NOT_ALLOWED, f"{self.game.id} has had as many guests as it may.")
        self.members[player.id] = player

    def member_named(self, name: str) -> Player:
        key = name_key(name)
        player = next((p for p in self.members.values() if name_key(p.name) == key), None)
        if player is None:
            raise Refusal(Code.NOT_FOUND, f"No person called {quoted(name)} is in {self.game.id}.")
        return player

    def remove(self, player: Player) -> None:
        if player.id == self.host.id:
            hint = "Type 'leave' or 'close' instead."
            raise Refusal(Code.NOT_ALLOWED, "The host cannot be removed.", hint=hint)
        self.game.expel(player.id)
        self._bar(player.id)

    def merge_members(self, made: CreatedGame) -> None:
        """Add whoever was admitted or removed before a restart, or on another node."""
        for player in set(made.removed) - self.removed:
            self._bar(player)
        for player, name in made.members:
            if player not in self.removed:
                self.members.setdefault(player, Player(player, name, False))
        self.drop_non_members()

    def _bar(self, player: int) -> None:
        self.removed.add(player)
        if self.members.pop(player, None):
            self.notify(player, "removed", f"The host has removed you from {self.game.id}.")

    def notify_all(self, topic: str, text: str) -> None:
        """Tell the members who are connected to this node."""
        for player in self.members:
            self.notify(player, topic, text)

    def notify(self, player: int, topic: str, text: str) -> None:
        notice = Notice(game=self.game.id, run=first_run(self.game), topic=topic, text=text)
        self.event_router.tell(player, notice)
