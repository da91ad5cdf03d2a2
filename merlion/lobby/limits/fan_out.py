"""Limits on commands that send a message to everyone at a table.

Such a command costs one delivery for each player and spectator, so the larger the audience, the
less often it is allowed. Betting, sitting out, leaving and a seated player's chat are never refused
here. Of a change that can be undone and done again, only the way back is counted.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from merlion.lobby.event_router import EventRouter
from merlion.lobby.limits.rate_limit import RateLimit
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.protocol.errors import Code, Refusal

BURST_SECONDS = 10
PAUSES_PER_MINUTE = 10

_THERE_AND_BACK = 2
_TOO_MANY_CHANGES = "Slow down: so many are watching that a seat cannot change this often."


class FanOut:
    def __init__(self, router: EventRouter[Session], now: Callable[[], float]) -> None:
        self._router = router
        self._deliveries = RateLimit(0, BURST_SECONDS, now)
        self._pauses = RateLimit(0, 60, now)

    def configure(self, settings: RoomSettings) -> None:
        rate = settings.limits.deliveries_per_table_second
        self._deliveries.set_amount(BURST_SECONDS * rate)
        self._pauses.set_amount(PAUSES_PER_MINUTE if rate else 0)

    @contextmanager
    def chat(self, player: int, table: str) -> Iterator[None]:
        """Count a line of chat. A table's spectators share one allowance."""
        is_seated = table in self._router.location_of(player).seated
        message = "So many are watching that spectators' chat is slowed. Try again in a moment."
        with self._counted(("chat", table), 0 if is_seated else self._size(table), message):
            yield

    @contextmanager
    def seat_change(self, player: int, table: str) -> Iterator[None]:
        """Count a return from sitting out, or a top-up, against the player alone."""
        with self._counted((player, table), _THERE_AND_BACK * self._size(table), _TOO_MANY_CHANGES):
            yield

    @contextmanager
    def join(self, player: int, table: str) -> Iterator[None]:
        """Count a join against the table too, since guests could take turns to come and go."""
        with (
            self.seat_change(player, table),
            self._counted(("join", table), self._size(table), _TOO_MANY_CHANGES),
        ):
            yield

    def count_sign_in(self, player: int) -> None:
        """Count a reconnection, which each of the player's tables is told of."""
        audience = sum(map(self._size, self._router.location_of(player).seated))
        self._spend(("sign-in", player), _THERE_AND_BACK * audience, _TOO_MANY_CHANGES)

    def count_pause(self, game: str) -> None:
        """Count a host's pause, which is told to every table of the game."""
        if not self._pauses.spend(game):
            raise Refusal(Code.RATE_LIMITED, f"Slow down: {PAUSES_PER_MINUTE} pauses a minute.")

    def _size(self, table: str) -> int:
        return len(self._router.audience(table))

    def _spend(self, key: object, deliveries: int, message: str) -> None:
        if deliveries and not self._deliveries.spend(key, deliveries):
            raise Refusal(Code.RATE_LIMITED, message)

    @contextmanager
    def _counted(self, key: object, deliveries: int, message: str) -> Iterator[None]:
        self._spend(key, deliveries, message)
        try:
            yield
        except Refusal:  # Nobody was told anything.
            self._deliveries.refund(key, deliveries)
            raise
