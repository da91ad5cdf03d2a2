"""This module describes how a run of a tournament or a league ended."""

from typing import Self

from attrs import evolve, frozen

from merlion.history.money import Award, Purchase
from merlion.protocol.rows import GameState


@frozen(kw_only=True)
class Finish:
    """This is one row of a run's final standings. `player` is None for an NPC.

    A league fills in `score` and `hands`, and a tournament the rest. Its figures from `entries` to
    `bounties` sum up the `purchases` and `awards`, which are not read back with the standings.
    """

    place: int | None
    name: str
    player: int | None
    npc: bool
    stack: int = 0
    entries: int = 0
    rebuys: int = 0
    spent: int = 0
    prize: int = 0
    bounties: int = 0
    score: int = 0
    hands: int = 0
    purchases: tuple[Purchase, ...] = ()
    awards: tuple[Award, ...] = ()


@frozen(kw_only=True)
class RunResult:
    """This is the final result of a run.

    In a cancelled run, `finishes` only says whom to refund, and is not stored. `added` is the part
    of the `pool` that the house pays, to meet a guarantee.
    """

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
    pool: int = 0
    added: int = 0
    places_paid: int = 0
    winning_stack: int = 0
    level: int = 0
    blinds: tuple[int, int]
    ante: int = 0
    finishes: tuple[Finish, ...]

    def as_cancelled(self) -> Self:
        state = GameState.CANCELLED
        return evolve(
            self, state=state, players=0, entries=0, pool=0, added=0, places_paid=0, winning_stack=0
        )


@frozen
class StoredPage:
    """This is a result with one page of the `finishes` that were `found`, and the viewer's own."""

    result: RunResult
    own: Finish | None
    found: int


@frozen
class LatestRuns:
    """These are the numbers of a game's last finished run and of a player's last, or else 0."""

    any: int
    own: int
