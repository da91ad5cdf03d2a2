"""How a run of a tournament or a league ended."""

from typing import Self

from attrs import evolve, frozen

from merlion.protocol.rows import GameState


@frozen(kw_only=True)
class Finish:
    """`player` is None for an NPC. `npc` is as the standings showed it.

    A tournament fills in `stack`, `entries` and `prize`, and a league `score` and `hands`.
    """

    place: int | None
    name: str
    player: int | None
    npc: bool
    stack: int = 0
    entries: int = 0
    prize: int = 0
    score: int = 0
    hands: int = 0


@frozen(kw_only=True)
class RunResult:
    """In a cancelled run, `finishes` only says whom to refund, and is not stored."""

    game: str
    run: int
    kind: str
    state: GameState
    started_at: float
    finished_at: float
    kept_until: float
    entry: int = 0
    players: int
    entries: int = 0
    places_paid: int = 0
    winning_stack: int = 0
    level: int = 0
    blinds: tuple[int, int]
    ante: int = 0
    finishes: tuple[Finish, ...]

    def as_cancelled(self) -> Self:
        counts = {"players": 0, "entries": 0, "places_paid": 0, "winning_stack": 0}
        return evolve(self, state=GameState.CANCELLED, **counts)  # type: ignore[arg-type]


@frozen
class StoredPage:
    """A result with one page of the `finishes` that were `found`, and the viewer's own."""

    result: RunResult
    own: Finish | None
    found: int


@frozen
class LatestRuns:
    """The number of a game's latest finished run, and of the latest that a player was in; or 0."""

    any: int
    own: int
