"""Each function here returns a club with one change made, or raises a Refusal.

They run in the store's transaction, so two changes at once cannot both pass a check.
"""

from msgspec.structs import replace

from merlion.games.schedule import zone_named
from merlion.history.club import Club, ClubMember, SeasonRules
from merlion.history.seasons import seasons_until
from merlion.lobby.auth.names import name_key
from merlion.lobby.club_directory import require_role
from merlion.lobby.home_games.host_options import bad_setting
from merlion.protocol.clubs import MANAGERS, MEMBERS, Role, SeasonLength, SetClub
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import plain, quoted
from merlion.table.context import Player

MAX_NAME = 40
MAX_PENDING = 200
MAX_REMOVED = 500
MAX_SEASON_RULES = 500

_MAX_POINTS = 10**6


def checked_name(typed: str) -> str:
    name = plain(typed)
    if not 0 < len(name) <= MAX_NAME:
        raise bad_setting("name", f"must be 1 to {MAX_NAME} characters")
    return name


def member_named(club: Club, name: str) -> ClubMember:
    key = name_key(name)
    if member := next((m for m in club.members if name_key(m.name) == key), None):
        return member
    raise Refusal(Code.NOT_FOUND, f"Nobody called {quoted(name)} is in {club.name}.")


def enrol(club: Club, player: Player, invitation: str, max_members: int) -> Club:
    role = club.role_of(player.id)
    if invitation != club.invitation:
        raise Refusal(Code.NOT_FOUND, "That invitation has just been replaced. Ask for another.")
    if role == Role.REMOVED:
        raise Refusal(Code.NOT_ALLOWED, f"Only a manager can let you back into {club.name}.")
    if role:
        return club
    if club.approve and len(club.with_role(Role.PENDING)) >= MAX_PENDING:
        raise Refusal(Code.UNAVAILABLE, f"{club.name} has too many requests waiting. Try later.")
    member = ClubMember(player.id, player.name, Role.PENDING if club.approve else Role.MEMBER)
    # A namesake is a guest who has since been deleted, and would be taken for this player.
    others = tuple(m for m in club.members if name_key(m.name) != name_key(player.name))
    return _with_member(replace(club, members=others), member, max_members)


def disband(club: Club, sender: int | None = None) -> Club:
    """Empty a club, for one of its owners, or with no `sender` for the operator."""
    if sender is not None:
        require_role(club, sender, [Role.OWNER])
    return replace(club, members=(), recurring=())


def resign(club: Club, player: int) -> Club:
    if club.role_of(player) == Role.REMOVED:  # Or they could enrol again.
        return club
    return _with_an_owner(club, tuple(member for member in club.members if member.id != player))


def set_role(club: Club, sender: int, name: str, role: Role, max_members: int) -> Club:
    """Give someone a role. A manager only lets members in and puts them out."""
    require_role(club, sender, MANAGERS)
    member = member_named(club, name)
    if member.role in MANAGERS or role in MANAGERS:
        require_role(club, sender, [Role.OWNER])
    if member.role == role:
        has = "is out of" if role == Role.REMOVED else "has that role in"
        raise Refusal(Code.NOT_ALLOWED, f"{member.name} {has} {club.name} already.")
    if member.id == sender and role == Role.REMOVED:
        raise Refusal(
            Code.NOT_ALLOWED, "You cannot remove yourself.", hint="'resign' leaves the club."
        )
    return _with_member(club, replace(member, role=role), max_members)


def admit(club: Club, sender: int, name: str, max_members: int) -> Club:
    require_role(club, sender, MANAGERS)
    if (member := member_named(club, name)).role in MEMBERS:
        raise Refusal(Code.NOT_ALLOWED, f"{member.name} is in {club.name} already.")
    return set_role(club, sender, name, Role.MEMBER, max_members)


def _with_member(club: Club, member: ClubMember, max_members: int) -> Club:
    is_new = member.role in MEMBERS and club.role_of(member.id) not in MEMBERS
    if is_new and len(club.with_role(*MEMBERS)) >= max_members:
        raise Refusal(Code.NOT_ALLOWED, f"{club.name} is full, with {max_members:,} members.")
    members = [*(other for other in club.members if other.id != member.id), member]
    forgotten = [other for other in members if other.role == Role.REMOVED][:-MAX_REMOVED]
    return _with_an_owner(club, tuple(other for other in members if other not in forgotten))


def _with_an_owner(club: Club, members: tuple[ClubMember, ...]) -> Club:
    if not any(member.role == Role.OWNER for member in members):
        choices = "Make someone else an owner first, or disband it"
        message = f"You are the last owner of {club.name}. {choices}."
        raise Refusal(Code.NOT_ALLOWED, message, hint="Type 'role NAME owner' or 'disband'.")
    return replace(club, members=members)


def reinvite(club: Club, sender: int, invitation: str, *, is_admin: bool) -> Club:
    require_role(club, sender, MANAGERS)
    return replace(club, invitation=invitation, admits_newcomers=club.admits_newcomers or is_admin)


def with_settings(club: Club, sender: int, wanted: SetClub, now: float) -> Club:
    """Change a club's settings. Past seasons keep the rules that they were played by."""
    require_role(club, sender, [Role.OWNER])
    if wanted.name is not None:
        club = replace(club, name=checked_name(wanted.name))
    if wanted.approve is not None:
        club = replace(club, approve=wanted.approve)
    rules = old = club.seasons[-1]
    if wanted.timezone is not None:
        try:
            rules = replace(rules, timezone=zone_named(wanted.timezone).key)
        except ValueError as error:
            raise bad_setting("timezone", str(error)) from error
    if wanted.points is not None:
        is_falling = list(wanted.points) == sorted(wanted.points, reverse=True)
        if not is_falling or not all(0 <= points <= _MAX_POINTS for points in wanted.points):
            raise bad_setting("points", f"must each be 0 to {_MAX_POINTS:,}, highest first")
        rules = replace(rules, points=wanted.points)
    if wanted.best is not None:
        rules = replace(rules, best=wanted.best)
    if wanted.season not in (None, rules.length):
        rules = replace(rules, length=SeasonLength(wanted.season or ""), name="")
    if rules == old:
        return club
    return _with_rules(club, replace(rules, since=seasons_until(club.seasons, now)[-1].starts_at))


def new_season(club: Club, sender: int, name: str, now: float) -> Club:
    require_role(club, sender, MANAGERS)
    name = checked_name(name) if plain(name) else ""
    return _with_rules(
        club, replace(club.seasons[-1], since=now, length=SeasonLength.MANUAL, name=name)
    )


def _with_rules(club: Club, rules: SeasonRules) -> Club:
    earlier = [each for each in club.seasons if each.since < rules.since]
    if len(earlier) >= MAX_SEASON_RULES:
        raise Refusal(Code.NOT_ALLOWED, f"{club.name} has had as many seasons as a club may.")
    return replace(club, seasons=(*earlier, rules))
