"""What a client can ask for. The field names are those of the JSON form."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, field

from merlion.protocol.amounts import MAX_CHIPS
from merlion.protocol.secrecy import without_secrets

MAX_STANDINGS = 1000
MAX_HISTORY = 100
MAX_GRAPH_HANDS = 2000
MAX_VISITORS = 200

Chips: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_CHIPS)]
RequestId: TypeAlias = str | int | float | None


class Command(Struct, frozen=True, kw_only=True):
    __repr__ = without_secrets


class Request(Struct, frozen=True, kw_only=True):
    """A command as it arrived: `name` is the channel of its reply, which echoes `id`."""

    name: str
    command: Command
    id: RequestId = None


class SignIn(Command, frozen=True, kw_only=True):
    pass


class Guest(SignIn, frozen=True, kw_only=True):
    name: str


class Register(SignIn, frozen=True, kw_only=True):
    name: str
    password: str


class Login(SignIn, frozen=True, kw_only=True):
    name: str
    password: str


class Resume(SignIn, frozen=True, kw_only=True):
    token: str


class TakeBotSeat(Command, frozen=True, kw_only=True):
    """Not in the catalogue, so no client can send it. An ACPC port does, for whoever connects."""

    game: str


class Query(Command, frozen=True, kw_only=True):
    """Changes nothing that anyone is told of."""


class Me(Query, frozen=True, kw_only=True):
    pass


class ListGames(Command, frozen=True, kw_only=True):
    pass


class History(Query, frozen=True, kw_only=True):
    """Those `before` a hand, or else one `hand` alone."""

    limit: Annotated[int, Meta(ge=1)] = 10
    before: str | None = None
    hand: str | None = None


class Results(Query, frozen=True, kw_only=True):
    limit: Annotated[int, Meta(ge=1)] = 10


class Stats(Query, frozen=True, kw_only=True):
    game: str | None = None


class Graph(Query, frozen=True, kw_only=True):
    game: str | None = None


class Display(Command, frozen=True, kw_only=True):
    style: Literal["colour", "plain"]


class Host(Command, frozen=True, kw_only=True):
    """`blinds` are for a cash game, and `entry` and `stack` for a tournament."""

    kind: Literal["cash", "tournament"] = "cash"
    variant: Literal["nlhe", "flhe", "plo"] = "nlhe"
    seats: Annotated[int, Meta(ge=2, le=10)] = 9
    npcs: Annotated[int, Meta(ge=0)] = 0
    speed: Literal["slow", "normal", "fast"] = "normal"
    blinds: tuple[int, int] | None = None
    entry: Annotated[int, Meta(ge=0)] | None = None
    stack: Annotated[int, Meta(ge=100, le=10**6)] | None = None


class Help(Command, frozen=True, kw_only=True):
    command: str | None = None


class Quit(Command, frozen=True, kw_only=True):
    pass


class Logout(Command, frozen=True, kw_only=True):
    pass


class Password(Command, frozen=True, kw_only=True):
    """After a reset there is no `old` one."""

    old: str = ""
    new: str


class Ping(Command, frozen=True, kw_only=True):
    pass


class GameCommand(Command, frozen=True, kw_only=True):
    game: str | None = None
    run: Annotated[int, Meta(ge=0, le=10**9)] | None = None


class Join(GameCommand, frozen=True, kw_only=True):
    game: str
    chips: Chips | None = None


class Leave(GameCommand, frozen=True, kw_only=True):
    confirm: bool = False


class Watch(GameCommand, frozen=True, kw_only=True):
    game: str
    table: str | None = None
    player: str | None = None


class Unwatch(GameCommand, frozen=True, kw_only=True):
    pass


class Standings(GameCommand, Query, frozen=True, kw_only=True):
    game: str
    offset: Annotated[int, Meta(ge=0, le=10**9)] = 0
    limit: Annotated[int, Meta(ge=0)] = 50
    search: str | None = None

    @property
    def rows(self) -> slice:
        return slice(self.offset, self.offset + min(self.limit, MAX_STANDINGS))

    @property
    def wanted(self) -> str:
        """What a name must hold, once its case is folded."""
        return (self.search or "").strip().casefold()


class Info(GameCommand, Query, frozen=True, kw_only=True):
    game: str


class HostCommand(GameCommand, frozen=True, kw_only=True):
    """For the host of a home game, or the operator."""


class Start(HostCommand, frozen=True, kw_only=True):
    pass


class Pause(HostCommand, frozen=True, kw_only=True):
    pass


class Remove(HostCommand, frozen=True, kw_only=True):
    player: str


class Cancel(HostCommand, frozen=True, kw_only=True):
    pass


class Close(HostCommand, frozen=True, kw_only=True):
    pass


class TableCommand(Command, frozen=True, kw_only=True):
    table: str | None = None


class Look(TableCommand, frozen=True, kw_only=True):
    pass


class Say(TableCommand, frozen=True, kw_only=True):
    text: str


class SeatCommand(TableCommand, frozen=True, kw_only=True):
    """Needs a seat at the table, where other table commands are open to watchers too."""


class SitOut(SeatCommand, frozen=True, kw_only=True):
    pass


class Back(SeatCommand, frozen=True, kw_only=True):
    pass


class TopUp(SeatCommand, frozen=True, kw_only=True):
    chips: Chips | None = None


class BettingCommand(SeatCommand, frozen=True, kw_only=True):
    turn: int | None = None
    hand: str | None = None


class Fold(BettingCommand, frozen=True, kw_only=True):
    pass


class Check(BettingCommand, frozen=True, kw_only=True):
    pass


class Call(BettingCommand, frozen=True, kw_only=True):
    """With a `price`, the call is refused unless it costs that much."""

    price: int | None = None


class Raise(BettingCommand, frozen=True, kw_only=True):
    amount: int


class AllIn(BettingCommand, frozen=True, kw_only=True):
    pass


class OperatorCommand(Command, frozen=True, kw_only=True):
    pass


class Who(OperatorCommand, frozen=True, kw_only=True):
    search: str | None = None


class Kick(OperatorCommand, frozen=True, kw_only=True):
    player: str
    reason: str | None = None


class Mute(OperatorCommand, frozen=True, kw_only=True):
    player: str
    minutes: Annotated[int, Meta(ge=1, le=10**7)] | None = None


class Unmute(OperatorCommand, frozen=True, kw_only=True):
    player: str


class Ban(OperatorCommand, frozen=True, kw_only=True):
    """The `player` may be an address."""

    player: str
    reason: str | None = None


class Unban(OperatorCommand, frozen=True, kw_only=True):
    player: str


class Broadcast(OperatorCommand, frozen=True, kw_only=True):
    text: str


class Grant(OperatorCommand, frozen=True, kw_only=True):
    player: str
    chips: Chips


class Reset(OperatorCommand, frozen=True, kw_only=True):
    player: str


class Create(OperatorCommand, frozen=True, kw_only=True):
    kind: Literal["cash", "tournament", "fastfold"]
    game: str
    settings: dict[str, Any] = field(default_factory=dict)


class Reload(OperatorCommand, frozen=True, kw_only=True):
    pass


class Drain(OperatorCommand, frozen=True, kw_only=True):
    """With no `node`, the one that the operator is connected to."""

    node: str | None = None


class Log(OperatorCommand, frozen=True, kw_only=True):
    limit: Annotated[int, Meta(ge=1)] = 20
