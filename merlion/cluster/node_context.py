"""What the games of a node share: its name, its links, and where players are."""

from collections import deque
from typing import NamedTuple

from attrs import Factory, define

from merlion.clock import Clock
from merlion.cluster import messages as n
from merlion.cluster.backplane import Backplane
from merlion.cluster.codec import pack
from merlion.cluster.peer import Peer
from merlion.cluster.player_locations import PlayerLocations
from merlion.lobby.event_router import EventRouter
from merlion.lobby.session import Session
from merlion.protocol.events import Event
from merlion.store.committer import Worker

_FAREWELLS_KEPT = 100_000


class _Farewell(NamedTuple):
    frame: int
    node: str
    player: int
    event: Event


@define
class NodeContext:
    name: str
    clock: Clock
    worker: Worker
    event_router: EventRouter[Session]
    locations: PlayerLocations
    backplane: Backplane
    _farewells: deque[_Farewell] = Factory(lambda: deque(maxlen=_FAREWELLS_KEPT))

    def send(self, news: n.News, to: str | None) -> None:
        self.backplane.send(news, to)

    def keep_farewell(self, player: int, event: Event) -> None:
        if node := self.locations.node_of(player):
            self._farewells.append(_Farewell(self.backplane.outbox.turn, node, player, event))

    def repeat_farewells(self, peer: Peer, after_frame: int) -> None:
        """Those that it has missed. One that has heard nothing is new, as are its players."""
        for frame, node, player, event in self._farewells if after_frame else ():
            if node == peer.name and frame > after_frame:
                peer.send(n.Farewell(player, pack(event)))
