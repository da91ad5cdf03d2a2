"""The answers to commands. Each goes out on the channel named after its command."""

from typing import ClassVar, TypeAlias

from msgspec import Struct

from merlion.protocol.commands import RequestId
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import Event
from merlion.protocol.rows import (
    ActRow,
    GameRow,
    GameState,
    HelpRow,
    LeagueStandingRow,
    PastFinish,
    PastHand,
    RankedRow,
    RunRow,
    Structure,
    TournamentStandingRow,
    VisitorRow,
)
from merlion.protocol.secrecy import without_secrets


class Reply(Struct, frozen=True, kw_only=True):
    id: RequestId = None

    __repr__ = without_secrets


Message: TypeAlias = Event | Reply


class Error(Reply, frozen=True, kw_only=True):
    channel: ClassVar[str] = "error"
    code: Code
    message: str

    @classmethod
    def of(cls, refusal: Refusal, request_id: RequestId = None) -> "Error":
        return cls(code=refusal.code, message=refusal.message, id=request_id)


FAULT = Error(code=Code.UNAVAILABLE, message="The server ran into a fault. Try again.")


class Profile(Reply, frozen=True, kw_only=True):
    """`chips` are those not at a table. `games` are the ones the player sits at or waits for.

    `runs` names the run of each of those, and `hosting` has the codes of their home games.
    """

    name: str
    chips: int
    registered: bool
    games: tuple[str, ...]
    runs: tuple[RunRow, ...] = ()
    hosting: tuple[str, ...] = ()


class SignedIn(Profile, frozen=True, kw_only=True):
    """With `needs_password`, a one-time password has been used, and `password` should follow."""

    token: str
    needs_password: bool = False


class GameList(Reply, frozen=True, kw_only=True):
    games: tuple[GameRow, ...]


class GameReply(Reply, frozen=True, kw_only=True):
    game: str
    run: int


class GameInfo(Reply, frozen=True, kw_only=True):
    """`runs` are its rows as `list` gives them. Only a home game has a `host` and `members`."""

    game: str
    runs: tuple[GameRow, ...]
    structure: Structure | None
    host: str | None
    members: tuple[str, ...]


class Hosted(GameReply, frozen=True, kw_only=True):
    """The `game` is the invite code."""

    kind: str


class Joined(GameReply, frozen=True, kw_only=True):
    """Either a `seat`, or a place on the waiting list, from 1."""

    seat: int | None = None
    waiting: int | None = None


class RunJoined(GameReply, frozen=True, kw_only=True):
    """The start is unknown in a game that starts when full."""

    state: GameState
    starts_at: str | None
    starts_in_seconds: float | None


class Entered(RunJoined, frozen=True, kw_only=True):
    """`entries` counts this one. `start` is as in the list of games."""

    entries: int
    start: str


class Left(GameReply, frozen=True, kw_only=True):
    """With `after_hand`, the seat and its chips are released when the hand in play ends."""

    after_hand: bool


class StandingsPage(GameReply, frozen=True, kw_only=True):
    """Of the `total`, a search has `found` this many. Without one, that is all of them."""

    state: GameState
    total: int
    found: int
    standings: tuple[RankedRow, ...]


class TournamentStandings(StandingsPage, frozen=True, kw_only=True):
    """`place` is the asker's own. `prizes` are those of the paid places on this page."""

    standings: tuple[TournamentStandingRow, ...]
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


class LeagueStandings(StandingsPage, frozen=True, kw_only=True):
    """`place` and `own` are the asker's."""

    standings: tuple[LeagueStandingRow, ...]
    place: int | None
    own: LeagueStandingRow | None
    seconds_left: float | None


class Statistics(Reply, frozen=True, kw_only=True):
    """`vpip` and `pfr` are percentages. A figure is None where it would divide by nothing."""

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
    """The running total after each of the player's latest hands, oldest first."""

    game: str | None
    big_blinds: tuple[float, ...]


class Displayed(Reply, frozen=True, kw_only=True):
    style: str


class PastFinishes(Reply, frozen=True, kw_only=True):
    results: tuple[PastFinish, ...]


class TableReply(GameReply, frozen=True, kw_only=True):
    table: str


class ToppedUp(TableReply, frozen=True, kw_only=True):
    """With `after_hand`, the `chips` join the stack when the hand in play ends."""

    chips: int
    after_hand: bool


class PastHands(Reply, frozen=True, kw_only=True):
    hands: tuple[PastHand, ...]


class HelpPage(Reply, frozen=True, kw_only=True):
    topic: str | None
    commands: tuple[HelpRow, ...]


class Done(Reply, frozen=True, kw_only=True):
    """An operator's act, in the words that are logged of it."""

    text: str


class PasswordReset(Done, frozen=True, kw_only=True):
    password: str


class Crowd(Reply, frozen=True, kw_only=True):
    connections: int
    found: int
    visitors: tuple[VisitorRow, ...]


class Acts(Reply, frozen=True, kw_only=True):
    acts: tuple[ActRow, ...]
