"""Each player and spectator of a run is told how it ended by an event of their own."""

from collections.abc import Callable, Iterable, Iterator

from merlion.history.result import Finish, RunResult
from merlion.protocol.events import GameFinished
from merlion.protocol.rows import GameState, RankedRow

TOP_STANDINGS = 10


def final_events(
    players: Iterable[int], result: RunResult, row: Callable[[Finish], RankedRow]
) -> Iterator[tuple[int, GameFinished]]:
    """Yield each player with their event, which has the top standings and their own place."""
    finishes = result.finishes if result.state == GameState.FINISHED else ()
    top = tuple(map(row, finishes[:TOP_STANDINGS]))
    own = {finish.player: finish for finish in finishes}
    for player in dict.fromkeys(players):
        finish = own.get(player)
        event = GameFinished(
            game=result.game,
            run=result.run,
            state=result.state,
            standings=top,
            place=finish.place if finish else None,
            prize=finish.prize if finish else 0,
            bounties=finish.bounties if finish else 0,
        )
        yield player, event
