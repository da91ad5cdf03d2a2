"""A hold is a reason for which a game deals no new hand. Several can be on at once."""

from collections.abc import Callable, Iterable
from enum import Enum, auto

from twisted.internet.interfaces import IReactorTime

from merlion.timer import Timer

GRACE_TEXT = (
    "The room has restarted, so any hand that was in play is void and its bets are returned. "
    "Play goes on as soon as everyone is back."
)


class Hold(Enum):
    """This is one reason to stop dealing."""

    PAUSE = auto()  # A host or an operator has asked.
    DEAL = auto()  # A final table is deciding on a deal.
    RECOVERY = auto()  # Players have a while to come back after a restart.
    STORAGE = auto()  # The database is failing.
    UNREACHABLE = auto()  # Another node's players cannot be reached.
    CLOSING = auto()  # The room or the node is stopping.


class Holds:
    """These are a game's holds. `on_change` is called for the first put on and the last lifted."""

    def __init__(self, clock: IReactorTime, on_change: Callable[[bool], None]) -> None:
        self._held: set[Hold] = set()
        self._on_change = on_change
        self._awaited: set[int] = set()
        self._grace = Timer(clock)

    def __bool__(self) -> bool:
        return bool(self._held)

    def __contains__(self, hold: Hold) -> bool:
        return hold in self._held

    def set(self, hold: Hold, is_on: bool) -> None:
        was_held = bool(self._held)
        (self._held.add if is_on else self._held.discard)(hold)
        if hold is Hold.RECOVERY and not is_on:
            self._grace.cancel()
        if bool(self._held) != was_held:
            self._on_change(not was_held)

    def await_return(self, players: Iterable[int], seconds: float) -> None:
        """Hold play until these players have all been `accounted_for`, or the time is up."""
        self._awaited = {*players}
        if self._awaited:
            self.set(Hold.RECOVERY, True)
            self._grace.start(seconds, self.set, Hold.RECOVERY, False)

    def accounted_for(self, player: int) -> None:
        self._awaited.discard(player)
        if not self._awaited:
            self.set(Hold.RECOVERY, False)

    def stop(self) -> None:
        self._grace.cancel()
