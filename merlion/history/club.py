"""A club is stored as one record, which every node also keeps in memory.

These classes are a stored format: add a field only with a default, and rename none.
"""

from typing import Any

from msgspec import Struct

from merlion.protocol.clubs import Role, SeasonLength


class ClubMember(Struct, frozen=True):
    """This is someone who is in a club, has asked to be, or has been removed from it."""

    id: int
    name: str
    role: Role


class SeasonRules(Struct, frozen=True, kw_only=True):
    """These are the rules of a club's seasons, `since` one moment and until the next rules.

    `points` go by place, and with none the usual formula does. Only the `best` results count, or
    with 0 all. Only a season that was started by hand has a `name`.
    """

    since: float
    length: SeasonLength = SeasonLength.QUARTER
    timezone: str = "UTC"
    points: tuple[float, ...] = ()
    best: int = 0
    name: str = ""


class RecurringGame(Struct, frozen=True, kw_only=True):
    """This makes a home game for each of its `start` times, of which `next_at` has none yet.

    `options` are a `host` command's.
    """

    number: int
    options: dict[str, Any]
    start: tuple[str, ...]
    timezone: str
    host: int
    next_at: float


class Club(Struct, frozen=True, kw_only=True):
    """This is a club. Its `version` counts its changes, and one with no `members` is disbanded.

    An `invitation` that `admits_newcomers` also lets a new name into a room that is by invitation.
    `secret` signs the addresses of its calendar.
    """

    id: str
    name: str
    version: int = 0
    invitation: str
    admits_newcomers: bool
    secret: str
    approve: bool = False
    members: tuple[ClubMember, ...]
    seasons: tuple[SeasonRules, ...]
    recurring: tuple[RecurringGame, ...] = ()
    last_recurring: int = 0

    @property
    def timezone(self) -> str:
        return self.seasons[-1].timezone

    def role_of(self, player: int) -> Role | None:
        return next((member.role for member in self.members if member.id == player), None)

    def with_role(self, *roles: Role) -> list[ClubMember]:
        return [member for member in self.members if member.role in roles]
