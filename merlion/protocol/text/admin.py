"""The replies about invitations, and the operator's reports, are put into text here."""

from collections.abc import Iterator

from merlion.protocol import replies as r
from merlion.protocol.text import phrases
from merlion.protocol.text.colour import BOLD, marked
from merlion.protocol.text.layout import columns, shortened


def invited(reply: r.Invited, channel: str) -> Iterator[str]:
    if reply.kind == "admin":
        yield "This makes the first admin. 'register NAME' or 'login NAME', then 'claim CODE'."
        return
    if reply.admits_newcomers:
        yield "You are invited. Type 'guest NAME' or 'register NAME' to come in."
    else:
        yield "If you have no name here yet, ask the room's operator for an invitation to the room."
    if reply.club:
        yield f"This invites you to {reply.club}. Once you are signed in, 'enrol CODE' joins it."


def new_invitation(reply: r.NewInvitation, channel: str) -> Iterator[str]:
    yield reply.text
    yield f"A newcomer types: invitation {marked(BOLD, reply.invitation.code)}"
    if reply.invitation.link:
        yield f"Or they open {reply.invitation.link}"


def invitations(reply: r.InvitationList, channel: str) -> Iterator[str]:
    rows = [
        (row.code, f"{row.uses:,}", phrases.moment(row.expires_at)) for row in reply.invitations
    ]
    heading = ("Invitation", "Uses left", "Expires")
    yield from columns([heading, *rows], "<><") if rows else ["No invitation is open."]


def accounts(reply: r.AccountList, channel: str) -> Iterator[str]:
    rows = [
        (
            row.name,
            "admin" if row.admin else "registered" if row.registered else "guest",
            f"{row.chips:,}",
            phrases.moment(row.signed_in_at),
            "banned" if row.banned else "muted" * row.muted,
        )
        for row in reply.accounts
    ]
    yield from columns([("Player", "Account", "Chips", "Last signed in", ""), *rows], "<<><<")
    yield f"Shown: {len(rows):,} of {reply.found:,}."


def sanctions(reply: r.SanctionList, channel: str) -> Iterator[str]:
    rows = [
        (row.target, row.kind, phrases.moment(row.until) if row.until else "it is lifted")
        for row in reply.sanctions
    ]
    heading = ("Player or address", "", "Until")
    yield from columns([heading, *rows], "<<<") if rows else ["Nobody is banned or muted."]


def private_games(reply: r.PrivateGames, channel: str) -> Iterator[str]:
    games = [(row.game, shortened(row.title, 30), row.kind, row.host) for row in reply.games]
    clubs = [(row.club, row.name, ", ".join(row.owners), f"{row.members:,}") for row in reply.clubs]
    heading = ("Home game", "Title", "Kind", "Host")
    yield from columns([heading, *games], "<<<<") if games else ["No home game is open."]
    heading = ("Club", "Name", "Owners", "Members")
    yield from columns([heading, *clubs], "<<<>") if clubs else ["There are no clubs."]


def health(reply: r.RoomHealth, channel: str) -> Iterator[str]:
    rows = [
        ("Status", reply.status),
        ("Version", reply.version),
        ("Open for", phrases.duration(reply.open_seconds)),
        ("Sign-up", reply.sign_up),
        ("Connections", f"{reply.connections:,}"),
        ("Hands in play", f"{reply.hands_in_play:,}"),
        ("Hands since opening", f"{reply.hands:,}"),
        ("Home games", f"{reply.home_games:,}"),
        ("Clubs", f"{reply.clubs:,}"),
    ]
    yield from columns(rows, "<>")
