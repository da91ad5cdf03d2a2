"""How a run of a tournament ended."""

from attrs import frozen

from merlion.protocol.rows import GameState


@frozen(kw_only=True)
class Finish:
    """`player` is None for an NPC. `npc` is as the standings showed it."""

    place: int
    name: str
    player: int | None
    npc: bool
    stack: int
    entries: int
    prize: int


@frozen(kw_only=True)
class RunResult:
    """In a cancelled run, `finishes` only says whom to refund, and is not stored."""

    game: str
    run: int
    state: GameState
    started_at: float
    finished_at: float
    kept_until: float
    entry: int
    players: int
    entries: int
    places_paid: int
    winning_stack: int
    level: int
    blinds: tuple[int, int]
    ante: int
    finishes: tuple[Finish, ...]


@frozen
class StoredPage:
    """A result with one page of its `finishes`."""

    result: RunResult
    viewer_place: int | None


@frozen
class LatestRuns:
    """The number of a game's latest finished run, and of the latest that a player was in; or 0."""

    any: int
    own: int
