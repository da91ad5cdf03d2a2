"""A game while this node holds its lease: the post and the bank that it is given."""

from collections.abc import Callable
from typing import Any, cast

from attrs import evolve
from msgspec.structs import replace
from twisted.internet.defer import Deferred, fail
from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure

from merlion.cluster import messages as n
from merlion.cluster.codec import pack
from merlion.cluster.node_context import NodeContext
from merlion.cluster.roster import Roster
from merlion.cluster.stoppable_clock import StoppableClock
from merlion.games.context import GameContext
from merlion.games.holds import Hold
from merlion.history.result import RunResult
from merlion.lobby.bankroll_announcer import BankrollAnnouncer
from merlion.lobby.cluster import GameFactory
from merlion.protocol.events import Eliminated, Event, GameEvent, GameFinished
from merlion.protocol.rows import Address, GameRow
from merlion.store.committer import Fenced, Job, T
from merlion.store.game_store import RecoveredState, SqlGameStore
from merlion.store.leases import Lease


class LocalGame:
    """Once it is over, nothing that the game still does is heard or stored."""

    def __init__(
        self, lease: Lease, roster: Roster, node_context: NodeContext, on_fenced: Callable[[], None]
    ) -> None:
        self.lease = lease
        self.is_over = False
        self._roster = roster
        self._node = node_context
        self._router = node_context.event_router
        self._on_fenced = on_fenced
        self._play_clock = StoppableClock(node_context.clock)
        self._card: n.Card | None = None  # as the other nodes have it
        self._jobs = 0

    def open(self, make: GameFactory, context: GameContext, recovered: RecoveredState) -> None:
        def on_run_changed(row: GameRow, result: RunResult | None) -> None:
            if not self.is_over:
                context.on_run_changed(replace(row, node=self._node.name), result)

        bank = SqlGameStore(self.run, self._node.clock.wall_time, recovered)
        bank.on_bankrolls = BankrollAnnouncer(self, self._node.clock).announce
        play_clock = cast(IReactorTime, self._play_clock)
        own = {
            "events": self,
            "store": bank,
            "on_run_changed": on_run_changed,
            "play_clock": play_clock,
        }
        self.game = make(evolve(context, **cast(Any, own), may_be_moved=True))
        bank.refund_the_rest()

    def end(self) -> None:
        self.is_over = True
        self._play_clock.stop(self._node.clock.seconds())
        in_play = self._router.tables_in_play
        for table in [table for table, game in in_play.items() if game == self.lease.game]:
            del in_play[table]

    @property
    def is_between_hands(self) -> bool:
        """And has nothing left to save, or to tell of a run that has ended."""
        is_dealing = self.lease.game in self._router.tables_in_play.values()
        return not (is_dealing or self._jobs or self.game.has_pending_work)

    def set_cut_off(self, since: float | None) -> None:
        """From its players, or from the database. With None, it no longer is."""
        if since is None and self._play_clock.stopped_at is not None:
            self._play_clock.start()
            self.game.set_hold(Hold.UNREACHABLE, False)
        elif since is not None and self._play_clock.stopped_at is None:
            self._play_clock.stop(since)
            self.game.set_hold(Hold.UNREACHABLE, True)

    def show_all(self, to: str | None = None) -> None:
        self.show_changes()
        self._card = card = self._card or self.read_card()
        self._node.send(n.Opened(self.lease.game, self.lease.number, card, self._roster.places), to)

    def show_changes(self) -> None:
        if self._card and not self.is_over and (card := self.read_card()) != self._card:
            self._card = card
            self._node.send(n.Changed(self.lease.game, self.lease.number, card), None)

    def summaries(self) -> list[GameRow]:
        return [replace(row, node=self._node.name) for row in self.game.summaries()]

    def run(self, job: Job[T], *, insist: bool = False, **options: Any) -> Deferred[T]:
        """Every job of the game's checks the lease, in its own transaction."""
        done: Deferred[T] = Deferred()

        def settled(outcome: T | Failure) -> None:
            self._jobs -= 1
            if isinstance(outcome, Failure) and outcome.check(Fenced) and not self.is_over:
                self._on_fenced()
            if not self.is_over:
                done.callback(outcome)  # A Failure goes to the errbacks.
            elif not insist:
                done.errback(Fenced())

        if self.is_over:
            return done if insist else fail(Fenced())
        self._jobs += 1
        running = self._node.worker.run(job, insist=insist, guard=self.lease.is_current, **options)
        running.addBoth(settled)
        return done

    def tell(self, player: int, event: Event) -> None:
        if self.is_over:
            return
        if type(event) is GameFinished or type(event) is Eliminated:
            self._node.keep_farewell(player, event)
        if node := self._node.locations.node_of(player):
            self._node.send(n.Told(self.lease.game, self.lease.number, player, pack(event)), node)
        else:
            self._router.tell(player, event)

    def publish(self, event: GameEvent) -> None:
        if self.is_over:
            return
        if type(event) is Eliminated:
            for player in self._router.audience(event.table or ""):
                self._node.keep_farewell(player, event)
        if self._card and self._router.audience(event.table or ""):
            self._node.send(n.Published(self.lease.game, self.lease.number, pack(event)), None)
        self._router.publish(event)

    def add_to_table(self, player: int, address: Address, *, seated: bool) -> None:
        self._move(n.Place(player, seated, address["run"], address["table"]), True)

    def remove_from_table(self, player: int, address: Address, *, seated: bool) -> None:
        self._move(n.Place(player, seated, address["run"], address["table"]), False)

    def add_to_game(self, player: int, game: str, run: int, *, playing: bool) -> None:
        self._move(n.Place(player, playing, run), True)

    def remove_from_game(self, player: int, game: str, run: int, *, playing: bool) -> None:
        self._move(n.Place(player, playing, run), False)

    def _move(self, place: n.Place, is_in: bool) -> None:
        if not self.is_over:
            self._roster.move(place, is_in)
            if self._card:
                self._node.send(n.Moved(self.lease.game, self.lease.number, place, is_in), None)

    def read_card(self) -> n.Card:
        game, rows = self.game, tuple(map(pack, self.summaries()))
        return n.Card(rows, game.structure, game.is_in_use, game.allows_early_folds)
