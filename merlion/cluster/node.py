"""One of a room's nodes: the lobby's fleet, and the watch that it keeps on the rest."""

from collections.abc import Callable, Collection
from typing import Any

from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.task import deferLater
from twisted.logger import Logger
from twisted.python.failure import Failure

from merlion.clock import Clock
from merlion.cluster import messages as n
from merlion.cluster.backplane import Backplane
from merlion.cluster.codec import pack
from merlion.cluster.game_proxy import GameProxy
from merlion.cluster.lease_reconciler import LeaseReconciler
from merlion.cluster.lease_renewer import LeaseRenewer, LeaseReport
from merlion.cluster.message_handler import MessageHandler
from merlion.cluster.node_context import NodeContext
from merlion.cluster.peer import SILENT_SECONDS, Peer, out_of_reach
from merlion.cluster.player_locations import PlayerLocations
from merlion.cluster.settings import ClusterSettings
from merlion.cluster.startup_checks import terms_of
from merlion.games.context import GameContext
from merlion.games.game import Game
from merlion.games.holds import Hold
from merlion.lobby.cluster import GameFactory
from merlion.lobby.event_router import EventRouter
from merlion.lobby.lobby import Lobby
from merlion.lobby.node_commands import Disconnect, NodeCommand
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.protocol.errors import Refusal
from merlion.protocol.replies import Error, Reply
from merlion.store import leases
from merlion.store.committer import Worker
from merlion.store.database import Connection
from merlion.store.leases import NodeRecord
from merlion.timer import Timer

_BEAT_SECONDS = 0.25
_POLL_SECONDS = 0.02
_ECHO_SECONDS = 0.5
_OPENING_SECONDS = 5
# For the load balancer to see that this node is draining, before its clients are sent back there.
_NOTICE_SECONDS = 2
_log = Logger()


class Node:
    def __init__(
        self,
        settings: ClusterSettings,
        boot: str,
        room: str,
        worker: Worker,
        renewer_db: Connection,
        reactor: Any,
    ) -> None:
        self.name = name = settings.node
        self.event_router = EventRouter[Session]()
        self._renewer = LeaseRenewer(boot, renewer_db, self._review, reactor)
        self._boot = boot
        self._clock = reactor
        self._worker = worker
        clock = Clock(reactor)
        self._locations = PlayerLocations(name, clock.wall_time)
        self._backplane = Backplane(name, boot, room, settings.redis_address, self._watch, reactor)
        self._node = NodeContext(
            name, clock, worker, self.event_router, self._locations, self._backplane
        )
        self._reconciler = LeaseReconciler(boot, self._node, self._renewer)
        self._members: list[NodeRecord] = []
        self._is_writer_healthy = self._was_storage_healthy = True
        self._watched_at = reactor.seconds()
        self._draining_since: float | None = None
        self._next_beat = Timer(reactor)
        worker.on_health = self._note_writer_health

    @property
    def elsewhere(self) -> Collection[int]:
        return self._locations.elsewhere

    @property
    def is_drained(self) -> bool:
        return self._lobby.is_turning_away

    @property
    def has_heirs(self) -> bool:
        return bool(leases.heirs(self._members, self.name))

    async def start(self, lobby: Lobby) -> None:
        """Returns once every game can be played from here, or that has taken too long."""
        self._lobby, self._locations.presence = lobby, lobby.presence
        self._backplane.start(MessageHandler(self._node, self._reconciler, self._renewer, lobby))
        self._renewer.start()
        self._beat()
        await self._until(lambda: bool(self._members) and self._backplane.is_up)
        await self._until(lambda: not self._backplane.out_of_reach)
        if self._backplane.peers:  # They now give up their share of the idle games.
            await deferLater(self._clock, 1)
        await self._until(lambda: all(g.is_within_reach for g in self._reconciler.games.values()))

    def stop(self) -> None:
        self._next_beat.cancel()
        self._renewer.stop()
        self._backplane.stop()

    def configure(self, settings: RoomSettings) -> None:
        """Nodes that start from now on are held to these games."""
        self._renewer.terms = terms_of(settings)

    def place(self, game: str, make: GameFactory, context: GameContext) -> Game:
        games = self._reconciler.games
        games[game] = GameProxy(game, make, context, self._node, lambda: games.pop(game))
        return games[game]

    async def bring_up(self, game: str) -> None:
        self._renewer.look()
        self._backplane.send(n.LeasesChanged())
        games = self._reconciler.games
        await self._until(lambda: game not in games or games[game].is_within_reach)

    def arrived(self, player: int) -> Deferred[None] | None:
        games = map(self._reconciler.games.get, self.event_router.location_of(player).games)
        nodes = {self._locations.node_of(player), *(game.owner for game in games if game)}
        self._backplane.send(n.Arrived(player, self._locations.arrived_here(player)))
        peers = filter(None, map(self._backplane.within_reach, nodes))
        # Not for long, since they may have come here because their last node has just died.
        echoes = [peer.call(n.Echo()).addTimeout(_ECHO_SECONDS, self._clock) for peer in peers]
        return gatherResults(echoes, consumeErrors=True).addBoth(lambda _: None) if echoes else None

    def departed(self, player: int) -> None:
        del self._locations.here[player]
        self._backplane.send(n.Departed(player))

    def order(self, order: NodeCommand) -> Deferred[dict[str, Reply]]:
        def refused(failure: Failure) -> Reply:
            failure.trap(Refusal)
            refusal: Any = failure.value
            return Error.of(refusal)

        if isinstance(order, Disconnect):  # Unlike the rest, it leaves nothing to catch up on.
            for peer in self._backplane.out_of_reach:
                peer.owed.append(n.Obey(pack(order)))
        peers = [peer for peer in self._backplane.peers.values() if peer.is_within_reach]
        calls = [peer.call(n.Obey(pack(order))).addErrback(refused) for peer in peers]
        return gatherResults(calls).addCallback(
            lambda replies: {p.name: r for p, r in zip(peers, replies, strict=True) if r}
        )

    def require_all_within_reach(self) -> None:
        if self._backplane.out_of_reach:
            raise out_of_reach()

    async def drain(self, node: str | None) -> str:
        name = await self._worker.run(lambda db: leases.drain(db, node or self.name))
        self._renewer.look()
        self._backplane.send(n.LeasesChanged())
        return name

    def begin_draining(self) -> None:
        if self._draining_since is None:
            _log.warn("Node {node} is draining", node=self.name)
            self._draining_since, self._reconciler.is_taking_games = self._clock.seconds(), False
            self._worker.run(lambda db: leases.ask_to_drain(db, self._boot), insist=True)

    async def _until(self, condition: Callable[[], bool]) -> None:
        deadline = self._clock.seconds() + _OPENING_SECONDS
        while not condition() and self._clock.seconds() < deadline:
            await deferLater(self._clock, _POLL_SECONDS)

    def _review(self, report: LeaseReport) -> None:
        if report.is_replaced:
            _log.error("Another process is now node {node}, so this one stops", node=self.name)
            self._renewer.stop()
            self._members = []
            self._clock.stop()
            return
        self._members = report.members
        if any(node.boot == self._boot and node.is_draining for node in report.members):
            self.begin_draining()
        self._backplane.meet_the_living(report.members)
        if not self._renewer.is_under_truce:
            self._backplane.forget_the_dead(report.members)
        self._reconciler.review(report)
        self._watch()

    def _note_writer_health(self, is_healthy: bool) -> None:
        self._is_writer_healthy = is_healthy
        self._watch()

    def _beat(self) -> None:
        self._next_beat.start(_BEAT_SECONDS, self._beat)
        self._watch()
        for game in list(self._reconciler.games.values()):
            game.send_what_is_owed()
            if game.local:
                game.local.show_changes()
        if self._draining_since is not None:
            self._go_on_draining(self._draining_since)
        self._backplane.beat()

    def _watch(self) -> None:
        """Stops the games that cannot be saved, or some of whose players cannot be reached."""
        is_storage_healthy = self._is_writer_healthy and self._renewer.is_healthy
        is_redis_up, lost = self._backplane.is_up, self._backplane.out_of_reach
        # After a freeze, the beat is the first timer to run, and so no turn runs out before it.
        since = self._watched_at - SILENT_SECONDS
        self._watched_at = self._clock.seconds()
        is_all_stopped = not is_storage_healthy or (not is_redis_up and bool(lost))
        affected = set() if is_all_stopped else self._games_played_from(lost)
        if is_storage_healthy != self._was_storage_healthy:
            self._was_storage_healthy = is_storage_healthy
            self._lobby.set_storage_health(is_storage_healthy)
        for game in self._reconciler.owned:
            if game.local:
                game.local.set_cut_off(since if is_all_stopped or game.id in affected else None)
        is_draining = self._draining_since is not None
        self._lobby.node_trouble = (
            "draining" if is_draining else None if is_redis_up else "backplane"
        )

    def _games_played_from(self, peers: list[Peer]) -> set[str]:
        players = (player for peer in peers for player in self._locations.on(peer.name))
        return {game for player in players for game in self.event_router.location_of(player).joined}

    def _go_on_draining(self, since: float) -> None:
        owned = self._reconciler.owned
        for game in owned:
            if local := game.local:
                local.game.set_hold(Hold.CLOSING, True)
                if local.is_between_hands and not game.closing:
                    game.hand_over()
        if not owned and not self.is_drained and self._clock.seconds() > since + _NOTICE_SECONDS:
            _log.warn("Node {node} is drained", node=self.name)
            self._lobby.turn_everyone_away()
