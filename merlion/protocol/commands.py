"""These are the commands that a client can send. The field names are those of the JSON form."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, field

from merlion.protocol.amounts import MAX_CHIPS
from merlion.protocol.redaction import without_secrets

MAX_STANDINGS = 1000
MAX_HISTORY = 100
MAX_GRAPH_HANDS = 2000
MAX_VISITORS = 200

Chips: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_CHIPS)]
RequestId: TypeAlias = str | int | float | None


class Command(Struct, frozen=True, kw_only=True):
    """This is the base of every command."""

    __repr__ = without_secrets


class Request(Struct, frozen=True, kw_only=True):
    """This is a command as it arrived. `name` is the channel of its reply, which echoes `id`."""

    name: str
    command: Command
    id: RequestId = None


class PublicCommand(Command, frozen=True, kw_only=True):
    """This command reaches its handler even before sign-in. The handler checks any rights."""


class SignIn(PublicCommand, frozen=True, kw_only=True):
    """This is the base of the commands that sign a connection in."""


class Guest(SignIn, frozen=True, kw_only=True):
    """This signs in as a new player with no password."""

    name: str


class Register(SignIn, frozen=True, kw_only=True):
    """This makes an account, or gives the signed-in guest a password."""

    name: str
    password: str


class Login(SignIn, frozen=True, kw_only=True):
    """This signs in with a name and a password."""

    name: str
    password: str


class Resume(SignIn, frozen=True, kw_only=True):
    """This signs in with a token."""

    token: str


class Invitation(PublicCommand, frozen=True, kw_only=True):
    """This checks an invitation to the room or a club, and keeps it for a sign-up that follows."""

    invitation: str


class Claim(Command, frozen=True, kw_only=True):
    """This makes the player the room's first admin, by the invitation that its console printed."""

    invitation: str


class TakeBotSeat(PublicCommand, frozen=True, kw_only=True):
    """This signs in as a bot table's bot.

    Only an ACPC port sends it: it is not in the catalogue.
    """

    game: str


class Query(Command, frozen=True, kw_only=True):
    """This is the base of the commands that cause no events."""


class Me(Query, frozen=True, kw_only=True):
    """This asks for the player's name and chips."""


class ListGames(PublicCommand, frozen=True, kw_only=True):
    """This asks for the listed games."""


class Subscribe(PublicCommand, frozen=True, kw_only=True):
    """This asks for the listed games, and turns the events that report their changes on or off."""

    on: bool = True


class History(Query, frozen=True, kw_only=True):
    """This asks for the player's latest hands, those `before` a hand, or one `hand` alone."""

    limit: Annotated[int, Meta(ge=1)] = 10
    before: str | None = None
    hand: str | None = None
    game: str | None = None


class Results(Query, frozen=True, kw_only=True):
    """This asks for the player's latest finishes."""

    limit: Annotated[int, Meta(ge=1)] = 10


class Homes(Query, frozen=True, kw_only=True):
    """This asks for the home games that the player is in, and the closed ones that they played."""


class Stats(Query, frozen=True, kw_only=True):
    """This asks for the player's statistics, in one game or all."""

    game: str | None = None


class Graph(Query, frozen=True, kw_only=True):
    """This asks for the player's running total over their latest hands."""

    game: str | None = None


class Display(PublicCommand, frozen=True, kw_only=True):
    """This sets the style of a terminal's output."""

    style: Literal["colour", "plain"]


class Host(Command, frozen=True, kw_only=True):
    """This creates a home game. `blinds` are for cash, and `entry` and `stack` for a tournament.

    `seats` are nine, or as many as the variant allows. `settings` have the config's keys, and win
    over the other fields. With `again`, they are changes to the player's last game. With a `club`,
    which may be "" if the player has only one, the game is for its members alone.
    """

    kind: Literal["cash", "tournament"] = "cash"
    variant: str | tuple[str, ...] = "nlhe"
    seats: Annotated[int, Meta(ge=2, le=10)] | None = None
    npcs: Annotated[int, Meta(ge=0)] = 0
    speed: Literal["slow", "normal", "fast"] = "normal"
    blinds: tuple[int, int] | None = None
    entry: Annotated[int, Meta(ge=0)] | None = None
    stack: Annotated[int, Meta(ge=100, le=10**6)] | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    again: bool = False
    club: str | None = None


class Preview(Host, PublicCommand, frozen=True, kw_only=True):
    """This checks what `host` would create, and describes it as played by this many `people`.

    With the sender's own `game`, it describes what `edit` would make of that with these `settings`.
    An operator's `listed` game is what `create` would make of them.
    """

    game: str | None = None
    listed: bool = False
    people: Annotated[int, Meta(ge=1, le=100_000)] = 9


class Variants(PublicCommand, frozen=True, kw_only=True):
    """This asks for the variants and mixes that the room can deal, or the rules of one."""

    variant: str | None = None


class Help(PublicCommand, frozen=True, kw_only=True):
    """This asks for help on a `command` or a topic."""

    command: str | None = None


class Quit(PublicCommand, frozen=True, kw_only=True):
    """This disconnects, and leaves all games but tournaments."""


class Logout(Command, frozen=True, kw_only=True):
    """This quits, and revokes all the player's tokens."""


class Password(Command, frozen=True, kw_only=True):
    """This changes the player's password. After a reset there is no `old` one."""

    old: str = ""
    new: str


class Ping(PublicCommand, frozen=True, kw_only=True):
    """This asks for an empty reply."""


class GameCommand(Command, frozen=True, kw_only=True):
    """This is the base of the commands that are sent to a game."""

    game: str | None = None
    run: Annotated[int, Meta(ge=0, le=10**9)] | None = None


class Join(GameCommand, frozen=True, kw_only=True):
    """This takes a seat, or enters a run."""

    game: str
    chips: Chips | None = None
    seat: Annotated[int, Meta(ge=1, le=10)] | None = None


class Seats(GameCommand, Query, frozen=True, kw_only=True):
    """This asks which seats the player could take at a cash table, and for how many chips."""

    game: str


class Ledger(GameCommand, Query, frozen=True, kw_only=True):
    """This asks what everyone has brought to a cash table, and taken from it."""


class Leave(GameCommand, frozen=True, kw_only=True):
    """This gives up a seat or an entry."""

    confirm: bool = False


class Watch(GameCommand, frozen=True, kw_only=True):
    """This starts to watch a game, at a `table` or following a `player`."""

    game: str
    table: str | None = None
    player: str | None = None


class Unwatch(GameCommand, frozen=True, kw_only=True):
    """This stops watching a game."""


class Standings(GameCommand, Query, PublicCommand, frozen=True, kw_only=True):
    """This asks for a page of a game's standings."""

    game: str
    offset: Annotated[int, Meta(ge=0, le=10**9)] = 0
    limit: Annotated[int, Meta(ge=0)] = 50
    search: str | None = None

    @property
    def rows(self) -> slice:
        return slice(self.offset, self.offset + min(self.limit, MAX_STANDINGS))

    @property
    def wanted(self) -> str:
        """This is the text that a name must contain, once its case is folded."""
        return (self.search or "").strip().casefold()


class Info(GameCommand, Query, PublicCommand, frozen=True, kw_only=True):
    """This asks for a game's description."""

    game: str


class HostCommand(GameCommand, PublicCommand, frozen=True, kw_only=True):
    """This is the base of the commands for a home game's host, or the operator."""


class Start(HostCommand, frozen=True, kw_only=True):
    """This starts a game, or ends its pause."""


class Pause(HostCommand, frozen=True, kw_only=True):
    """This pauses a game after the hands in play."""


class Remove(HostCommand, frozen=True, kw_only=True):
    """This puts a player out of a home game for good."""

    player: str


class Edit(HostCommand, frozen=True, kw_only=True):
    """This changes some of a home game's `settings`. A null takes a key back to its default."""

    settings: dict[str, Any]


class HandOver(HostCommand, frozen=True, kw_only=True):
    """This makes another member a home game's host."""

    player: str


class Approve(HostCommand, frozen=True, kw_only=True):
    """This grants a player's request for a seat or a top-up."""

    player: str


class Deny(HostCommand, frozen=True, kw_only=True):
    """This turns down a player's request for a seat or a top-up."""

    player: str


class Correct(HostCommand, frozen=True, kw_only=True):
    """This adds a table's own `chips` to a stack, or takes them off if the number is negative."""

    player: str
    chips: Annotated[int, Meta(ge=-(10**9), le=10**9)]


class AddTime(HostCommand, frozen=True, kw_only=True):
    """This lengthens a tournament's level, or its break. A negative number shortens it."""

    minutes: Annotated[int, Meta(ge=-1440, le=1440)]


class SetLevel(HostCommand, frozen=True, kw_only=True):
    """This moves a tournament to the start of a level."""

    level: Annotated[int, Meta(ge=1, le=1000)]


class Cancel(HostCommand, frozen=True, kw_only=True):
    """This ends a run early."""


class Close(HostCommand, frozen=True, kw_only=True):
    """This closes a game, and returns its chips."""


class TableCommand(Command, frozen=True, kw_only=True):
    """This is the base of the commands that are sent to a table."""

    table: str | None = None


class Look(TableCommand, frozen=True, kw_only=True):
    """This asks for a snapshot of the table."""


class Say(TableCommand, frozen=True, kw_only=True):
    """This sends a line of chat to the table, or to all who wait for a run to start."""

    text: str


class SeatCommand(TableCommand, frozen=True, kw_only=True):
    """This is the base of the table commands that need a seat. Spectators may send the others."""


class SitOut(SeatCommand, frozen=True, kw_only=True):
    """This keeps the seat, but stops playing hands: now, or when the big blind would be theirs."""

    at_big_blind: bool = False


class Back(SeatCommand, frozen=True, kw_only=True):
    """This returns from sitting out, or takes back a choice to sit out at the big blind."""


class TopUp(SeatCommand, frozen=True, kw_only=True):
    """This adds chips to the player's stack. In a tournament, it is a rebuy."""

    chips: Chips | None = None


class AddOn(SeatCommand, frozen=True, kw_only=True):
    """This buys a tournament's add-on."""


class MakeDeal(SeatCommand, frozen=True, kw_only=True):
    """This proposes a way to share a tournament's prizes, or answers the `offer` that is open."""

    choice: Literal["icm", "chips", "accept", "decline"]
    offer: int | None = None


class Show(SeatCommand, frozen=True, kw_only=True):
    """This turns up the player's cards from the hand that has just ended."""


class StandingChoice(SeatCommand, frozen=True, kw_only=True):
    """This is the base of the commands that turn a house option on or off for one seat."""

    on: bool = True


class Straddle(StandingChoice, frozen=True, kw_only=True):
    """This straddles whenever the player sits left of the big blind."""


class Twice(StandingChoice, frozen=True, kw_only=True):
    """This agrees to deal two boards when the betting is over before the river."""


class BettingCommand(SeatCommand, frozen=True, kw_only=True):
    """This is the base of the actions in a hand. `turn` or `hand` says which one is meant."""

    turn: int | None = None
    hand: str | None = None


class Fold(BettingCommand, frozen=True, kw_only=True):
    """This gives up the hand."""


class Check(BettingCommand, frozen=True, kw_only=True):
    """This passes, with nothing to call."""


class Call(BettingCommand, frozen=True, kw_only=True):
    """This matches the bet. With a `price`, it is refused unless it costs that much."""

    price: int | None = None


class Raise(BettingCommand, frozen=True, kw_only=True):
    """This bets or raises to a total `amount` for the street."""

    amount: int


class AllIn(BettingCommand, frozen=True, kw_only=True):
    """This puts in the whole stack."""


class Draw(BettingCommand, frozen=True, kw_only=True):
    """This swaps `cards` at a draw, or stands pat if there are none."""

    cards: Annotated[tuple[str, ...], Meta(max_length=10)] | str = ()


class OperatorCommand(PublicCommand, frozen=True, kw_only=True):
    """This is the base of the operator's commands. The keyboard needs no sign-in for them."""


class Who(OperatorCommand, frozen=True, kw_only=True):
    """This lists or searches the connections."""

    search: str | None = None


class Kick(OperatorCommand, frozen=True, kw_only=True):
    """This disconnects a player."""

    player: str
    reason: str | None = None


class Mute(OperatorCommand, frozen=True, kw_only=True):
    """This stops a player's chat, for some `minutes` or until it is lifted."""

    player: str
    minutes: Annotated[int, Meta(ge=1, le=10**7)] | None = None


class Unmute(OperatorCommand, frozen=True, kw_only=True):
    """This lifts a mute."""

    player: str


class Ban(OperatorCommand, frozen=True, kw_only=True):
    """This shuts out a `player`, which may be an address."""

    player: str
    reason: str | None = None


class Unban(OperatorCommand, frozen=True, kw_only=True):
    """This lifts a ban."""

    player: str


class Broadcast(OperatorCommand, frozen=True, kw_only=True):
    """This sends a notice to everyone who is connected."""

    text: str


class Grant(OperatorCommand, frozen=True, kw_only=True):
    """This gives a player chips."""

    player: str
    chips: Chips


class Take(OperatorCommand, frozen=True, kw_only=True):
    """This takes chips from a player's bankroll."""

    player: str
    chips: Chips


class Accounts(OperatorCommand, frozen=True, kw_only=True):
    """This lists or searches the accounts, those who signed in last first."""

    search: str | None = None


class Bans(OperatorCommand, frozen=True, kw_only=True):
    """This lists the bans and mutes."""


class Invite(OperatorCommand, frozen=True, kw_only=True):
    """This makes an invitation to the room, for some `uses` within some `days`."""

    uses: Annotated[int, Meta(ge=1, le=100_000)] = 1
    days: Annotated[int, Meta(ge=1, le=3650)] = 14


class Invitations(OperatorCommand, frozen=True, kw_only=True):
    """This lists the invitations to the room that still work."""


class Uninvite(OperatorCommand, frozen=True, kw_only=True):
    """This withdraws an invitation to the room."""

    invitation: str


class Private(OperatorCommand, frozen=True, kw_only=True):
    """This lists the home games and the clubs."""


class CloseClub(OperatorCommand, frozen=True, kw_only=True):
    """This disbands a club, by its id."""

    club: str


class Health(OperatorCommand, frozen=True, kw_only=True):
    """This asks how the room is doing."""


class Reset(OperatorCommand, frozen=True, kw_only=True):
    """This gives a player a one-time password."""

    player: str


class Create(OperatorCommand, frozen=True, kw_only=True):
    """This opens a listed game. Its `settings` have the config's keys."""

    kind: Literal["cash", "tournament", "fastfold"]
    game: str
    settings: dict[str, Any] = field(default_factory=dict)


class Reload(OperatorCommand, frozen=True, kw_only=True):
    """This reads the config file again."""


class Drain(OperatorCommand, frozen=True, kw_only=True):
    """This moves a `node`'s games and players to the others. By default it is the operator's."""

    node: str | None = None


class Log(OperatorCommand, frozen=True, kw_only=True):
    """This asks for the operators' latest actions."""

    limit: Annotated[int, Meta(ge=1)] = 20
