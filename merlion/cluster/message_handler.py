"""Acting on the other nodes' news, and making good any that they have missed of ours."""

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from merlion.cluster import messages as n
from merlion.cluster.codec import pack, unpack
from merlion.cluster.lease_reconciler import LeaseReconciler
from merlion.cluster.lease_renewer import LeaseRenewer
from merlion.cluster.node_context import NodeContext
from merlion.cluster.peer import Peer
from merlion.lobby.lobby import Lobby
from merlion.protocol.errors import Refusal
from merlion.protocol.replies import FAULT, Error, Reply

_log = Logger()


class MessageHandler:
    def __init__(
        self,
        node_context: NodeContext,
        reconciler: LeaseReconciler,
        renewer: LeaseRenewer,
        lobby: Lobby,
    ) -> None:
        self._node = node_context
        self._locations = node_context.locations
        self._reconciler = reconciler
        self._renewer = renewer
        self._lobby = lobby

    def hear(self, peer: Peer, news: n.News) -> None:
        match news:
            case n.GameNews():
                if type(news) is n.Opened:
                    self._lobby.node_commands.reopen(news.game)
                if game := self._reconciler.games.get(news.game):
                    game.hear(peer, news)
            case n.Call():
                Deferred.fromCoroutine(self._answer(peer, news))
            case n.Answer():
                peer.answered(news)
            case n.LostTrack():
                self._paint_picture(peer, news)
            case n.Picture():
                self._take_picture(peer, news)
            case n.LeasesChanged():
                self._renewer.look()
            case _:
                self._hear_of_player(peer, news)

    def ask_for_picture(self, peer: Peer) -> None:
        peer.send(n.LostTrack(peer.last_frame, dict(self._locations.here)))

    def forget(self, peer: Peer) -> None:
        self._locations.replace(peer.name, {})
        # It may have made a game, or a ban, that it never told of.
        Deferred.fromCoroutine(self._lobby.node_commands.catch_up())

    def _hear_of_player(self, peer: Peer, news: n.Arrived | n.Departed | n.Farewell) -> None:
        if isinstance(news, n.Farewell):
            self._node.event_router.tell(news.player, unpack(news.event))
        elif isinstance(news, n.Departed):
            self._locations.departed(news.player, peer.name)
        elif self._locations.arrived(news.player, news.stamp, peer.name):
            self._lobby.presence.tell_games(news.player, is_connected=True)

    async def _answer(self, peer: Peer, call: n.Call) -> None:
        request = call.request
        reply: Reply | None = Reply()
        try:
            if isinstance(request, n.GameRequest):
                game = self._reconciler.games.get(request.game)
                reply = await game.serve(request) if game else None
            elif isinstance(request, n.Obey):
                reply = self._lobby.node_commands.obey(unpack(request.order))
        except Refusal as refusal:
            reply = Error.of(refusal)
        except Exception:
            _log.failure("Fault in a command from node {node}", node=peer.name)
            reply = FAULT
        if self._node.backplane.peers.get(peer.name) is peer:
            peer.send(n.Answer(call.number, None if reply is None else pack(reply)))

    def _paint_picture(self, peer: Peer, asking: n.LostTrack) -> None:
        peer.abandon_calls()
        self._locations.replace(peer.name, asking.players)
        peer.send(n.Picture(dict(self._locations.here)))
        self._node.repeat_farewells(peer, asking.last_frame)
        for game in self._reconciler.owned:
            if game.local:
                game.local.show_all(peer.name)
        self._brief(self._locations.on(peer.name))
        self._renewer.look()

    def _take_picture(self, peer: Peer, picture: n.Picture) -> None:
        peer.is_followed = True
        self._brief(self._locations.replace(peer.name, picture.players))
        Deferred.fromCoroutine(self._lobby.node_commands.catch_up())

    def _brief(self, players: list[int]) -> None:
        for player in players:
            self._lobby.presence.tell_games(player, is_connected=True)
