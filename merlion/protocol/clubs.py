"""These are the commands about clubs, with their replies and rows."""

from enum import StrEnum, auto
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from merlion.protocol.commands import Command, Host, Query
from merlion.protocol.redaction import without_secrets
from merlion.protocol.replies import Reply
from merlion.protocol.rows import HomeRow


class Role(StrEnum):
    """This is someone's standing in a club. Its values are stored."""

    OWNER = auto()
    MANAGER = auto()
    MEMBER = auto()
    PENDING = auto()
    REMOVED = auto()


MANAGERS = (Role.OWNER, Role.MANAGER)
MEMBERS = (*MANAGERS, Role.MEMBER)


class SeasonLength(StrEnum):
    """This is what ends a club's season. Its values are stored."""

    MONTH = auto()
    QUARTER = auto()
    YEAR = auto()
    MANUAL = auto()


class ListClubs(Query, frozen=True, kw_only=True):
    """This asks for the clubs that the player is in, or has asked to join."""


class Found(Command, frozen=True, kw_only=True):
    """This founds a club, which the player then owns."""

    name: str


class Enrol(Command, frozen=True, kw_only=True):
    """This joins a club, or asks to, by its `invitation`."""

    invitation: str


class ClubCommand(Command, frozen=True, kw_only=True):
    """This is the base of the commands about one of the player's clubs, by its id or its name."""

    club: str | None = None


class ShowClub(ClubCommand, Query, frozen=True, kw_only=True):
    """This asks for a club's members and games."""


class Resign(ClubCommand, frozen=True, kw_only=True):
    """This leaves a club, or takes back a request to join it."""


class Admit(ClubCommand, frozen=True, kw_only=True):
    """This makes a member of someone who has asked, or who was removed."""

    player: str


class Expel(ClubCommand, frozen=True, kw_only=True):
    """This removes a member, or turns down a request. The invitation no longer works for them."""

    player: str


class SetRole(ClubCommand, frozen=True, kw_only=True):
    """This changes a member's role."""

    player: str
    role: Literal["owner", "manager", "member"]


class Reinvite(ClubCommand, frozen=True, kw_only=True):
    """This replaces a club's invitation, so that the old one stops working."""


class SetClub(ClubCommand, frozen=True, kw_only=True):
    """This changes whichever are given. A season's rules change from the present season on."""

    name: str | None = None
    approve: bool | None = None
    timezone: str | None = None
    season: Literal["month", "quarter", "year", "manual"] | None = None
    points: Annotated[tuple[float, ...], Meta(max_length=100)] | None = None
    best: Annotated[int, Meta(ge=0, le=1000)] | None = None


class ScheduleGame(Host, frozen=True, kw_only=True):
    """This makes a club's game recur, at the `start` and in any `timezone` in its `settings`."""


class Unschedule(ClubCommand, frozen=True, kw_only=True):
    """This stops a game recurring. Any game that it has already opened stays."""

    number: int


class ShowSeason(ClubCommand, Query, frozen=True, kw_only=True):
    """This asks for a season's leaderboard. By default it is the present one."""

    number: Annotated[int, Meta(ge=1)] | None = None


class NewSeason(ClubCommand, frozen=True, kw_only=True):
    """This ends the season now, and starts one that lasts until it too is ended by hand."""

    name: str = ""


class Disband(ClubCommand, frozen=True, kw_only=True):
    """This ends a club for good, and closes its games."""

    confirm: bool = False


class ClubRow(Struct, frozen=True, kw_only=True):
    """This is one of the player's clubs."""

    club: str
    name: str
    role: Role


class MemberRow(Struct, frozen=True, kw_only=True):
    """This is one person in a club."""

    name: str
    role: Role
    connected: bool


class ClubGameRow(Struct, frozen=True, kw_only=True):
    """This is a club's open game. `info` has the rest."""

    game: str
    title: str
    kind: str
    state: str
    players: int
    starts_at: str | None


class RecurringRow(Struct, frozen=True, kw_only=True):
    """This is a game that recurs. `next_at` is the first start for which no game is open yet."""

    number: int
    title: str
    kind: str
    when: str
    next_at: str
    timezone: str


class SeasonRow(Struct, frozen=True, kw_only=True):
    """This is one season. It has no `ends_at` while it waits to be ended by hand."""

    number: int
    name: str
    starts_at: str
    ends_at: str | None


class LeaderRow(Struct, frozen=True, kw_only=True):
    """This is one person's season. `prizes` include bounties, and `spent` is on tournaments."""

    place: int
    name: str
    points: float
    tournaments: int
    wins: int
    prizes: int
    spent: int
    cash_games: int
    cash_net: int


class ClubList(Reply, frozen=True, kw_only=True):
    """This lists the player's clubs."""

    clubs: tuple[ClubRow, ...]


class ClubReply(Reply, frozen=True, kw_only=True):
    """This names the club that a command applied to."""

    club: str
    name: str


class Enrolled(ClubReply, frozen=True, kw_only=True):
    """This gives the player's role in a club, which is pending if a manager must approve."""

    role: Role


class ClubInvitation(ClubReply, frozen=True, kw_only=True):
    """This has a club's invitation, and its `link` if the room knows its own address."""

    invitation: str
    link: str | None

    __repr__ = without_secrets


class ClubInfo(ClubReply, frozen=True, kw_only=True):
    """This describes a club to a member.

    Only managers and owners get the `invitation`, and those who are pending or removed. `calendar`
    is the path of the reader's own calendar file.
    """

    role: Role
    invitation: str | None
    link: str | None
    calendar: str
    settings: dict[str, Any]
    members: tuple[MemberRow, ...]
    games: tuple[ClubGameRow, ...]
    recurring: tuple[RecurringRow, ...]
    past: tuple[HomeRow, ...]


class Scheduled(ClubReply, frozen=True, kw_only=True):
    """This confirms a recurring game."""

    recurring: RecurringRow


class Leaderboard(ClubReply, frozen=True, kw_only=True):
    """This is one `season`'s leaderboard, with its rules, and a list of all the `seasons`."""

    season: SeasonRow
    seasons: tuple[SeasonRow, ...]
    points: tuple[float, ...]
    best: int
    standings: tuple[LeaderRow, ...]
