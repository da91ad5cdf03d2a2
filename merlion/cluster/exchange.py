"""Acting on the other nodes' news, and making good any that they have missed of ours."""

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from merlion.cluster import news as n
from merlion.cluster.estate import Estate
from merlion.cluster.parcels import pack, unpack
from merlion.cluster.peer import Peer
from merlion.cluster.station import Station
from merlion.cluster.steward import Steward
from merlion.lobby.lobby import Lobby
from merlion.protocol.errors import Refusal
from merlion.protocol.replies import FAULT, Error, Reply

_log = Logger()


class Exchange:
    def __init__(self, station: Station, estate: Estate, steward: Steward, lobby: Lobby) -> None:
        self._station = station
        self._holders = station.holders
        self._estate = estate
        self._steward = steward
        self._lobby = lobby

    def hear(self, peer: Peer, news: n.News) -> None:
        match news:
            case n.GameNews():
                if type(news) is n.Opened:
                    self._lobby.deputy.reopen(news.game)
                if game := self._estate.games.get(news.game):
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
                self._steward.look()
            case _:
                self._hear_of_player(peer, news)

    def ask_for_picture(self, peer: Peer) -> None:
        peer.send(n.LostTrack(peer.last_frame, dict(self._holders.here)))

    def forget(self, peer: Peer) -> None:
        self._holders.replace(peer.name, {})
        # It may have made a game, or a ban, that it never told of.
        Deferred.fromCoroutine(self._lobby.deputy.catch_up())

    def _hear_of_player(self, peer: Peer, news: n.Arrived | n.Departed | n.Farewell) -> None:
        if isinstance(news, n.Farewell):
            self._station.switchboard.tell(news.player, unpack(news.event))
        elif isinstance(news, n.Departed):
            self._holders.departed(news.player, peer.name)
        elif self._holders.arrived(news.player, news.stamp, peer.name):
            self._lobby.presence.tell_games(news.player, is_connected=True)

    async def _answer(self, peer: Peer, call: n.Call) -> None:
        request = call.request
        reply: Reply | None = Reply()
        try:
            if isinstance(request, n.GameRequest):
                game = self._estate.games.get(request.game)
                reply = await game.serve(request) if game else None
            elif isinstance(request, n.Obey):
                reply = self._lobby.deputy.obey(unpack(request.order))
        except Refusal as refusal:
            reply = Error.of(refusal)
        except Exception:
            _log.failure("Fault in a command from node {node}", node=peer.name)
            reply = FAULT
        if self._station.backplane.peers.get(peer.name) is peer:
            peer.send(n.Answer(call.number, None if reply is None else pack(reply)))

    def _paint_picture(self, peer: Peer, asking: n.LostTrack) -> None:
        peer.abandon_calls()
        self._holders.replace(peer.name, asking.players)
        peer.send(n.Picture(dict(self._holders.here)))
        self._station.repeat_farewells(peer, asking.last_frame)
        for game in self._estate.owned:
            if game.tenure:
                game.tenure.show_all(peer.name)
        self._brief(self._holders.on(peer.name))
        self._steward.look()

    def _take_picture(self, peer: Peer, picture: n.Picture) -> None:
        peer.is_followed = True
        self._brief(self._holders.replace(peer.name, picture.players))
        Deferred.fromCoroutine(self._lobby.deputy.catch_up())

    def _brief(self, players: list[int]) -> None:
        for player in players:
            self._lobby.presence.tell_games(player, is_connected=True)
