"""What nodes say to each other. Nodes of different VERSIONs refuse to form a room."""

from typing import TypeAlias

from msgspec import Struct

from merlion.cluster.codec import Encoded
from merlion.protocol.rows import Structure
from merlion.table.context import Player

VERSION = 2


class Tagged(Struct, frozen=True, array_like=True, tag=True):
    pass


class Place(Struct, frozen=True, array_like=True):
    """A player's part in a game: their attachment to its `table`, or else their enrolment."""

    player: int
    is_playing: bool
    run: int
    table: str | None = None


class Card(Struct, frozen=True):
    """What a node that does not own a game must be able to say of it at once."""

    rows: tuple[Encoded, ...] = ()
    structure: Structure | None = None
    is_in_use: bool = False
    allows_early_folds: bool = False


class GameNews(Tagged, frozen=True):
    """It is believed only if it comes under the game's latest `lease`."""

    game: str
    lease: int


class Opened(GameNews, frozen=True):
    """All that is known of the game, in place of whatever was."""

    card: Card
    places: tuple[Place, ...]


class Changed(GameNews, frozen=True):
    card: Card


class Closed(GameNews, frozen=True):
    pass


class Moved(GameNews, frozen=True):
    place: Place
    is_in: bool


class Published(GameNews, frozen=True):
    event: Encoded


class Told(GameNews, frozen=True):
    """The only news that can hold a hidden card. It goes to the player's node alone."""

    player: int
    event: Encoded


class Arrived(Tagged, frozen=True):
    """Of two nodes that claim a player, the later `stamp` wins."""

    player: int
    stamp: float


class Departed(Tagged, frozen=True):
    player: int


class LeasesChanged(Tagged, frozen=True):
    """Saves the others from waiting for their next look."""


class LostTrack(Tagged, frozen=True):
    """Asks for a Picture. `last_frame` is the last heard, and `players` are the asker's."""

    last_frame: int
    players: dict[int, float]


class Picture(Tagged, frozen=True):
    """An Opened for each of the sender's games comes next, and then their players' snapshots."""

    players: dict[int, float]


class Farewell(Tagged, frozen=True):
    """An elimination or a game's end that was lost, and that no snapshot would show."""

    player: int
    event: Encoded


class GameRequest(Tagged, frozen=True):
    game: str


class Play(GameRequest, frozen=True):
    player: Player
    command: Encoded


class Rank(GameRequest, frozen=True):
    viewer: int | None
    query: Encoded


class Direct(GameRequest, frozen=True):
    command: Encoded


class SharePool(GameRequest, frozen=True):
    run: int | None


class IsPlaying(GameRequest, frozen=True):
    player: int


class Dismiss(GameRequest, frozen=True):
    player: int
    is_expelled: bool


class Obey(Tagged, frozen=True):
    order: Encoded


class Echo(Tagged, frozen=True):
    """Its answer shows that all earlier news has been acted on."""


Request: TypeAlias = Play | Rank | Direct | SharePool | IsPlaying | Dismiss | Obey | Echo


class Call(Tagged, frozen=True):
    number: int
    request: Request


class Answer(Tagged, frozen=True):
    """With no `reply`, the game is not here, and nothing was done."""

    number: int
    reply: Encoded | None


News: TypeAlias = (
    Published
    | Told
    | Moved
    | Changed
    | Opened
    | Closed
    | Arrived
    | Departed
    | LeasesChanged
    | LostTrack
    | Picture
    | Farewell
    | Call
    | Answer
)
