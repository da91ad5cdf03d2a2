"""This is all that the lobby knows of a game."""

from typing import Protocol

from twisted.internet.defer import Deferred

from merlion.games.holds import Hold
from merlion.protocol.commands import GameCommand, Standings, TableCommand
from merlion.protocol.replies import Reply
from merlion.protocol.rows import GameRow, Structure
from merlion.table.context import Player


class Game(Protocol):
    """This is a cash game, bot table, tournament or league, wherever it runs."""

    id: str

    @property
    def allows_early_folds(self) -> bool: ...

    @property
    def structure(self) -> Structure | None: ...

    @property
    def is_in_use(self) -> bool:
        """True when anyone is in it or watching it, it is paused, or a run is under way."""

    @property
    def has_pending_work(self) -> bool:
        """True when, apart from its hands, it has begun something that a stop would cut short."""

    def summaries(self) -> list[GameRow]:
        """Return a row for each run worth listing."""

    async def standings(self, viewer: int | None, query: Standings) -> Reply: ...

    async def handle(self, player: Player, command: GameCommand | TableCommand, /) -> Reply:
        """Carry out a command, or raise a Refusal. The lobby has checked who sent a HostCommand."""

    async def share_pool(self, run: int | None) -> bool:
        """End by chip count a run that has dealt cards against NPCs. False if there is none.

        A refund would let a host take back a loss to the house, and keep every win.
        """

    async def is_playing(self, player: int) -> bool:
        """True when they have a seat, or are between seats in a run that has started."""

    def connected(self, player: int) -> None:
        """Note that a player or spectator has a new connection, which knows nothing yet."""

    def disconnected(self, player: int) -> None: ...

    def quitting(self, player: int) -> None:
        """Note that a player is about to disconnect on purpose."""

    def expel(self, player: int) -> None:
        """Put a player out, as if they had left and stopped watching."""

    def set_hold(self, hold: Hold, is_on: bool) -> None:
        """While any hold is on, the hands in play finish, no others are dealt, and clocks stop."""

    def close(self) -> Deferred[None]:
        """Return everyone's chips. This fires when the game is empty and has stopped."""

    def stop(self) -> None:
        """Cancel every timer. A hand in play is never finished, and so never counts."""
