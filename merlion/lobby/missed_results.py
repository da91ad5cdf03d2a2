"""Results that came while their players were offline are kept here until they sign in."""

from merlion.protocol.events import Eliminated, Event, GameFinished
from merlion.protocol.rows import GameState
from merlion.protocol.text.phrases import ordinal

_MOST_PLAYERS = 100_000
_MOST_RUNS_EACH = 10


class MissedResults:
    """This holds one sentence for each run, in memory. The oldest go when it is full."""

    def __init__(self) -> None:
        self._texts: dict[int, dict[str, str]] = {}

    def note(self, player: int, event: Event) -> None:
        """Keep an event that could not be delivered, if it is the player's own result."""
        if not isinstance(event, Eliminated | GameFinished):
            return
        run = f"{event.game}:{event.run}"
        if outcome := _outcome(event, run):
            texts = self._texts.setdefault(player, {})
            texts[run] = f"While you were away, {outcome}."
            if len(texts) > _MOST_RUNS_EACH:
                del texts[next(iter(texts))]
            if len(self._texts) > _MOST_PLAYERS:
                del self._texts[next(iter(self._texts))]

    def take(self, player: int) -> list[str]:
        return list(self._texts.pop(player, {}).values())


def _outcome(event: Eliminated | GameFinished, run: str) -> str | None:
    if isinstance(event, GameFinished) and event.state == GameState.CANCELLED:
        return f"{run} was cancelled"
    if event.place is None:
        return None
    place, prize = ordinal(event.place), f", and won {event.prize:,}" * bool(event.prize)
    if isinstance(event, Eliminated):
        return f"you went out of {run} in {place} place{prize if event.final else ' for now'}"
    return f"you finished {place} in {run}{prize}"
