"""The games of one node share these services."""

from attrs import frozen

from merlion.clock import Clock
from merlion.cluster.backplane import Backplane
from merlion.cluster.player_locations import PlayerLocations
from merlion.lobby.event_router import EventRouter
from merlion.lobby.session import Session
from merlion.store.committer import Worker


@frozen
class NodeContext:
    """This holds a node's name, its links, and its record of where players are connected."""

    name: str
    clock: Clock
    worker: Worker
    event_router: EventRouter[Session]
    locations: PlayerLocations
    backplane: Backplane
