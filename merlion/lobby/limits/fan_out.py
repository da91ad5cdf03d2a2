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
from merlion.protocol.commands import HostCommand, Pause
from merlion.protocol.errors import Refusal

BURST_SECONDS = 10
HOST_ACTS_PER_MINUTE = 10  # of each kind

_THERE_AND_BACK = 2
_TOO_MANY = "Slow down: so many are watching that a seat cannot change this often."


class FanOut:
    """This counts the deliveries that commands cause, and refuses a command that is over budget."""

    def __init__(self, router: EventRouter[Session], now: Callable[[], float]) -> None:
        self._router = router
        self._deliveries = RateLimit(0, BURST_SECONDS, now)
        self._host_acts = RateLimit(0, MINUTE, now)

    def configure(self, settings: RoomSettings) -> None:
        rate = settings.limits.deliveries_per_table_second
        self._deliveries.set_amount(BURST_SECONDS * rate)
        self._host_acts.set_amount(HOST_ACTS_PER_MINUTE if rate else 0)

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

    @contextmanager
    def host_act(self, game: str, command: HostCommand, *, is_counted: bool) -> Iterator[None]:
        """Count a host's command that is told to the whole game, unless it is refused."""
        key, kind = (game, type(command)), "pauses" if isinstance(command, Pause) else "of those"
        if is_counted:
            self._host_acts.require(key, f"Slow down: {HOST_ACTS_PER_MINUTE} {kind} a minute.")
        try:
            yield
        except Refusal:
            self._host_acts.refund(key, is_counted)
            raise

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
