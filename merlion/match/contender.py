"""What a match needs of a player, and what a player can ask of the match."""

from typing import Protocol

from twisted.internet.defer import Deferred, succeed

from merlion.games.occupants import Occupant
from merlion.games.ports import Player, Post
from merlion.lobby.session import Session
from merlion.match.plan import Plan
from merlion.protocol.commands import TableCommand
from merlion.protocol.events import GameFinished, TableSnapshot
from merlion.protocol.rows import Address


class Referee(Protocol):
    plan: Plan

    def rename(self, contender: "Contender", name: str) -> None:
        """A number is added if another player has the name."""

    def seat_of(self, contender: "Contender") -> int: ...

    def snapshot_for(self, contender: "Contender", table: str) -> TableSnapshot: ...

    def take(self, contender: "Contender", command: TableCommand) -> Address:
        """Play a betting command, or answer `look`. Raises a Refusal if it cannot."""

    def disqualify(self, contender: "Contender", reason: str) -> None:
        """End the match. The reason reads on from the player's name."""


class Contender:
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

    def enter(self, referee: Referee) -> Deferred[None]:
        """Fires when it is ready to play, which may be never if it is disqualified."""
        return succeed(None)

    def occupant(self, player: Player, post: Post) -> Occupant:
        """Called for each table."""
        raise NotImplementedError

    async def leave(self, farewell: GameFinished) -> None:
        pass

    def close(self) -> None:
        """The match is over, in whatever way. Nothing may be left running."""
