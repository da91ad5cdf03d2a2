"""Commands that send a message to everyone at a table are rate-limited here.

Such a command costs one delivery for each player and spectator, so the larger the audience, the
less often it is allowed. Betting, sitting out, leaving and a seated player's chat are never refused
here. Of a change that can be undone and done again, only the way back is counted.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from merlion.lobby.event_router import EventRouter
from merlion.lobby.limits.rate_limit import MINUTE, RateLimit
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.protocol.errors import Refusal

BURST_SECONDS = 10
PAUSES_PER_MINUTE = 10

_THERE_AND_BACK = 2
_TOO_MANY = "Slow down: so many are watching that a seat cannot change this often."


class FanOut:
    """This counts the deliveries that commands cause, and refuses a command that is over budget."""

    def __init__(self, router: EventRouter[Session], now: Callable[[], float]) -> None:
        self._router = router
        self._deliveries = RateLimit(0, BURST_SECONDS, now)
        self._pauses = RateLimit(0, MINUTE, now)

    def configure(self, settings: RoomSettings) -> None:
        rate = settings.limits.deliveries_per_table_second
        self._deliveries.set_amount(BURST_SECONDS * rate)
        self._pauses.set_amount(PAUSES_PER_MINUTE if rate else 0)

    def spectator_cost(self, player: int, table: str) -> int:
        """Return the deliveries that a line of chat is charged: none, for a seated player."""
        return 0 if table in self._router.location_of(player).seated else self._size(table)

    def seat_change(self, player: int, table: str) -> AbstractContextManager[None]:
        """Count a return from sitting out, or a top-up, against the player alone."""
        return self.counted((player, table), _THERE_AND_BACK * self._size(table))

    @contextmanager
    def join(self, player: int, table: str) -> Iterator[None]:
        """Count a join against the table too, since guests could take turns to come and go."""
        with self.seat_change(player, table), self.counted(("join", table), self._size(table)):
            yield

    def count_sign_in(self, player: int) -> None:
        """Count a reconnection, which each of the player's tables is told of."""
        audience = sum(map(self._size, self._router.location_of(player).seated))
        self._deliveries.require(("sign-in", player), _TOO_MANY, _THERE_AND_BACK * audience)

    def count_pause(self, game: str) -> None:
        """Count a host's pause, which is told to every table of the game."""
        self._pauses.require(game, f"Slow down: {PAUSES_PER_MINUTE} pauses a minute.")

    @contextmanager
    def counted(self, key: object, deliveries: int, message: str = _TOO_MANY) -> Iterator[None]:
        """Charge the deliveries to the key, and refund them if the command is refused."""
        self._deliveries.require(key, message, deliveries)
        try:
            yield
        except Refusal:  # Nobody was told anything.
            self._deliveries.refund(key, deliveries)
            raise

    def _size(self, table: str) -> int:
        return len(self._router.audience(table))
