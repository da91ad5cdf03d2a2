"""A club's recurring games are set up here, and each is opened as a home game when it is due."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import asdict, replace
from twisted.internet.defer import Deferred

from merlion.clock import Clock
from merlion.games.schedule import Schedule
from merlion.games.settings import DAY_SECONDS
from merlion.history.club import Club, RecurringGame
from merlion.lobby.club_directory import ClubDirectory, require_role
from merlion.lobby.clubs.updates import ClubUpdates
from merlion.lobby.home_games.host_options import bad_setting, read_schedule, with_changes
from merlion.lobby.home_games.hosting import Hosting
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.protocol import clubs as k
from merlion.protocol.commands import Host
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.parsing import build_command
from merlion.protocol.plain_text import plain
from merlion.protocol.rows import iso_time
from merlion.table.context import Player
from merlion.timer import Timer

ENTRY_OPENS_SECONDS = DAY_SECONDS  # before a tournament's start
LATEST_SECONDS = 3600  # after its time, for a game that was missed while the room was stopped
MAX_TIMES = 14

_START_HINT = f"needs a time that recurs, as in start=Fri 19:30, or up to {MAX_TIMES} of them"
_SECONDS_BETWEEN_LOOKS = 60  # since starts are by the wall clock, which may be set meanwhile


def schedule_of(game: RecurringGame) -> Schedule:
    return Schedule.from_config(list(game.start)).in_zone(game.timezone)


def starts_of(game: RecurringGame) -> Iterator[float]:
    """Yield the starts for which no game is open yet, without end."""
    schedule, at = schedule_of(game), game.next_at
    while at:
        yield at
        at = schedule.next_after(at) or 0


def recurring_row(game: RecurringGame) -> k.RecurringRow:
    return k.RecurringRow(
        number=game.number,
        title=plain(game.options["settings"]["title"]),
        kind=game.options["kind"],
        when=schedule_of(game).in_words,
        next_at=iso_time(game.next_at),
        timezone=game.timezone,
    )


def _opens_at(game: RecurringGame) -> float:
    return game.next_at - (ENTRY_OPENS_SECONDS if game.options["kind"] == "tournament" else 0)


class RecurringGames:
    """This handles `schedule` and `unschedule`. Every node looks, and one opens each game."""

    def __init__(
        self,
        clubs: ClubDirectory,
        updates: ClubUpdates,
        homes: HomeGames,
        hosting: Hosting,
        clock: Clock,
    ) -> None:
        self._clubs = clubs
        self._updates = updates
        self._homes = homes
        self._hosting = hosting
        self._now = clock.wall_time
        self._next_look = Timer(clock)
        self._is_looking = self._is_stopped = False
        clubs.observers.append(lambda old, club: self._look_soon() if club.recurring else None)

    def configure(self, settings: RoomSettings) -> None:
        self._most = settings.clubs.max_recurring
        self._look_soon()

    def stop(self) -> None:
        self._is_stopped = True
        self._next_look.cancel()

    @handles(k.ScheduleGame)
    async def _schedule(
        self, session: Session, player: Player, command: k.ScheduleGame
    ) -> k.Scheduled:
        settings = dict(command.settings)
        start, zone = settings.pop("start", None), settings.pop("timezone", None)
        wanted = replace(command, settings=settings, club=command.club or "")
        options = await self._hosting.checked_options(player, wanted)
        club = self._clubs.meant(player.id, options.club)
        times = tuple(map(str, start if isinstance(start, list) else [start] if start else []))
        schedule, zone = read_schedule(list(times), zone or club.timezone) if times else (None, "")
        if schedule is None or not schedule.repeats or len(times) > MAX_TIMES:
            raise bad_setting("start", _START_HINT)
        first, most = schedule.next_after(self._now()) or 0, self._most

        def add(club: Club) -> Club:
            require_role(club, player.id, k.MANAGERS)
            if len(club.recurring) >= most:
                raise Refusal(Code.NOT_ALLOWED, f"A club may have {most} recurring games.")
            game = RecurringGame(
                number=club.last_recurring + 1,
                options=asdict(options),
                start=times,
                timezone=zone,
                host=player.id,
                next_at=first,
            )
            return replace(club, recurring=(*club.recurring, game), last_recurring=game.number)

        self._homes.count_creation(player)  # Its first night may open at once.
        club = await self._updates.change_for(player, club, add)
        row = recurring_row(club.recurring[-1])
        return k.Scheduled(club=club.id, name=club.name, recurring=row)

    @handles(k.Unschedule)
    async def _unschedule(
        self, session: Session, player: Player, command: k.Unschedule
    ) -> k.ClubReply:
        def remove(club: Club) -> Club:
            require_role(club, player.id, k.MANAGERS)
            others = tuple(game for game in club.recurring if game.number != command.number)
            if others == club.recurring:
                hint = "'club' numbers them."
                raise Refusal(Code.NOT_FOUND, f"{club.name} has no such game.", hint=hint)
            return replace(club, recurring=others)

        club = self._clubs.meant(player.id, command.club)
        await self._updates.change_for(player, club, remove)
        return k.ClubReply(club=club.id, name=club.name)

    def _look_soon(self, seconds: float = 0) -> None:
        if not (self._is_stopped or self._is_looking):
            self._next_look.start(seconds, lambda: Deferred.fromCoroutine(self._look()))

    async def _look(self) -> None:
        self._is_looking, tried = True, set()
        try:
            for club in self._clubs:
                for game in (g for g in club.recurring if _opens_at(g) <= self._now()):
                    tried.add((club.id, game.number, game.next_at))
                    # Another node has opened it, or else the next look tries again.
                    with suppress(Refusal):
                        await self._open(club, game)
        finally:
            self._is_looking = False
            waits = [
                _SECONDS_BETWEEN_LOOKS
                if (club.id, game.number, game.next_at) in tried
                else _opens_at(game) - self._now()
                for club in self._clubs
                for game in club.recurring
            ]
            if waits:
                self._look_soon(max(0, min(_SECONDS_BETWEEN_LOOKS, *waits)))

    async def _open(self, club: Club, game: RecurringGame) -> None:
        earliest = self._now() - LATEST_SECONDS
        following = schedule_of(game).next_after(max(game.next_at, earliest)) or 0
        move_on = partial(_moved_on, game, following)
        if game.next_at < earliest:
            await self._updates.change(club, move_on)
            return
        self._homes.require_room_in(club.id)
        options = build_command(Host, game.options)
        due = {"auto_start": True} if options.kind == "cash" else {"start": iso_time(game.next_at)}
        managers = club.with_role(*k.MANAGERS)
        host = next((m for m in managers if m.id == game.host), club.with_role(k.Role.OWNER)[0])
        made = self._homes.new_game(Player(host.id, host.name, True), with_changes(options, due))
        # In one transaction, so that a crash can neither lose a night nor open it twice.
        await self._updates.change(club, move_on, made)
        await self._homes.open_everywhere(made)


def _moved_on(game: RecurringGame, next_at: float, club: Club) -> Club:
    if not any((g.number, g.next_at) == (game.number, game.next_at) for g in club.recurring):
        raise Refusal(Code.NOT_FOUND, "That game has been opened already, or no longer recurs.")
    moved = (replace(g, next_at=next_at) if g.number == game.number else g for g in club.recurring)
    return replace(club, recurring=tuple(moved))
