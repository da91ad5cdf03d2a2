"""What a match needs of a player, and what a player can ask of the match."""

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
    plan: MatchPlan

    def rename(self, contender: "MatchPlayer", name: str) -> None:
        """A number is added if another player has the name."""

    def seat_of(self, contender: "MatchPlayer") -> int: ...

    def snapshot_for(self, contender: "MatchPlayer", table: str) -> TableSnapshot: ...

    def take(self, contender: "MatchPlayer", command: TableCommand) -> Address:
        """Play a betting command, or answer `look`. Raises a Refusal if it cannot."""

    def disqualify(self, contender: "MatchPlayer", reason: str) -> None:
        """End the match. The reason reads on from the player's name."""


class MatchPlayer:
    """`spec` is how the command line gave it. It enters and leaves once for each rotation."""

    speaks_acpc = False
    session: Session | None = None
    last_refusal: str | None = None  # if nothing that it sent since has been taken

    def __init__(self, spec: str, name: str) -> None:
        self.spec = spec
        self.name = name

    @property
    def corrections(self) -> int | None:
        """How many of its actions were changed to legal ones, where that is done."""
        return None

    @property
    def first_corrected(self) -> str | None:
        return None

    @property
    def last_words(self) -> list[str]:
        """What is known of how it ended, once it has left."""
        return []

    def enter(self, referee: MatchControl) -> Deferred[None]:
        """Fires when it is ready to play, which may be never if it is disqualified."""
        return succeed(None)

    def occupant(self, number: int) -> Occupant:
        """Return what a table is told of the match's player `number`, counted from 1."""
        return Occupant(self.name, -number, is_marked_npc=True)

    @property
    def listener(self) -> EventListener | None:
        """Whatever is sent the player's events."""
        return self.session

    async def leave(self, farewell: GameFinished) -> None:
        pass

    def close(self) -> None:
        """The match is over, in whatever way. Nothing may be left running."""
