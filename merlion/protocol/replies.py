"""The answers to commands. Each goes out on the channel named after its command."""

from typing import ClassVar, TypeAlias

from attrs import field, frozen

from merlion.protocol.commands import RequestId
from merlion.protocol.errors import Code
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
    Structure,
    TournamentStandingRow,
    VisitorRow,
)


@frozen(kw_only=True)
class Reply:
    id: RequestId = None


Message: TypeAlias = Event | Reply


@frozen(kw_only=True)
class Error(Reply):
    channel: ClassVar[str] = "error"
    code: Code
    message: str


@frozen(kw_only=True)
class Profile(Reply):
    """`chips` are those not at a table. `games` are the ones the player sits at or waits for.

    `hosting` has the codes of their home games.
    """

    name: str
    chips: int
    registered: bool
    games: tuple[str, ...]
    hosting: tuple[str, ...] = ()


@frozen(kw_only=True)
class SignedIn(Profile):
    """With `needs_password`, a one-time password has been used, and `password` should follow."""

    token: str = field(repr=False)
    needs_password: bool = False


@frozen(kw_only=True)
class GameList(Reply):
    games: tuple[GameRow, ...]


@frozen(kw_only=True)
class GameReply(Reply):
    game: str
    run: int


@frozen(kw_only=True)
class GameInfo(Reply):
    """`runs` are its rows as `list` gives them. Only a home game has a `host` and `members`."""

    game: str
    runs: tuple[GameRow, ...]
    structure: Structure | None
    host: str | None
    members: tuple[str, ...]


@frozen(kw_only=True)
class Hosted(GameReply):
    """The `game` is the invite code."""

    kind: str


@frozen(kw_only=True)
class Joined(GameReply):
    """Either a `seat`, or a place on the waiting list, from 1."""

    seat: int | None = None
    waiting: int | None = None


@frozen(kw_only=True)
class RunJoined(GameReply):
    """The start is unknown in a game that starts when full."""

    state: GameState
    starts_at: str | None
    starts_in_seconds: float | None


@frozen(kw_only=True)
class Entered(RunJoined):
    """`entries` counts this one. `start` is as in the list of games."""

    entries: int
    start: str


@frozen(kw_only=True)
class Left(GameReply):
    """With `after_hand`, the seat and its chips are released when the hand in play ends."""

    after_hand: bool


@frozen(kw_only=True)
class StandingsPage(GameReply):
    """Of the `total`, a search has `found` this many. Without one, that is all of them."""

    state: GameState
    total: int
    found: int
    standings: tuple[RankedRow, ...]


@frozen(kw_only=True)
class TournamentStandings(StandingsPage):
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


@frozen(kw_only=True)
class LeagueStandings(StandingsPage):
    """`place` and `own` are the asker's."""

    standings: tuple[LeagueStandingRow, ...]
    place: int | None
    own: LeagueStandingRow | None
    seconds_left: float | None


@frozen(kw_only=True)
class Statistics(Reply):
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


@frozen(kw_only=True)
class ResultsGraph(Reply):
    """The running total after each of the player's latest hands, oldest first."""

    game: str | None
    big_blinds: tuple[float, ...]


@frozen(kw_only=True)
class Displayed(Reply):
    style: str


@frozen(kw_only=True)
class PastFinishes(Reply):
    results: tuple[PastFinish, ...]


@frozen(kw_only=True)
class TableReply(GameReply):
    table: str


@frozen(kw_only=True)
class ToppedUp(TableReply):
    """With `after_hand`, the `chips` join the stack when the hand in play ends."""

    chips: int
    after_hand: bool


@frozen(kw_only=True)
class PastHands(Reply):
    hands: tuple[PastHand, ...]


@frozen(kw_only=True)
class HelpPage(Reply):
    topic: str | None
    commands: tuple[HelpRow, ...]


@frozen(kw_only=True)
class Done(Reply):
    """An operator's act, in the words that are logged of it."""

    text: str


@frozen(kw_only=True)
class PasswordReset(Done):
    password: str = field(repr=False)


@frozen(kw_only=True)
class Crowd(Reply):
    connections: int
    found: int
    visitors: tuple[VisitorRow, ...]


@frozen(kw_only=True)
class Acts(Reply):
    acts: tuple[ActRow, ...]
