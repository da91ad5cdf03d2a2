"""All that a game knows of the world outside it, and all that the lobby knows of a game."""

from collections.abc import Callable
from typing import Protocol

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from merlion.history.record import HandRecord
from merlion.history.result import LatestRuns, RunResult, StoredPage
from merlion.protocol.commands import GameCommand, Standings, TableCommand
from merlion.protocol.events import Event, GameEvent
from merlion.protocol.replies import Reply
from merlion.protocol.rows import Address, GameRow, Structure


@frozen
class Player:
    """A person or an outside bot. It outlives any one connection."""

    id: int
    name: str
    is_registered: bool


class Post(Protocol):
    """Carries messages from the games to players, wherever those are connected."""

    def tell(self, player: int, event: Event) -> None:
        """To one player alone."""

    def publish(self, event: GameEvent) -> None:
        """To everyone attached to the event's table."""

    def attach(self, player: int, address: Address, *, seated: bool) -> None: ...

    def detach(self, player: int, address: Address, *, seated: bool) -> None: ...

    def enrol(self, player: int, game: str, *, playing: bool) -> None:
        """Note that the player is in the game or watching it, whether or not at a table."""

    def release(self, player: int, game: str, *, playing: bool) -> None: ...


class Bank(Protocol):
    """Calls take effect in the order made, and fire when committed or with a Refusal."""

    def require_chips(self, player: int, least: int) -> Deferred[int]: ...

    def buy_in(self, player: int, game: str, least: int, most: int) -> Deferred[int]: ...

    def cash_out(self, player: int, game: str, chips: int) -> Deferred[None]: ...

    def save_cash_hand(self, record: HandRecord) -> Deferred[None]: ...

    def save_hand(self, record: HandRecord) -> Deferred[None]:
        """A hand played for chips that belong to no bankroll."""

    def pay_entry(self, player: int, game: str, run: int, fee: int) -> Deferred[None]: ...

    def refund_entry(self, player: int, game: str, run: int, fee: int) -> Deferred[None]: ...

    def save_result(self, result: RunResult) -> Deferred[None]:
        """Pays its prizes or its refunds too."""

    def last_run(self, game: str) -> tuple[int, RunResult | None]:
        """The highest run before the room opened, or 0, and its result if that is stored."""

    def latest_stored_runs(self, game: str, player: int | None) -> Deferred[LatestRuns]: ...

    def stored_result(
        self, game: str, run: int, viewer: int | None, rows: slice, search: str
    ) -> Deferred[StoredPage | None]: ...


@frozen(kw_only=True)
class TableSurroundings:
    """`entropy` gives as many random bytes as it is asked for."""

    clock: IReactorTime
    entropy: Callable[[int], bytes]
    post: Post
    next_hand_id: Callable[[], int]
    next_turn: Callable[[], int]


@frozen(kw_only=True)
class Surroundings(TableSurroundings):
    bank: Bank


class Game(Protocol):
    id: str
    allows_early_folds: bool

    @property
    def structure(self) -> Structure | None: ...

    def summaries(self) -> list[GameRow]:
        """A row for each run worth listing."""

    async def standings(self, viewer: int | None, query: Standings) -> Reply: ...

    async def handle(self, player: Player, command: GameCommand | TableCommand) -> Reply:
        """Raises a Refusal if it will not."""

    def is_playing(self, player: int) -> bool:
        """Whether they have a seat, or are between seats in a run that has started."""

    def connected(self, player: int) -> None:
        """Someone enrolled or watching has a new connection, which knows nothing yet."""

    def disconnected(self, player: int) -> None: ...

    def quitting(self, player: int) -> None:
        """They are about to disconnect on purpose."""

    def stop(self) -> None:
        """Cancel every timer. A hand in play is never finished, and so never counts."""


class HostedGame(Game, Protocol):
    """A game that someone is in charge of. Each call raises a Refusal if it does not apply."""

    def start(self) -> None:
        """Begin play, or go on after a pause."""

    def pause(self) -> None:
        """The hands in play finish, and no others are dealt."""

    def expel(self, player: int) -> None:
        """As if they had left, and stopped watching."""

    def close(self) -> Deferred[None]:
        """Return everyone's chips. Fires when nobody is left in it, and it has stopped."""
