"""Bringing the games that this node runs into line with the leases."""

from collections import Counter
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from merlion.cluster import placement
from merlion.cluster.game_proxy import GameProxy
from merlion.cluster.lease_renewer import LeaseRenewer, LeaseReport
from merlion.cluster.node_context import NodeContext
from merlion.protocol.errors import Refusal
from merlion.store import ledger
from merlion.store.database import Connection
from merlion.store.game_store import RecoveredState
from merlion.store.leases import Lease

# Then a game is taken from whichever node should have claimed it, and has not.
_UNCLAIMED_SECONDS = 3
_UNHEARD_SECONDS = 3
_log = Logger()


class LeaseReconciler:
    """It acts on what each report says, not on what has changed, so a lost one does no harm."""

    def __init__(self, boot: str, node_context: NodeContext, renewer: LeaseRenewer) -> None:
        self.games: dict[str, GameProxy] = {}
        self.is_taking_games = True
        self._boot = boot
        self._node = node_context
        self._renewer = renewer
        self._in_hand: set[str] = set()  # being opened, or cleared away
        self._unowned_since: dict[str, float] = {}
        self._unheard_since: dict[Lease, float] = {}

    @property
    def owned(self) -> list[GameProxy]:
        return [game for game in self.games.values() if game.local]

    def review(self, report: LeaseReport) -> None:
        for game in list(self.games.values()):
            self._review_game(game, report.leases.get(game.id))
        for lease in report.leases.values():
            if lease.game not in self.games and lease.boot == self._boot:
                self._begin(lease, self._clear_away)
        self._ask_after_the_unheard(report)
        if self.is_taking_games and not self._renewer.is_under_truce:
            self._take_a_fair_share(report)

    def _review_game(self, game: GameProxy, lease: Lease | None) -> None:
        is_ours = lease is not None and lease.boot == self._boot
        if game.local and lease and lease.number > game.lease:
            _log.warn("{game} has been taken over, since its lease had lapsed", game=game.id)
            game.stop()
        if game.local:
            return
        if game.closing:
            if lease is None or lease.boot is None or is_ours or lease.number > game.lease:
                game.finish_closing()
        elif lease and is_ours and lease.number > game.lease:
            self._begin(lease, self._open)

    def _begin(self, lease: Lease, work: Callable[[Lease], Coroutine[Any, Any, None]]) -> None:
        async def attempt() -> None:
            try:
                await work(lease)
            except Refusal:
                pass  # The database is failing, and the next report will bring us back.
            except Exception:
                _log.failure("Could not take over {game}", game=lease.game)
            self._in_hand.remove(lease.game)

        if lease.game not in self._in_hand:
            self._in_hand.add(lease.game)
            Deferred.fromCoroutine(attempt())

    async def _open(self, lease: Lease) -> None:
        load = partial(RecoveredState.load, game=lease.game, now=self._node.clock.wall_time())
        recovered = await self._node.worker.run(load, guard=lease.is_current)
        game = self.games.get(lease.game)
        if game and not game.closing and lease.number > game.lease:
            game.take_over(lease, recovered)

    async def _clear_away(self, lease: Lease) -> None:
        """A game that has left the config, or whose owner died while closing it."""
        now = self._node.clock.wall_time()

        def refund(db: Connection) -> None:
            ledger.return_chips_in_play(db, lease.game, (), now)
            lease.end(db)

        job = lease.give_up if lease.is_made else refund
        await self._node.worker.run(job, guard=lease.is_current)

    def _ask_after_the_unheard(self, report: LeaseReport) -> None:
        """A game's opening may have come before this node knew that there was such a game."""
        now, since = self._node.clock.seconds(), self._unheard_since
        self._unheard_since = {
            lease: since.get(lease, now)
            for lease in report.leases.values()
            if (game := self.games.get(lease.game)) and lease.number > game.lease
        }
        for lease in [
            lease for lease, at in self._unheard_since.items() if now - at > _UNHEARD_SECONDS
        ]:
            del self._unheard_since[lease]
            for peer in self._node.backplane.peers.values():
                if peer.boot == lease.boot:
                    peer.lose_track()

    def _take_a_fair_share(self, report: LeaseReport) -> None:
        name, now = self._node.name, self._node.clock.seconds()
        counts = Counter(lease.boot for lease in report.leases.values())
        loads = {node.name: counts[node.boot] for node in report.members if not node.is_draining}
        owned = {lease.game for lease in report.leases.values() if lease.boot}
        open_games = {game.id for game in self.games.values() if not game.closing}
        orphans = {lease.game for lease in report.leases.values() if not lease.is_made}
        unowned = (open_games | (orphans - self.games.keys())) - owned
        self._unowned_since = {game: self._unowned_since.get(game, now) for game in unowned}
        for game, node in placement.share_out(unowned, loads).items():
            if node == name or now - self._unowned_since[game] > _UNCLAIMED_SECONDS:
                self._renewer.claim(game)
        if not unowned and self._node.backplane.is_up and not self._node.backplane.out_of_reach:
            self._give_up_the_idle(placement.surplus(name, loads), counts[self._boot])

    def _give_up_the_idle(self, count: int, leases_held: int) -> None:
        owned = self.owned
        if len(owned) == leases_held:  # Or else the report is behind the last that were given up.
            idle = [game for game in owned if not game.is_in_use and not game.closing]
            for game in [g for g in idle if g.local and g.local.is_between_hands][:count]:
                game.hand_over()
