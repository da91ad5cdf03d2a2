"""A club's page, its leaderboards and its calendar are made here, for its members alone."""

import hmac
from itertools import islice
from math import inf
from zlib import crc32

from attrs import frozen

from merlion.clock import Clock
from merlion.history.club import Club
from merlion.history.seasons import Season, seasons_until
from merlion.lobby.club_directory import ClubDirectory
from merlion.lobby.clubs.recurring import recurring_row, starts_of
from merlion.lobby.home_games.home_game import HomeGame, home_row
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.limits.bans_and_mutes import BansAndMutes
from merlion.lobby.limits.rate_limit import HOUR, MINUTE, RateLimit
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.protocol import clubs as k
from merlion.protocol.commands import MAX_HISTORY, MAX_STANDINGS
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.rows import GameState, iso_time
from merlion.store.store import Store
from merlion.table.context import Player

CALENDARS_PER_MINUTE = 10

_EVENTS_OF_EACH_GAME = 26
_EVENT_SECONDS = 3 * HOUR


@frozen(kw_only=True)
class ClubEvent:
    """This is one game in a club's calendar."""

    uid: str
    title: str
    starts_at: float
    seconds: float
    description: str
    url: str


class ClubReports:
    """This answers `clubs`, `club` and `season`, and the routes that serve the same."""

    def __init__(
        self, clubs: ClubDirectory, homes: HomeGames, bans: BansAndMutes, store: Store, clock: Clock
    ) -> None:
        self._bans = bans
        self._clubs = clubs
        self._homes = homes
        self._store = store
        self._now = clock.wall_time
        self._calendars = RateLimit(CALENDARS_PER_MINUTE, MINUTE, clock.seconds)

    def configure(self, settings: RoomSettings) -> None:
        self._room = settings

    @handles(k.ListClubs)
    def _list(self, session: Session, player: Player, query: k.ListClubs) -> k.ClubList:
        own = self._clubs.of_player(player.id, [*k.MEMBERS, k.Role.PENDING])
        rows = (k.ClubRow(club=c.id, name=c.name, role=self._role(c, player.id)) for c in own)
        return k.ClubList(clubs=tuple(sorted(rows, key=lambda row: row.name.casefold())))

    @handles(k.ShowClub)
    async def _show(self, session: Session, player: Player, query: k.ShowClub) -> k.ClubInfo:
        club = self._clubs.meant(player.id, query.club)
        closed = await self._store.closed_games_of(0, [club.id], MAX_HISTORY)
        club = self._clubs.meant(player.id, club.id)  # They may have been removed meanwhile.
        role, rules = self._role(club, player.id), club.seasons[-1]
        is_manager = role in k.MANAGERS
        members = sorted(
            club.members if is_manager else club.with_role(*k.MEMBERS),
            key=lambda member: (list(k.Role).index(member.role), member.name.casefold()),
        )
        return k.ClubInfo(
            club=club.id,
            name=club.name,
            role=role,
            invitation=club.invitation if is_manager else None,
            link=self._room.invitation_link(club.invitation) if is_manager else None,
            calendar=f"/api/clubs/{club.id}/calendar.ics?key={_calendar_key(club, player.id)}",
            settings={
                "approve": club.approve,
                "timezone": rules.timezone,
                "season": rules.length,
                "points": rules.points,
                "best": rules.best,
            },
            members=tuple(
                k.MemberRow(
                    name=member.name,
                    role=member.role,
                    connected=member.role in k.MEMBERS and self._homes.is_connected(member.id),
                )
                for member in members
            ),
            games=tuple(map(_game_row, self._homes.of_club(club.id))),
            recurring=tuple(map(recurring_row, club.recurring)),
            past=tuple(home_row(each.game, each.closed_at) for each in closed),
        )

    @handles(k.ShowSeason)
    async def _season(self, session: Session, player: Player, query: k.ShowSeason) -> k.Leaderboard:
        return await self.leaderboard(player.id, query)

    async def leaderboard(self, player: int, query: k.ShowSeason) -> k.Leaderboard:
        club = self._clubs.meant(player, query.club)
        seasons = seasons_until(club.seasons, self._now())
        if (query.number or 0) > len(seasons):
            raise Refusal(Code.NOT_FOUND, f"The seasons of {club.name} go up to {len(seasons)}.")
        season = seasons[(query.number or 0) - 1]
        standings = await self._store.clubs.leaderboard(club.id, season)
        return k.Leaderboard(
            club=club.id,
            name=club.name,
            season=_season_row(season),
            seasons=tuple(map(_season_row, seasons)),
            points=season.rules.points,
            best=season.rules.best,
            standings=tuple(standings[:MAX_STANDINGS]),
        )

    def calendar(self, club_id: str, key: str) -> tuple[str, list[ClubEvent]]:
        """Return a club's name and its games to come, given a present member's own key."""
        club, holder = self._clubs.get(club_id), key.partition("-")[0]
        player = int(holder) if holder.isdecimal() and len(holder) < 20 else 0
        is_right = club and hmac.compare_digest(key.encode(), _calendar_key(club, player).encode())
        is_member = self._clubs.is_member(club_id, player) and not self._bans.is_banned(player)
        if not (club and is_right and is_member):
            raise Refusal(Code.NOT_FOUND, "There is no such calendar.")
        self._calendars.require(player, "That calendar has been fetched too often.")
        starts = [
            (at, home.settings.title)
            for home in self._homes.of_club(club.id)
            if (at := home.start_after(0))
        ]
        for game in club.recurring:
            title = recurring_row(game).title
            starts += [(at, title) for at in islice(starts_of(game), _EVENTS_OF_EACH_GAME)]
        url = self._room.public_url and f"{self._room.public_url}/#/club/{club.id}"
        events = [
            ClubEvent(
                # The same before and after its game opens, so that it is not shown twice.
                uid=f"{club.id}-{at:.0f}-{crc32(title.encode()):x}@merlion",
                title=title,
                starts_at=at,
                seconds=_EVENT_SECONDS,
                description=f"Poker with {club.name}",
                url=url,
            )
            for at, title in sorted({*starts})
        ]
        return club.name, events

    def _role(self, club: Club, player: int) -> k.Role:
        return self._clubs.role_of(club.id, player) or k.Role.REMOVED


def _calendar_key(club: Club, player: int) -> str:
    """Return a member's key. A calendar program sends no token, so the address must be secret."""
    return f"{player}-{hmac.new(club.secret.encode(), b'%d' % player, 'sha256').hexdigest()[:32]}"


def _game_row(home: HomeGame) -> k.ClubGameRow:
    row = next(iter(home.game.summaries()), None)  # None while no node has it open.
    return k.ClubGameRow(
        game=home.game.id,
        title=home.settings.title,
        kind=home.options.kind,
        state=row.state if row else GameState.PAUSED,
        players=row.players if row else 0,
        starts_at=getattr(row, "starts_at", None),
    )


def _season_row(season: Season) -> k.SeasonRow:
    return k.SeasonRow(
        number=season.number,
        name=season.name,
        starts_at=iso_time(season.starts_at),
        ends_at=None if season.ends_at == inf else iso_time(season.ends_at),
    )
