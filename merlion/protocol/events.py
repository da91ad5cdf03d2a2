"""What the room tells a client unasked. The field names are those of the JSON form."""

from typing import ClassVar

from attrs import fields_dict, frozen

from merlion.poker import Move, Share
from merlion.poker.cards import Cards
from merlion.protocol.rows import (
    ActionRow,
    GameState,
    PostRow,
    PotRow,
    RankedRow,
    SeatRow,
    SeatState,
    StackRow,
)

PROTOCOL_VERSION = 1
ROOM_NAME = "Merlion"


@frozen(kw_only=True)
class Event:
    channel: ClassVar[str]


@frozen(kw_only=True)
class Welcome(Event):
    """With `match`, this is no room: whoever signs in is seated, and cannot resume."""

    channel = "welcome"
    protocol: int = PROTOCOL_VERSION
    version: str
    time: float
    match: bool = False


@frozen(kw_only=True)
class Closing(Event):
    channel = "closing"
    reason: str
    reconnect: bool


@frozen(kw_only=True)
class RoomNotice(Event):
    """A notice of no one game."""

    channel = "notice"
    game: None = None
    run: None = None
    table: None = None
    name: str = ROOM_NAME
    text: str
    topic: str


@frozen(kw_only=True)
class GameEvent(Event):
    game: str
    run: int
    table: str | None = None


@frozen(kw_only=True)
class Notice(GameEvent):
    """`topic` tells a program what kind of news it is."""

    channel = "notice"
    name: str = ROOM_NAME
    text: str
    topic: str | None = None


@frozen(kw_only=True)
class LevelChanged(GameEvent):
    """`seconds` of play remain until the next level."""

    channel = "level"
    level: int
    blinds: tuple[int, int]
    ante: int
    seconds: float


@frozen(kw_only=True)
class Eliminated(GameEvent):
    """The place is not `final` while others can still enter."""

    channel = "eliminated"
    name: str
    place: int
    final: bool
    prize: int
    can_re_enter: bool


@frozen(kw_only=True)
class GameFinished(GameEvent):
    channel = "game_finished"
    state: GameState
    standings: tuple[RankedRow, ...]
    place: int | None
    prize: int


@frozen(kw_only=True)
class TableEvent(GameEvent):
    table: str


@frozen(kw_only=True)
class TableSnapshot(TableEvent):
    """All that is needed to draw the table. `size` counts its seats, empty ones too."""

    channel = "table"
    variant: str
    size: int
    blinds: tuple[int, int]
    ante: int
    big_blind_ante: bool
    bet_sizes: tuple[int, int]
    bet_caps: tuple[int, ...] | None
    action_seconds: float
    seats: tuple[SeatRow, ...]
    seat: int | None
    cards: Cards = ()
    hand: str | None = None
    button: int | None = None
    blind_seats: tuple[int, int] | None = None
    board: Cards = ()
    pot: int = 0
    posts: tuple[PostRow, ...] = ()
    actions: tuple[ActionRow, ...] = ()
    next: int | None = None
    next_seconds: float | None = None
    next_bank_seconds: float | None = None


@frozen(kw_only=True)
class SeatChanged(TableEvent):
    channel = "seat"
    seat: int
    name: str
    npc: bool
    stack: int
    bet: int
    state: SeatState
    in_hand: bool
    shown: Cards

    @property
    def row(self) -> SeatRow:
        return SeatRow(**{name: getattr(self, name) for name in fields_dict(SeatRow)})


@frozen(kw_only=True)
class Chat(TableEvent):
    channel = "chat"
    name: str
    text: str


@frozen(kw_only=True)
class HandEvent(TableEvent):
    hand: str


@frozen(kw_only=True)
class HandStarted(HandEvent):
    channel = "hand_started"
    button: int
    blind_seats: tuple[int, int]
    blinds: tuple[int, int]
    ante: int
    bet_sizes: tuple[int, int]
    seats: tuple[StackRow, ...]
    posts: tuple[PostRow, ...]
    next: int | None
    next_bank_seconds: float | None


@frozen(kw_only=True)
class HoleCards(HandEvent):
    channel = "hole_cards"
    seat: int
    cards: Cards


@frozen(kw_only=True)
class YourTurn(HandEvent):
    """`raise_` is "raise" on the wire. `price` is the total to match on this street."""

    channel = "your_turn"
    turn: int
    call: int
    raise_: tuple[int, int] | None
    pot: int
    seconds: float
    bank_seconds: float
    price: int
    stack: int
    cards: Cards
    board: Cards


@frozen(kw_only=True)
class ActionTaken(HandEvent):
    channel = "action"
    seat: int
    name: str
    action: Move
    amount: int
    added: int
    stack: int
    pot: int
    next: int | None
    next_bank_seconds: float | None


@frozen(kw_only=True)
class BoardDealt(HandEvent):
    channel = "board"
    cards: Cards
    pot: int
    next: int | None
    next_bank_seconds: float | None


@frozen(kw_only=True)
class CardsShown(HandEvent):
    channel = "shown"
    seat: int
    name: str
    cards: Cards


@frozen(kw_only=True)
class CardsMucked(HandEvent):
    channel = "mucked"
    seat: int
    name: str


@frozen(kw_only=True)
class HandFinished(HandEvent):
    channel = "hand_finished"
    returned: Share | None
    pots: tuple[PotRow, ...]
    seats: tuple[StackRow, ...]


@frozen(kw_only=True)
class HandVoided(HandEvent):
    channel = "hand_voided"
    reason: str
    seats: tuple[StackRow, ...]
