"""All that a lobby knows of the room's other nodes, if it has any."""

from collections.abc import Callable, Collection
from typing import Protocol, TypeAlias

from twisted.internet.defer import Deferred, succeed

from merlion.games.context import GameContext
from merlion.games.game import Game
from merlion.lobby.event_router import EventRouter
from merlion.lobby.node_commands import NodeCommand
from merlion.lobby.session import Session
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Reply

GameFactory: TypeAlias = Callable[[GameContext], Game]


class Cluster(Protocol):
    event_router: EventRouter[Session]

    @property
    def elsewhere(self) -> Collection[int]:
        """The players who are connected to other nodes."""

    def place(self, game: str, make: GameFactory, context: GameContext) -> Game:
        """Every node places every game, and one of them makes it."""

    async def bring_up(self, game: str) -> None:
        """For a game that has just been made here. Returns once it can be played."""

    def arrived(self, player: int) -> Deferred[None] | None:
        """They have signed in here. Anything returned fires when their games elsewhere know it."""

    def departed(self, player: int) -> None: ...

    def order(self, order: NodeCommand) -> Deferred[dict[str, Reply]]:
        """The replies of the other nodes that are within reach, by name."""

    def require_all_within_reach(self) -> None:
        """Raises a Refusal, for an act that no node may miss."""

    async def drain(self, node: str | None) -> str:
        """Begins it, and returns the node's name."""


class SingleProcess:
    """A room that is one process."""

    elsewhere = ()

    def __init__(self) -> None:
        self.event_router = EventRouter[Session]()

    def place(self, game: str, make: GameFactory, context: GameContext) -> Game:
        return make(context)

    async def bring_up(self, game: str) -> None:
        pass

    def arrived(self, player: int) -> None:
        pass

    def departed(self, player: int) -> None:
        pass

    def order(self, order: NodeCommand) -> Deferred[dict[str, Reply]]:
        return succeed({})

    def require_all_within_reach(self) -> None:
        pass

    async def drain(self, node: str | None) -> str:
        raise Refusal(Code.NOT_ALLOWED, "This room is one process, with no node to take its games.")
