"""This module defines what a match needs of a player, and what a player can ask of the match."""

from typing import Protocol

from twisted.internet.defer import Deferred, succeed

from merlion.arena.plan import MatchPlan
from merlion.lobby.event_router import EventListener
from merlion.lobby.session import Session
from merlion.protocol.commands import TableCommand
from merlion.protocol.events import GameFinished, TableSnapshot
from merlion.protocol.rows import Address
from merlion.table.messages import Occupant


class MatchControl(Protocol):
    """This is what a player can ask of its match."""

    plan: MatchPlan

    def rename(self, player: "MatchPlayer", name: str) -> None:
        """Rename a player. A number is added if another player has the name."""

    def seat_of(self, player: "MatchPlayer") -> int: ...

    def snapshot_for(self, player: "MatchPlayer", table: str) -> TableSnapshot: ...

    def run_command(self, player: "MatchPlayer", command: TableCommand) -> Address:
        """Play a betting command, or answer `look`. Raises a Refusal if it cannot."""

    def disqualify(self, player: "MatchPlayer", reason: str) -> None:
        """End the match. The reason reads on from the player's name."""


class MatchPlayer:
    """This is the base class of a match's players.

    `spec` is how the command line gave it. It enters and leaves once for each rotation.
    """

    speaks_acpc = False
    session: Session | None = None
    last_refusal: str | None = None  # if nothing that it sent since has been accepted

    def __init__(self, spec: str, name: str) -> None:
        self.spec = spec
        self.name = name

    @property
    def corrections(self) -> int | None:
        """This counts its actions that were changed to legal ones, where that is done."""
        return None

    @property
    def first_corrected(self) -> str | None:
        return None

    @property
    def diagnostics(self) -> list[str]:
        """These lines say what is known of how it ended, once it has left."""
        return []

    def enter(self, control: MatchControl) -> Deferred[None]:
        """Get ready to play. The Deferred may never fire if the player is disqualified."""
        return succeed(None)

    def occupant(self, number: int) -> Occupant:
        """Return what a table is told of the match's player `number`, counted from 1."""
        return Occupant(self.name, -number, is_marked_npc=True)

    @property
    def listener(self) -> EventListener | None:
        """This is whatever is sent the player's events."""
        return self.session

    async def leave(self, result: GameFinished) -> None:
        pass

    def close(self) -> None:
        """Stop all that the player has running, however the match has ended."""
