"""Old hands and idle guests are deleted here, once an hour, as `[retention]` says."""

from collections.abc import Callable
from contextlib import suppress

from twisted.internet.defer import Deferred

from merlion.clock import Clock
from merlion.games.settings import DAY_SECONDS
from merlion.lobby.settings import RoomSettings
from merlion.protocol.errors import Refusal
from merlion.store.store import Store
from merlion.timer import Timer

_FIRST_SECONDS, _BETWEEN_SECONDS = 60, 3600


class RetentionSweeper:
    """This runs the hourly sweep. It spares `busy_players`: connected, in a game, or hosting."""

    def __init__(self, store: Store, clock: Clock, busy_players: Callable[[], set[int]]) -> None:
        self._store = store
        self._clock = clock
        self._busy_players = busy_players
        self._next = Timer(clock)

    def configure(self, settings: RoomSettings) -> None:
        self._days = settings.retention
        self._next.cancel()
        if self._days.hands_days or self._days.guest_days:
            self._next.start(_FIRST_SECONDS, self._begin)

    def stop(self) -> None:
        self._next.cancel()

    def _begin(self) -> None:
        self._next.start(_BETWEEN_SECONDS, self._begin)
        Deferred.fromCoroutine(self._sweep())

    async def _sweep(self) -> None:
        now, days = self._clock.wall_time(), self._days
        with suppress(Refusal):  # The disk is failing, and the next sweep will do.
            while days.hands_days and await self._store.delete_old_hands(
                now - days.hands_days * DAY_SECONDS
            ):
                pass
            after: int | None = 0
            while days.guest_days and after is not None:
                seen_before = now - days.guest_days * DAY_SECONDS
                after = await self._store.delete_idle_guests(
                    seen_before, self._busy_players(), after
                )
