"""Chat is rate-limited here: for each player, and for all of an audience who have no seat."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from merlion.lobby.limits.bans_and_mutes import BansAndMutes
from merlion.lobby.limits.fan_out import FanOut
from merlion.lobby.limits.rate_limit import MINUTE, RateLimit
from merlion.lobby.settings import RoomSettings

_SLOWED = "So many are listening that chat is slowed. Try again in a moment."


class ChatLimits:
    """This refuses a line of chat that is over either limit, or is from a muted player."""

    def __init__(self, fan_out: FanOut, bans: BansAndMutes, now: Callable[[], float]) -> None:
        self._fan_out = fan_out
        self._bans = bans
        self._lines = RateLimit(0, MINUTE, now)

    def configure(self, settings: RoomSettings) -> None:
        self._rate = settings.limits.chat_per_minute
        self._lines.set_amount(self._rate)

    @contextmanager
    def count_line(self, player: int, table_or_run: str) -> Iterator[None]:
        deliveries = self._fan_out.spectator_cost(player, table_or_run)
        with self._fan_out.counted(("chat", table_or_run), deliveries, _SLOWED):
            self._bans.require_not_muted(player)
            self._lines.require(player, f"Slow down: {self._rate} lines of chat a minute at most.")
            yield
