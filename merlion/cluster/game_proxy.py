"""A game as every node's lobby has it: run here while we hold its lease, and else by messages."""

from collections.abc import Callable

from msgspec.structs import replace
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from merlion.cluster import messages as n
from merlion.cluster.codec import pack, unpack
from merlion.cluster.local_game import LocalGame
from merlion.cluster.lost_seats import LostSeats
from merlion.cluster.node_context import NodeContext
from merlion.cluster.peer import Peer, out_of_reach
from merlion.cluster.roster import Roster
from merlion.games.context import GameContext
from merlion.games.game import RunControl
from merlion.games.holds import Hold
from merlion.lobby.cluster import GameFactory
from merlion.lobby.node_commands import YesOrNo
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Reply
from merlion.protocol.rows import GameRow, GameState, Structure
from merlion.store.game_store import RecoveredState
from merlion.store.leases import Lease
from merlion.table.context import Player
from merlion.timer import Timer

_PATIENCE_SECONDS, _POLL_SECONDS = 3, 0.02
# After a handover, whoever is connected has been counted at once. This is for those reconnecting.
_HANDOVER_GRACE_SECONDS = 3


class GameProxy:
    """`lease` is the number of the latest lease under which we have heard of it, from `owner`."""

    def __init__(
        self,
        game: str,
        make: GameFactory,
        context: GameContext,
        node_context: NodeContext,
        on_closed: Callable[[], object],
    ) -> None:
        self.id = game
        self.local: LocalGame | None = None
        self.owner: str | None = None
        self.lease = 0
        self.closing: Deferred[None] | None = None
        self.roster = Roster(game, node_context.event_router)
        self._make = make
        self._context = context
        self._node = node_context
        self._on_closed = on_closed
        self._card, self._rows = n.Card(), list[GameRow]()
        self._owed: dict[object, n.Play | n.Dismiss] = {}
        self._holds: set[Hold] = set()
        self._grace = Timer(node_context.clock)

    @property
    def structure(self) -> Structure | None:
        return (self.local.game if self.local else self._card).structure

    @property
    def allows_early_folds(self) -> bool:
        return (self.local.game if self.local else self._card).allows_early_folds

    @property
    def is_in_use(self) -> bool:
        return (self.local.game if self.local else self._card).is_in_use

    @property
    def has_pending_work(self) -> bool:
        return self.local is not None and self.local.game.has_pending_work

    @property
    def is_within_reach(self) -> bool:
        return bool(self.local or self._node.backplane.within_reach(self.owner))

    def summaries(self) -> list[GameRow]:
        if self.local:
            return self.local.summaries()
        if self.is_within_reach:
            return self._rows
        running, paused = GameState.RUNNING, GameState.PAUSED
        return [replace(row, state=paused) if row.state == running else row for row in self._rows]

    async def standings(self, viewer: int | None, query: c.Standings) -> Reply:
        return await self._request(n.Rank(self.id, viewer, pack(query)))

    async def handle(self, player: Player, command: c.GameCommand | c.TableCommand) -> Reply:
        if not isinstance(command, c.BettingCommand):
            return await self._request(n.Play(self.id, player, pack(command)))
        if self.local:
            return await self.local.game.handle(player, command)
        # A bet never waits for a new owner, where it could be taken as the answer to another turn.
        try:
            return await self._request(n.Play(self.id, player, pack(command)), patience=0)
        except Refusal as refusal:
            if refusal.code == Code.UNAVAILABLE:  # So that they are asked again.
                self.send_when_able(n.Play(self.id, player, pack(c.Look(table=command.table))))
            raise

    async def is_playing(self, player: int) -> bool:
        return await self._request(n.IsPlaying(self.id, player)) == YesOrNo(is_so=True)

    async def control(self, command: RunControl) -> None:
        await self._request(n.Direct(self.id, pack(command)))

    async def share_pool(self, run: int | None) -> bool:
        return await self._request(n.SharePool(self.id, run)) == YesOrNo(is_so=True)

    def connected(self, player: int) -> None:
        if self.local:
            self.local.game.connected(player)

    def disconnected(self, player: int) -> None:
        if self.local:
            self.local.game.disconnected(player)

    def quitting(self, player: int) -> None:
        self.send_when_able(n.Dismiss(self.id, player, is_expelled=False))

    def expel(self, player: int) -> None:
        self.send_when_able(n.Dismiss(self.id, player, is_expelled=True))

    def set_hold(self, hold: Hold, is_on: bool) -> None:
        (self._holds.add if is_on else self._holds.discard)(hold)
        if self.local:
            self.local.game.set_hold(hold, is_on)

    def stop(self) -> None:
        self._grace.cancel()
        if local := self.local:
            self._card, self._rows = local.read_card(), local.summaries()
            self.local = self.owner = None
            local.end()
            local.game.stop()

    def close(self) -> Deferred[None]:
        """Every node is told to. Each but the owner waits to hear that it is done."""
        closing = self.closing = Deferred[None]()
        if local := self.local:
            ending = local.game.close()
            ending.addCallback(lambda _: local.run(local.lease.end, insist=True))
            ending.addCallback(lambda _: self._node.send(n.Closed(self.id, self.lease), None))
            ending.addCallback(lambda _: self.finish_closing())
        return closing

    def finish_closing(self) -> None:
        self.stop()
        self.roster.replace(())
        self._on_closed()
        if self.closing and not self.closing.called:
            self.closing.callback(None)

    def take_over(self, lease: Lease, recovered: RecoveredState) -> None:
        lost_seats = LostSeats(self.id, self.roster, self._node)
        self.roster.replace(())
        local = LocalGame(lease, self.roster, self._node, self.stop)
        try:
            local.open(self._make, self._context, recovered)
        except Exception:
            local.end()
            raise
        self.local, self.owner, self.lease = local, self._node.name, lease.number
        for hold in self._holds:
            local.game.set_hold(hold, True)
        local.show_all()
        lost_seats.tell_them(self.summaries(), self.send_when_able)
        for player in self.roster.players:
            if player in self._node.locations:
                local.game.connected(player)
        if lease.was_handed_over:
            self._grace.start(_HANDOVER_GRACE_SECONDS, local.game.set_hold, Hold.RECOVERY, False)

    def hand_over(self) -> None:
        """The lease goes after whatever the game has asked to be saved."""
        if local := self.local:
            self.stop()
            lease, node_context = local.lease, self._node
            released = node_context.worker.run(lease.give_up, insist=True, guard=lease.is_current)
            released.addBoth(lambda _: node_context.send(n.LeasesChanged(), None))

    def hear(self, peer: Peer, news: n.GameNews) -> None:
        if type(news) is n.Opened and news.lease >= self.lease:
            self._opened(peer, news)
        elif news.lease != self.lease:
            return
        elif type(news) is n.Published:
            self._node.event_router.relay(unpack(news.event))
        elif type(news) is n.Told:
            self._node.event_router.tell(news.player, unpack(news.event))
        elif type(news) is n.Moved:
            self.roster.move(news.place, news.is_in)
        elif type(news) is n.Changed:
            self._read(news.card)
        elif self.closing:
            self.finish_closing()

    async def serve(self, request: n.GameRequest) -> Reply | None:
        """None if the game is not here."""
        if (local := self.local) is None:
            return None
        game = local.game
        match request:
            case n.Play():
                command = unpack(request.command)
                reply = await game.handle(request.player, command)
                if isinstance(command, c.BettingCommand):
                    return reply
            case n.Rank():
                return await game.standings(request.viewer, unpack(request.query))
            case n.IsPlaying():
                return YesOrNo(is_so=await game.is_playing(request.player))
            case n.Direct():
                await game.control(unpack(request.command))
                reply = Reply()
            case n.SharePool():
                reply = YesOrNo(is_so=await game.share_pool(request.run))
            case n.Dismiss():
                (game.expel if request.is_expelled else game.quitting)(request.player)
                reply = Reply()
        local.show_changes()  # Ahead of the reply, so that a `list` after it is up to date.
        return reply

    def send_when_able(self, request: n.Play | n.Dismiss) -> None:
        """For one that nobody waits on, and that does no harm twice."""
        self._owed[type(request), request.player] = request
        self.send_what_is_owed()

    def send_what_is_owed(self) -> None:
        async def send(request: n.Play | n.Dismiss) -> None:
            try:
                await self._request(request, patience=0)
            except Refusal as refusal:
                if refusal.code == Code.UNAVAILABLE:
                    self._owed[type(request), request.player] = request

        if self.is_within_reach:
            owed, self._owed = self._owed, {}
            for request in owed.values():
                Deferred.fromCoroutine(send(request))

    async def _request(
        self,
        request: n.Play | n.Rank | n.Direct | n.SharePool | n.IsPlaying | n.Dismiss,
        patience: float = _PATIENCE_SECONDS,
    ) -> Reply:
        """It waits for a game that is on its way from one node to another."""
        clock = self._node.clock
        deadline = clock.seconds() + patience
        while True:
            peer = None if self.local else self._node.backplane.within_reach(self.owner)
            if (reply := await (peer.call(request) if peer else self.serve(request))) is not None:
                return reply
            if clock.seconds() >= deadline:
                raise out_of_reach()
            await deferLater(clock, _POLL_SECONDS)

    def _opened(self, peer: Peer, news: n.Opened) -> None:
        self.stop()
        lost_seats = LostSeats(self.id, self.roster, self._node)
        is_new_owner, self.owner, self.lease = news.lease > self.lease, peer.name, news.lease
        self.roster.replace(news.places)
        self._read(news.card)
        if is_new_owner:
            lost_seats.tell_them(self._rows, self.send_when_able)
        else:
            lost_seats.stand_them_up()

    def _read(self, card: n.Card) -> None:
        self._card, self._rows = card, list(map(unpack, card.rows))
