"""All that a game knows of the world outside it, and all that the lobby knows of a game."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

from attrs import Factory, frozen
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from merlion.clock import Clock
from merlion.games.holds import Hold
from merlion.games.npc_budget import NpcBudget
from merlion.history.record import HandRecord
from merlion.history.result import LatestRuns, RunResult, StoredPage
from merlion.history.saved import Progress
from merlion.protocol.commands import Cancel, GameCommand, Pause, Standings, Start, TableCommand
from merlion.protocol.events import Event, GameEvent
from merlion.protocol.replies import Reply
from merlion.protocol.rows import Address, GameRow, Structure

Direction: TypeAlias = Start | Pause | Cancel
Herald: TypeAlias = Callable[[GameRow, RunResult | None], None]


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

    def enrol(self, player: int, game: str, run: int, *, playing: bool) -> None:
        """Note that the player is in the game or watching it, whether or not at a table."""

    def release(self, player: int, game: str, run: int, *, playing: bool) -> None: ...


class Bank(Protocol):
    """Calls take effect in the order made, and fire when committed.

    Those that take a player's chips may fail with a Refusal. The rest wait out a failing disk,
    and after any other fault either fail, if they save a hand, or give False.
    """

    def require_chips(self, player: int, least: int) -> Deferred[int]: ...

    def buy_in(self, player: int, game: str, least: int, most: int) -> Deferred[int]: ...

    def cash_out(self, player: int, game: str, chips: int) -> Deferred[bool]: ...

    def save_cash_hand(self, record: HandRecord, saved: Progress | None) -> Deferred[None]: ...

    def save_hand(self, record: HandRecord, saved: Progress | None) -> Deferred[None]:
        """A hand played for chips that belong to no bankroll."""

    def pay_entry(self, player: int, fee: int, saved: Progress) -> Deferred[None]: ...

    def refund_entry(
        self, player: int, game: str, run: int, fee: int, saved: Progress
    ) -> Deferred[bool]: ...

    def save_progress(self, saved: Progress) -> Deferred[bool]: ...

    def save_result(self, result: RunResult) -> Deferred[bool]:
        """Pays its prizes or its refunds too, and forgets its progress."""

    def saved_runs(self, game: str) -> list[Progress]:
        """Those that were not over when the room last stopped."""

    def stacks_left_at(self, game: str) -> list[tuple[int, str, int]]:
        """Each player's id, name and chips, when the room last stopped."""

    def take_up(self, game: str, run: int) -> None:
        """The run goes on. The chips of any other are returned once the room has opened."""

    def last_run(self, game: str) -> tuple[int, RunResult | None]:
        """The highest run before the game was opened, or 0, and its result if that is stored."""

    def use_start(self, game: str, due_at: float) -> Deferred[bool]:
        """A scheduled time is used up by its run, even one that is started or cancelled early."""

    def last_start_used(self, game: str) -> float: ...

    def latest_stored_runs(self, game: str, player: int | None) -> Deferred[LatestRuns]: ...

    def stored_result(
        self, game: str, run: int, viewer: int | None, rows: slice, search: str
    ) -> Deferred[StoredPage | None]: ...


@frozen(kw_only=True)
class TableSurroundings:
    """`entropy` gives as many random bytes as it is asked for.

    Turns, the dealer's pauses and any wait for a player run on the `play_clock`, which may be
    stopped even in mid-hand.
    """

    clock: Clock
    play_clock: IReactorTime = Factory(lambda self: self.clock, takes_self=True)
    entropy: Callable[[int], bytes]
    post: Post
    next_hand_id: Callable[[], int]
    next_turn: Callable[[], int]
    npc_budget: NpcBudget | None = None


@frozen(kw_only=True)
class Surroundings(TableSurroundings):
    """`herald` is told when a run has started, and again, with its result, when it is over.

    A game that `may_be_moved` is stopped and opened again as a matter of course. So it keeps even
    a public table's seats, and makes up a start that fell due just before it was opened.
    """

    bank: Bank
    may_be_moved: bool = False
    herald: Herald = lambda row, result: None


class Game(Protocol):
    id: str

    @property
    def allows_early_folds(self) -> bool: ...

    @property
    def structure(self) -> Structure | None: ...

    def summaries(self) -> list[GameRow]:
        """A row for each run worth listing."""

    async def standings(self, viewer: int | None, query: Standings) -> Reply: ...

    async def handle(self, player: Player, command: GameCommand | TableCommand) -> Reply:
        """Raises a Refusal if it will not."""

    async def is_playing(self, player: int) -> bool:
        """Whether they have a seat, or are between seats in a run that has started."""

    def connected(self, player: int) -> None:
        """Someone enrolled or watching has a new connection, which knows nothing yet."""

    def disconnected(self, player: int) -> None: ...

    def quitting(self, player: int) -> None:
        """They are about to disconnect on purpose."""

    def stop(self) -> None:
        """Cancel every timer. A hand in play is never finished, and so never counts."""

    @property
    def is_in_use(self) -> bool:
        """Whether anyone is in it or watching it, it is paused, or a run is under way."""

    @property
    def has_loose_ends(self) -> bool:
        """Whether, apart from its hands, it has begun something that a stop would cut short."""

    def set_hold(self, hold: Hold, is_on: bool) -> None:
        """While any is on, the hands in play finish, no others are dealt, and clocks stop."""

    async def direct(self, command: Direction) -> None:
        """May raise a Refusal."""

    async def share_pool(self, run: int | None) -> bool:
        """End a run that has dealt cards against NPCs, by chip count. False if there is none.

        A refund would let a host take back a loss to the house, and keep every win.
        """

    def expel(self, player: int) -> None:
        """As if they had left, and stopped watching."""

    def close(self) -> Deferred[None]:
        """Return everyone's chips. Fires when nobody is left in it, and it has stopped."""
