"""What a client can ask for. The field names are those of the JSON form."""

from typing import Annotated, Any, Literal, TypeAlias

from attrs import Factory, field, frozen
from msgspec import Meta

from merlion.protocol.amounts import MAX_CHIPS

MAX_STANDINGS = 1000
MAX_HISTORY = 100
MAX_GRAPH_HANDS = 2000
MAX_VISITORS = 200

Chips: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_CHIPS)]
RequestId: TypeAlias = str | int | float | None


@frozen(kw_only=True)
class Command:
    pass


@frozen(kw_only=True)
class Request:
    """A command as it arrived: `name` is the channel of its reply, which echoes `id`."""

    name: str
    command: Command
    id: RequestId = None


@frozen(kw_only=True)
class SignIn(Command):
    pass


@frozen(kw_only=True)
class Guest(SignIn):
    name: str


@frozen(kw_only=True)
class Register(SignIn):
    name: str
    password: str = field(repr=False)


@frozen(kw_only=True)
class Login(SignIn):
    name: str
    password: str = field(repr=False)


@frozen(kw_only=True)
class Resume(SignIn):
    token: str = field(repr=False)


@frozen(kw_only=True)
class TakeBotSeat(Command):
    """Not in the catalogue, so no client can send it. An ACPC port does, for whoever connects."""

    game: str


@frozen(kw_only=True)
class Query(Command):
    """Changes nothing that anyone is told of."""


@frozen(kw_only=True)
class Me(Query):
    pass


@frozen(kw_only=True)
class ListGames(Command):
    pass


@frozen(kw_only=True)
class History(Query):
    """Those `before` a hand, or else one `hand` alone."""

    limit: Annotated[int, Meta(ge=1)] = 10
    before: str | None = None
    hand: str | None = None


@frozen(kw_only=True)
class Results(Query):
    limit: Annotated[int, Meta(ge=1)] = 10


@frozen(kw_only=True)
class Stats(Query):
    game: str | None = None


@frozen(kw_only=True)
class Graph(Query):
    game: str | None = None


@frozen(kw_only=True)
class Display(Command):
    style: Literal["colour", "plain"]


@frozen(kw_only=True)
class Host(Command):
    """`blinds` are for a cash game, and `entry` and `stack` for a tournament."""

    kind: Literal["cash", "tournament"] = "cash"
    variant: Literal["nlhe", "flhe", "plo"] = "nlhe"
    seats: Annotated[int, Meta(ge=2, le=10)] = 9
    npcs: Annotated[int, Meta(ge=0)] = 0
    speed: Literal["slow", "normal", "fast"] = "normal"
    blinds: tuple[int, int] | None = None
    entry: Annotated[int, Meta(ge=0)] | None = None
    stack: Annotated[int, Meta(ge=100, le=10**6)] | None = None


@frozen(kw_only=True)
class Help(Command):
    command: str | None = None


@frozen(kw_only=True)
class Quit(Command):
    pass


@frozen(kw_only=True)
class Logout(Command):
    pass


@frozen(kw_only=True)
class Password(Command):
    """After a reset there is no `old` one."""

    old: str = field(default="", repr=False)
    new: str = field(repr=False)


@frozen(kw_only=True)
class Ping(Command):
    pass


@frozen(kw_only=True)
class GameCommand(Command):
    game: str | None = None
    run: Annotated[int, Meta(ge=0, le=10**9)] | None = None


@frozen(kw_only=True)
class Join(GameCommand):
    game: str
    chips: Chips | None = None


@frozen(kw_only=True)
class Leave(GameCommand):
    confirm: bool = False


@frozen(kw_only=True)
class Watch(GameCommand):
    game: str
    table: str | None = None
    player: str | None = None


@frozen(kw_only=True)
class Unwatch(GameCommand):
    pass


@frozen(kw_only=True)
class Standings(GameCommand, Query):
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


@frozen(kw_only=True)
class Info(GameCommand, Query):
    game: str


@frozen(kw_only=True)
class HostCommand(GameCommand):
    """For the host of a home game, or the operator."""


@frozen(kw_only=True)
class Start(HostCommand):
    pass


@frozen(kw_only=True)
class Pause(HostCommand):
    pass


@frozen(kw_only=True)
class Remove(HostCommand):
    player: str


@frozen(kw_only=True)
class Cancel(HostCommand):
    pass


@frozen(kw_only=True)
class Close(HostCommand):
    pass


@frozen(kw_only=True)
class TableCommand(Command):
    table: str | None = None


@frozen(kw_only=True)
class Look(TableCommand):
    pass


@frozen(kw_only=True)
class Say(TableCommand):
    text: str


@frozen(kw_only=True)
class SeatCommand(TableCommand):
    """Needs a seat at the table, where other table commands are open to watchers too."""


@frozen(kw_only=True)
class SitOut(SeatCommand):
    pass


@frozen(kw_only=True)
class Back(SeatCommand):
    pass


@frozen(kw_only=True)
class TopUp(SeatCommand):
    chips: Chips | None = None


@frozen(kw_only=True)
class BettingCommand(SeatCommand):
    turn: int | None = None
    hand: str | None = None


@frozen(kw_only=True)
class Fold(BettingCommand):
    pass


@frozen(kw_only=True)
class Check(BettingCommand):
    pass


@frozen(kw_only=True)
class Call(BettingCommand):
    """With a `price`, the call is refused unless it costs that much."""

    price: int | None = None


@frozen(kw_only=True)
class Raise(BettingCommand):
    amount: int


@frozen(kw_only=True)
class AllIn(BettingCommand):
    pass


@frozen(kw_only=True)
class OperatorCommand(Command):
    pass


@frozen(kw_only=True)
class Who(OperatorCommand):
    search: str | None = None


@frozen(kw_only=True)
class Kick(OperatorCommand):
    player: str
    reason: str | None = None


@frozen(kw_only=True)
class Mute(OperatorCommand):
    player: str
    minutes: Annotated[int, Meta(ge=1, le=10**7)] | None = None


@frozen(kw_only=True)
class Unmute(OperatorCommand):
    player: str


@frozen(kw_only=True)
class Ban(OperatorCommand):
    """The `player` may be an address."""

    player: str
    reason: str | None = None


@frozen(kw_only=True)
class Unban(OperatorCommand):
    player: str


@frozen(kw_only=True)
class Broadcast(OperatorCommand):
    text: str


@frozen(kw_only=True)
class Grant(OperatorCommand):
    player: str
    chips: Chips


@frozen(kw_only=True)
class Reset(OperatorCommand):
    player: str


@frozen(kw_only=True)
class Create(OperatorCommand):
    kind: Literal["cash", "tournament", "fastfold"]
    game: str
    settings: dict[str, Any] = Factory(dict)


@frozen(kw_only=True)
class Reload(OperatorCommand):
    pass


@frozen(kw_only=True)
class Log(OperatorCommand):
    limit: Annotated[int, Meta(ge=1)] = 20
