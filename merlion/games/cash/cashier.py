"""The rules for buying in at a cash table and for cashing out are applied here."""

from collections.abc import Callable

from attrs import frozen
from twisted.internet.defer import Deferred

from merlion.games.cash.settings import CashSettings
from merlion.games.context import GameContext
from merlion.games.retries import RetryTimer
from merlion.protocol.errors import Code, Refusal

MEMORY_SECONDS = 600


@frozen
class BuyInRange:
    """This asks for as many chips as the player has, up to `most`, but no fewer than `least`."""

    least: int
    most: int


@frozen
class Departure:
    """This is how a player left. It binds them if they come back within ten minutes."""

    stack: int
    seat: int
    owes_big_blind: bool
    at: float


class Cashier:
    """This says how many chips a player may bring to one table, and pays them when they leave."""

    def __init__(self, settings: CashSettings, context: GameContext) -> None:
        self._table = settings.cash_table
        self.set_limits(*settings.buy_in)
        self._store = context.store
        self._clock = context.clock
        self._departures: dict[int, Departure] = {}  # oldest first

    def set_limits(self, least: int, most: int) -> None:
        self._least, self._most = least, most

    def recent_departure(self, player: int) -> Departure | None:
        self._forget_old_departures()
        return self._departures.get(player)

    def note_departure(self, player: int, stack: int, seat: int, *, owes_big_blind: bool) -> None:
        self._departures.pop(player, None)
        self._departures[player] = Departure(stack, seat, owes_big_blind, self._clock.seconds())
        self._forget_old_departures()

    def buy_in_range(self, player: int, chips: int | None) -> BuyInRange:
        departure = self.recent_departure(player)
        least = max(self._least, departure.stack if departure else 0)
        rule = "The buy-in is {}."
        if least > self._least:
            rule = f"You left with {least:,} in the last ten minutes, so your buy-in is {{}}."
        return _range(chips, least, max(least, self._most), rule)

    def top_up_range(self, stack: int, chips: int | None) -> BuyInRange:
        if stack >= self._most:
            raise Refusal(Code.NOT_ALLOWED, f"You can top up to {self._most:,} at most.")
        return _range(chips, 1 if stack else self._least, self._most - stack, "You can add {}.")

    def cash_out(self, player: int, chips: int) -> None:
        """Take chips off the table. Until that succeeds, the ledger holds them as a stack."""
        if chips:
            self._until_stored(lambda: self._store.cash_out(player, self._table, chips))

    def take_back(self, player: int, chips: int, host: str) -> Deferred[None]:
        """Store a host's correction, for own chips that have already left a stack."""
        game = self._table.game
        return self._until_stored(lambda: self._store.correct_stack(player, game, -chips, host))

    def _until_stored(self, write: Callable[[], Deferred[bool]]) -> Deferred[None]:
        stored, timer = Deferred[None](), RetryTimer(self._clock)

        def after(is_stored: bool) -> None:
            if is_stored:
                stored.callback(None)
            else:
                timer.retry(lambda: write().addCallback(after))

        write().addCallback(after)
        return stored

    def _forget_old_departures(self) -> None:
        cutoff = self._clock.seconds() - MEMORY_SECONDS
        while self._departures:
            oldest = next(iter(self._departures))
            if self._departures[oldest].at > cutoff:
                return
            del self._departures[oldest]


def _range(chips: int | None, least: int, most: int, rule: str) -> BuyInRange:
    if chips is None:
        return BuyInRange(least, most)
    if not least <= chips <= most:
        span = f"{least:,}" if least == most else f"{least:,} to {most:,}"
        raise Refusal(Code.NOT_ALLOWED, rule.format(span))
    return BuyInRange(chips, chips)
