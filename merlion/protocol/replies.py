"""These are the replies to commands. Each goes out on the channel named after its command."""

from typing import Any, ClassVar, Literal, TypeAlias

from msgspec import Struct

from merlion.protocol import rows
from merlion.protocol.commands import RequestId
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import Event
from merlion.protocol.redaction import without_secrets
from merlion.protocol.rows import CorrectionRow, LedgerRow
from merlion.protocol.rules import Rules, VariantRow


class Reply(Struct, frozen=True, kw_only=True):
    """This says that a command succeeded. It echoes the command's `id`, if there was one."""

    id: RequestId = None

    __repr__ = without_secrets


Message: TypeAlias = Event | Reply


class Error(Reply, frozen=True, kw_only=True):
    """This says why a command was refused.

    `field` names a setting that is at fault, and a `hint` says what to type at a terminal.
    """

    channel: ClassVar[str] = "error"
    code: Code
    message: str
    field: str | None = None
    hint: str | None = None

    @classmethod
    def of(cls, refusal: Refusal, request_id: RequestId = None) -> "Error":
        return cls(
            code=refusal.code,
            message=refusal.message,
            field=refusal.field,
            hint=refusal.hint,
            id=request_id,
        )

    def as_refusal(self) -> Refusal:
        return Refusal(self.code, self.message, self.field, hint=self.hint)


FAULT = Error(code=Code.UNAVAILABLE, message="The server ran into a fault. Try again.")


class Profile(Reply, frozen=True, kw_only=True):
    """This describes the player. `chips` are those not at a table.

    `games` are the ones that they sit at or wait for, `runs` names the run of each of those, and
    `hosting` has the codes of their home games.
    """

    name: str
    chips: int
    registered: bool
    games: tuple[str, ...]
    runs: tuple[rows.RunRow, ...] = ()
    hosting: tuple[str, ...] = ()
    admin: bool = False


class SignedIn(Profile, frozen=True, kw_only=True):
    """This is the player's profile, with a `token` for `resume`.

    With `needs_password`, a one-time password has been used, and `password` should follow.
    """

    token: str
    needs_password: bool = False


class GameList(Reply, frozen=True, kw_only=True):
    """This has a row for each listed game or run."""

    games: tuple[rows.GameRow, ...]


class Subscribed(GameList, frozen=True, kw_only=True):
    """This is the list of games. While the subscription is `on`, `games` events update it."""

    on: bool


class VariantList(Reply, frozen=True, kw_only=True):
    """This lists the variants and mixes. If one was named, `rules` has those that it plays."""

    variants: tuple[VariantRow, ...]
    rules: tuple[Rules, ...]


class GameReply(Reply, frozen=True, kw_only=True):
    """This names the game and run that a command applied to."""

    game: str
    run: int


class GameInfo(Reply, frozen=True, kw_only=True):
    """This describes a game.

    `runs` are its rows as `list` gives them, and `summary` has its rules in sentences. Only a home
    game has a `host`, `members`, those of them `connected`, and perhaps a `club`. Whoever
    `can_direct` it also gets the `settings` that `edit` can change.
    """

    game: str
    runs: tuple[rows.GameRow, ...]
    structure: rows.Structure | None
    host: str | None
    members: tuple[str, ...]
    connected: tuple[str, ...]
    summary: tuple[str, ...]
    settings: dict[str, Any]
    club: str | None
    can_direct: bool
    can_change_clock: bool


class Previewed(Reply, frozen=True, kw_only=True):
    """This describes a home game that has not been created.

    Only a tournament has a `structure`, and the figures for a field of `players`, NPCs included.
    """

    kind: str
    summary: tuple[str, ...]
    settings: dict[str, Any]
    structure: rows.Structure | None = None
    players: int = 0
    pool: int = 0
    prizes: tuple[int, ...] = ()
    likely_seconds: float = 0


class HomeList(Reply, frozen=True, kw_only=True):
    """This lists the player's home games: the open ones, and then the latest to close."""

    games: tuple[rows.HomeRow, ...]
    can_host_again: bool


class SeatChoices(GameReply, frozen=True, kw_only=True):
    """These are the `free` seats at a cash table, and the least and most that the player may bring.

    With `needs_approval`, the host must agree first.
    """

    free: tuple[int, ...]
    buy_in: tuple[int, int]
    own_chips: bool
    needs_approval: bool


class TableLedger(Reply, frozen=True, kw_only=True):
    """This is a cash table's ledger, largest `net` first. The nets add up to zero."""

    game: str
    title: str
    is_open: bool
    own_chips: bool
    corrections: tuple[CorrectionRow, ...]
    rows: tuple[LedgerRow, ...]


class Removed(GameReply, frozen=True, kw_only=True):
    """This says that a player has been put out, and whether they have `forfeited` a stack."""

    forfeited: bool


class Hosted(GameReply, frozen=True, kw_only=True):
    """This says that a home game has been created. The `game` is its invite code."""

    kind: str
    club: str | None = None


class Joined(GameReply, frozen=True, kw_only=True):
    """This gives either a `seat`, or a place on the waiting list, counted from 1.

    With `needs_approval`, they stay on the list until the host agrees.
    """

    seat: int | None = None
    waiting: int | None = None
    needs_approval: bool = False


class RunJoined(GameReply, frozen=True, kw_only=True):
    """This says that the player is in a run. The start is unknown if it starts when full."""

    state: rows.GameState
    starts_at: str | None
    starts_in_seconds: float | None


class Entered(RunJoined, frozen=True, kw_only=True):
    """This confirms a tournament entry.

    `entries` counts this one. `start` is as in the list of games.
    """

    entries: int
    start: str


class Left(GameReply, frozen=True, kw_only=True):
    """This says that the player has left.

    With `after_hand`, the seat and its chips are released when the hand in play ends.
    """

    after_hand: bool


class StandingsPage(GameReply, frozen=True, kw_only=True):
    """This is a page of standings.

    A search has `found` this many of the `total`, and without one, that is all of them.
    """

    state: rows.GameState
    total: int
    found: int
    standings: tuple[rows.RankedRow, ...]


class TournamentStandings(StandingsPage, frozen=True, kw_only=True):
    """This is a page of a tournament's standings.

    `place` is the asker's own, `offers` are what they can buy now, and `can_deal` is whether they
    may propose a deal. `prizes` are those of the paid places on this page. Before the start, they
    and the `pool` count the NPCs that will be added.
    """

    standings: tuple[rows.TournamentStandingRow, ...]
    place: int | None
    players_left: int
    entries: int
    pool: int
    places_paid: int
    prizes: tuple[int, ...]
    average_stack: int
    largest_stack: int
    smallest_stack: int
    level: int
    blinds: tuple[int, int]
    ante: int
    next_level_seconds: float | None = None
    break_seconds: float | None = None
    hand_for_hand: bool = False
    offers: tuple[rows.OfferRow, ...] = ()
    can_deal: bool = False
    deal: rows.DealRow | None = None


class LeagueStandings(StandingsPage, frozen=True, kw_only=True):
    """This is a page of a league's standings. `place` and `own` are the asker's."""

    standings: tuple[rows.LeagueStandingRow, ...]
    place: int | None
    own: rows.LeagueStandingRow | None
    seconds_left: float | None


class Statistics(Reply, frozen=True, kw_only=True):
    """These are a player's statistics.

    `vpip` and `pfr` are percentages. A figure is None where it would divide by nothing.
    """

    name: str
    game: str | None
    hands: int
    bb_per_100: float | None
    vpip: float | None
    pfr: float | None
    aggression: float | None
    showdowns: int
    showdowns_won: int


class ResultsGraph(Reply, frozen=True, kw_only=True):
    """This has the running total after each of the player's latest hands, oldest first."""

    game: str | None
    big_blinds: tuple[float, ...]


class Displayed(Reply, frozen=True, kw_only=True):
    """This confirms the style of a terminal's output."""

    style: str


class PastFinishes(Reply, frozen=True, kw_only=True):
    """This lists the player's latest finishes."""

    results: tuple[rows.PastFinish, ...]


class TableReply(GameReply, frozen=True, kw_only=True):
    """This names the table that a command applied to."""

    table: str


class Chosen(TableReply, frozen=True, kw_only=True):
    """This confirms a standing choice."""

    on: bool


class SatOut(GameReply, frozen=True, kw_only=True):
    """This says that the player sits out, or will do so `at_big_blind`.

    Only a game at one table gives its `table`.
    """

    table: str | None = None
    at_big_blind: bool = False


class ToppedUp(TableReply, frozen=True, kw_only=True):
    """This confirms a top-up, or a rebuy or an add-on at a `price`.

    With `after_hand`, the `chips` join the stack when the hand in play ends. With `needs_approval`,
    nothing is taken until the host agrees.
    """

    chips: int
    after_hand: bool
    price: int | None = None
    needs_approval: bool = False


class PastHands(Reply, frozen=True, kw_only=True):
    """This lists the player's latest hands."""

    hands: tuple[rows.PastHand, ...]


class HelpPage(Reply, frozen=True, kw_only=True):
    """This describes the commands of a help topic."""

    topic: str | None
    commands: tuple[rows.HelpRow, ...]


class Done(Reply, frozen=True, kw_only=True):
    """This confirms an operator's action, in the words that are logged."""

    text: str


class PasswordReset(Done, frozen=True, kw_only=True):
    """This gives the operator a player's one-time password."""

    password: str


class Invited(Reply, frozen=True, kw_only=True):
    """This says what an invitation is for. One that `admits_newcomers` lets a new name sign up."""

    kind: Literal["room", "club", "admin"]
    club: str | None
    admits_newcomers: bool


class NewInvitation(Done, frozen=True, kw_only=True):
    """This gives the operator a new invitation to the room."""

    invitation: rows.InvitationRow


class InvitationList(Reply, frozen=True, kw_only=True):
    """This lists the invitations to the room that still work."""

    invitations: tuple[rows.InvitationRow, ...]


class AccountList(Reply, frozen=True, kw_only=True):
    """This lists some of the accounts that a search has `found`."""

    found: int
    accounts: tuple[rows.AccountRow, ...]


class SanctionList(Reply, frozen=True, kw_only=True):
    """This lists the bans and mutes."""

    sanctions: tuple[rows.SanctionRow, ...]


class PrivateGames(Reply, frozen=True, kw_only=True):
    """This lists the open home games, and the clubs."""

    games: tuple[rows.HomeRow, ...]
    clubs: tuple[rows.ClubSizeRow, ...]


class RoomHealth(Reply, frozen=True, kw_only=True):
    """This says how the room is doing. In a cluster, all but the last two are of one node."""

    status: str
    version: str
    open_seconds: float
    sign_up: str
    connections: int
    hands_in_play: int
    hands: int
    home_games: int
    clubs: int


class Crowd(Reply, frozen=True, kw_only=True):
    """This lists the connections that `who` has found."""

    connections: int
    found: int
    visitors: tuple[rows.VisitorRow, ...]


class Acts(Reply, frozen=True, kw_only=True):
    """This lists the operators' latest actions."""

    acts: tuple[rows.ActRow, ...]
