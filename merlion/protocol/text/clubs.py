"""The replies about clubs are put into text here."""

from collections.abc import Iterator

from merlion.protocol import clubs as k
from merlion.protocol.text import phrases
from merlion.protocol.text.colour import BOLD, marked
from merlion.protocol.text.layout import columns, filled_columns, shortened

_PAST_GAMES_SHOWN = 5
_HEADINGS = {
    k.Role.OWNER: "Owners",
    k.Role.MANAGER: "Managers",
    k.Role.MEMBER: "Members",
    k.Role.PENDING: "Asking to join ('admit' or 'expel' answers)",
    k.Role.REMOVED: "Removed",
}


def club_list(reply: k.ClubList, channel: str) -> Iterator[str]:
    if not reply.clubs:
        yield "You are in no club. 'found NAME' makes one, and 'enrol INVITATION' joins one."
        return
    rows = [(row.name, row.role, row.club) for row in reply.clubs]
    yield from columns([("Club", "Your role", "Id"), *rows], "<<<")
    yield "'club' shows one, and 'help clubs' lists their commands."


def enrolled(reply: k.Enrolled, channel: str) -> Iterator[str]:
    if reply.role == k.Role.PENDING:
        yield f"You have asked to join {reply.name}. A manager must let you in."
    else:
        yield f"You are in {reply.name}. 'club' shows its games."


def club_invitation(reply: k.ClubInvitation, channel: str) -> Iterator[str]:
    yield from _invitation(reply.name, reply.invitation, reply.link)
    if channel == "found":
        yield "'clubset timezone=ZONE' sets its clock, and 'help clubs' lists what else you can do."


def _invitation(club: str, code: str, link: str | None) -> Iterator[str]:
    yield f"To join {club}, friends type: enrol {marked(BOLD, code)}"
    if link:
        yield f"Or they open {link}"


def club_info(reply: k.ClubInfo, channel: str) -> Iterator[str]:
    yield marked(BOLD, reply.name)
    zone = reply.settings["timezone"]
    games = [
        (row.game, shortened(row.title, 28), row.kind, _state(row, zone), str(row.players))
        for row in reply.games
    ]
    if games:
        yield from columns([("Code", "Game", "Kind", "State", "Players"), *games], "<<<<>")
    else:
        yield "No game is open."
    for each in reply.recurring:
        yield from _recurring(each)
    for past in reply.past[:_PAST_GAMES_SHOWN]:
        command = "ledger" if past.kind == "cash" else "standings"
        closed_at = phrases.moment(past.closed_at or "", zone)
        yield f"{past.title}, closed {closed_at}: '{command} {past.game}'"
    for role, heading in _HEADINGS.items():
        if names := [row.name + "*" * row.connected for row in reply.members if row.role == role]:
            yield f"{heading}: {', '.join(names)}"
    yield "A * marks those online. 'season' has the leaderboard."
    if reply.invitation:
        yield from _invitation(reply.name, reply.invitation, reply.link)


def _state(row: k.ClubGameRow, zone: str) -> str:
    is_to_come = row.starts_at and row.state in ("announced", "registering")
    return f"starts {phrases.moment(row.starts_at or '', zone)}" if is_to_come else row.state


def _recurring(row: k.RecurringRow) -> Iterator[str]:
    yield f"Recurring game {row.number}: {row.title}. {row.when}."


def scheduled(reply: k.Scheduled, channel: str) -> Iterator[str]:
    yield from _recurring(reply.recurring)
    row = reply.recurring
    opens = "Entry opens a day before" if row.kind == "tournament" else "The table opens then"
    yield f"The first is on {phrases.moment(row.next_at, row.timezone)}. {opens}."


def leaderboard(reply: k.Leaderboard, channel: str) -> Iterator[str]:
    yield marked(BOLD, f"{reply.name}: {reply.season.name}")
    rows = [
        (
            str(row.place),
            row.name,
            f"{row.points:,.2f}" if row.tournaments else "",
            *(f"{n:,}" if n else "" for n in (row.tournaments, row.wins, row.prizes)),
            f"{row.cash_net:+,}" if row.cash_games else "",
        )
        for row in reply.standings
    ]
    heading = ("Place", "Player", "Points", "Played", "Wins", "Prizes", "Cash net")
    yield from filled_columns([heading, *rows], "><>>>>>") if rows else ["It has no results yet."]
    if reply.best:
        yield f"Points count each player's best {phrases.counted(reply.best, 'result')}."
    if len(reply.seasons) > 1:
        latest = ", ".join(f"{row.number} is {row.name}" for row in reply.seasons[-6:])
        yield f"'season NUMBER' shows another: {latest}."
