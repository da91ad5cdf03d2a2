"""These are the catalogue's entries for clubs, and the readers of their words."""

import re
from typing import Any

from merlion.protocol import clubs as k
from merlion.protocol.amounts import parse_amount, parse_number
from merlion.protocol.arguments import read_on_or_off
from merlion.protocol.entry import Entry
from merlion.protocol.host_words import read_host
from merlion.protocol.plain_text import did_you_mean, quoted

_SEASONS = {"monthly": "month", "quarterly": "quarter", "yearly": "year", "by hand": "manual"}


def _read_pairs(text: str) -> tuple[str, dict[str, str]]:
    """Return what comes before the first KEY=VALUE, and those pairs. A value may have spaces."""
    before, *parts = re.split(r"(?:^|,?\s+)(\w+)\s*=\s*", text)
    values = (re.sub(r'^"(.*)"$', r"\1", value) for value in parts[1::2])
    return before, dict(zip(map(str.lower, parts[::2]), values, strict=True))


def _read_settings(text: str) -> dict[str, Any]:
    club, pairs = _read_pairs(text)
    fields: dict[str, Any] = {"club": club or None}
    if not pairs:
        raise ValueError("Each setting is KEY=VALUE")
    for key, value in pairs.items():
        if key not in (known := k.SetClub.__struct_fields__):
            raise ValueError(f"{quoted(key)} is no setting of a club.{did_you_mean(key, known)}")
        fields[key] = _setting(key, value)
    return fields


def _setting(key: str, text: str) -> object:
    match key:
        case "approve":
            return read_on_or_off(text)["on"]
        case "best":
            return 0 if text.lower() in ("", "all") else parse_amount(text)
        case "points":
            return [float(parse_number(each)) for each in re.findall(r"[^\s/,\[\]]+", text)]
        case "season":
            return _SEASONS.get(text.lower(), text.lower())
    return text


def _read_new_season(text: str) -> dict[str, Any]:
    name, pairs = _read_pairs(text)
    if unknown := sorted(pairs.keys() - {"club", "name"}):
        raise ValueError(f"{quoted(unknown[0])} is no setting here, where only club=NAME is")
    return {"name": name} | pairs


def _read_season(text: str) -> dict[str, Any]:
    number, club = [*text.split(maxsplit=1), "", ""][:2]
    if number.isdecimal():
        return {"number": parse_amount(number), "club": club or None}
    return {"club": text or None}


def _read_role(text: str) -> dict[str, Any]:
    player, role, *club = text.split(maxsplit=2)
    return {"player": player, "role": role.lower(), "club": "".join(club) or None}


CLUB_ENTRIES = (
    Entry("clubs", k.ListClubs, k.ClubList, "List your clubs; 'help clubs' has their commands"),
    Entry("club [CLUB]", k.ShowClub, k.ClubInfo, "Show a club's games and members"),
    Entry("found NAME", k.Found, k.ClubInvitation, "Found a club, and get its invitation"),
    Entry("enrol INVITATION", k.Enrol, k.Enrolled, "Join a club, by its invitation", ("enroll",)),
    Entry("resign [CLUB]", k.Resign, k.ClubReply, "Leave a club", text="You have left {name}."),
    Entry(
        "season [NUMBER] [CLUB]",
        k.ShowSeason,
        k.Leaderboard,
        "Show a club's leaderboard, present or past",
        ("leaderboard",),
        read_words=_read_season,
    ),
    Entry(
        "admit PLAYER [CLUB]",
        k.Admit,
        k.ClubReply,
        "Let in someone who has asked, or was removed",
        text="That player is now a member of {name}.",
    ),
    Entry(
        "expel PLAYER [CLUB]",
        k.Expel,
        k.ClubReply,
        "Remove a member, or turn down a request",
        text="That player is out of {name} and its games. 'reinvite' replaces the link they have.",
        details="They are put out of the club's games too, and forfeit any tournament stack.",
    ),
    Entry(
        "role PLAYER ROLE [CLUB]",
        k.SetRole,
        k.ClubReply,
        "Make someone an owner, a manager or a member",
        text="That player has their new role in {name}.",
        read_words=_read_role,
    ),
    Entry("reinvite [CLUB]", k.Reinvite, k.ClubInvitation, "Replace a club's invitation"),
    Entry(
        "schedule OPTIONS",
        k.ScheduleGame,
        k.Scheduled,
        "Make a club's game recur",
        details="It takes the options of 'host', and a start. For example: schedule tournament "
        "start=Fri 7:30pm title=Friday night. For a single game, add 'club' to 'host'.",
        read_words=read_host,
    ),
    Entry(
        "unschedule NUMBER [CLUB]",
        k.Unschedule,
        k.ClubReply,
        "Stop a club's game recurring",
        text="That game of {name} will not recur. 'close' ends any that is already open.",
    ),
    Entry(
        "newseason [NAME]",
        k.NewSeason,
        k.ClubReply,
        "End a club's season now, and start another",
        ("new season",),
        text="{name} has a new season, which lasts until the next 'newseason'.",
        details="If you are in several clubs, end with club=NAME.",
        read_words=_read_new_season,
    ),
    Entry(
        "clubset [CLUB] SETTINGS",
        k.SetClub,
        k.ClubReply,
        "Change a club's name, time zone or seasons",
        text="The settings of {name} are changed.",
        details="The keys are name, approve, timezone, season (month, quarter, year or manual), "
        "points and best. For example: clubset timezone=Europe/London points=10/6/4 best=8",
        read_words=_read_settings,
    ),
    Entry(
        "disband [CLUB] [confirm]",
        k.Disband,
        k.ClubReply,
        "End a club for good",
        text="{name} is disbanded.",
    ),
)
