"""What the room tells a client unasked. The field names are those of the JSON form."""

from typing import ClassVar

from msgspec import Struct, field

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


class Event(Struct, frozen=True, kw_only=True):
    channel: ClassVar[str]


class Welcome(Event, frozen=True, kw_only=True):
    """With `match`, this is no room: whoever signs in is seated, and cannot resume."""

    channel = "welcome"
    protocol: int = PROTOCOL_VERSION
    version: str
    time: float
    match: bool = False


class Closing(Event, frozen=True, kw_only=True):
    channel = "closing"
    reason: str
    reconnect: bool


class RoomNotice(Event, frozen=True, kw_only=True):
    """A notice of no one game."""

    channel = "notice"
    game: None = None
    run: None = None
    table: None = None
    name: str = ROOM_NAME
    text: str
    topic: str


class BankrollChanged(Event, frozen=True, kw_only=True):
    """The player now has this many `chips` away from the tables."""

    channel = "bankroll"
    chips: int


class GameEvent(Event, frozen=True, kw_only=True):
    game: str
    run: int
    table: str | None = None


class Notice(GameEvent, frozen=True, kw_only=True):
    """`topic` tells a program what kind of news it is."""

    channel = "notice"
    name: str = ROOM_NAME
    text: str
    topic: str | None = None


class LevelChanged(GameEvent, frozen=True, kw_only=True):
    """`seconds` of play remain until the next level. They stand still unless it is `running`."""

    channel = "level"
    level: int
    blinds: tuple[int, int]
    ante: int
    seconds: float
    running: bool = True
    break_seconds: float | None = None


class Eliminated(GameEvent, frozen=True, kw_only=True):
    """The place is not `final` while others can still enter."""

    channel = "eliminated"
    name: str
    place: int
    final: bool
    prize: int
    can_re_enter: bool


class GameFinished(GameEvent, frozen=True, kw_only=True):
    channel = "game_finished"
    state: GameState
    standings: tuple[RankedRow, ...]
    place: int | None
    prize: int


class TableEvent(GameEvent, frozen=True, kw_only=True):
    table: str


class TableSnapshot(TableEvent, frozen=True, kw_only=True):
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
    pending_chips: int = 0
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


class SeatChanged(TableEvent, frozen=True, kw_only=True):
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
        return SeatRow(**{name: getattr(self, name) for name in SeatRow.__struct_fields__})


class Chat(TableEvent, frozen=True, kw_only=True):
    channel = "chat"
    name: str
    text: str


class HandEvent(TableEvent, frozen=True, kw_only=True):
    hand: str


class HandStarted(HandEvent, frozen=True, kw_only=True):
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


class HoleCards(HandEvent, frozen=True, kw_only=True):
    channel = "hole_cards"
    seat: int
    cards: Cards


class YourTurn(HandEvent, frozen=True, kw_only=True):
    """`price` is the total to match on this street."""

    channel = "your_turn"
    turn: int
    call: int
    raise_: tuple[int, int] | None = field(name="raise")
    pot: int
    seconds: float
    bank_seconds: float
    price: int
    stack: int
    cards: Cards
    board: Cards


class ActionTaken(HandEvent, frozen=True, kw_only=True):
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


class BoardDealt(HandEvent, frozen=True, kw_only=True):
    channel = "board"
    cards: Cards
    pot: int
    next: int | None
    next_bank_seconds: float | None


class CardsShown(HandEvent, frozen=True, kw_only=True):
    channel = "shown"
    seat: int
    name: str
    cards: Cards


class CardsMucked(HandEvent, frozen=True, kw_only=True):
    channel = "mucked"
    seat: int
    name: str


class HandFinished(HandEvent, frozen=True, kw_only=True):
    channel = "hand_finished"
    returned: Share | None
    pots: tuple[PotRow, ...]
    seats: tuple[StackRow, ...]


class HandVoided(HandEvent, frozen=True, kw_only=True):
    channel = "hand_voided"
    reason: str
    seats: tuple[StackRow, ...]
