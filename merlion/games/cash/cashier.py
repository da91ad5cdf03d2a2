"""Chips on their way between bankrolls and one cash table."""

from attrs import frozen
from twisted.internet.defer import Deferred

from merlion.games.cash.settings import CashSettings
from merlion.games.ports import Surroundings
from merlion.games.retries import RetryTimer
from merlion.protocol.errors import Code, Refusal

MEMORY_SECONDS = 600


@frozen
class Terms:
    """Take as many chips as the player has, up to `most`, but no fewer than `least`."""

    least: int
    most: int


@frozen
class Departure:
    stack: int
    owes_big_blind: bool
    at: float


class Cashier:
    def __init__(self, settings: CashSettings, surroundings: Surroundings) -> None:
        self._game = settings.id
        self._least, self._most = settings.buy_in
        self._bank = surroundings.bank
        self._clock = surroundings.clock
        self._departures: dict[int, Departure] = {}  # oldest first

    def recent_departure(self, player: int) -> Departure | None:
        self._forget_old_departures()
        return self._departures.get(player)

    def note_departure(self, player: int, stack: int, *, owes_big_blind: bool) -> None:
        self._departures.pop(player, None)
        self._departures[player] = Departure(stack, owes_big_blind, self._clock.seconds())
        self._forget_old_departures()

    def buy_in_terms(self, player: int, chips: int | None) -> Terms:
        departure = self.recent_departure(player)
        least = max(self._least, departure.stack if departure else 0)
        rule = "The buy-in is {}."
        if least > self._least:
            rule = f"You left with {least:,} in the last ten minutes, so your buy-in is {{}}."
        return _terms(chips, least, max(least, self._most), rule)

    def top_up_terms(self, stack: int, chips: int | None) -> Terms:
        if stack >= self._most:
            raise Refusal(Code.NOT_ALLOWED, f"You can top up to {self._most:,} at most.")
        return _terms(chips, 1 if stack else self._least, self._most - stack, "You can add {}.")

    def check(self, player: int, terms: Terms) -> Deferred[int]:
        return self._bank.require_chips(player, terms.least)

    def take(self, player: int, terms: Terms) -> Deferred[int]:
        return self._bank.buy_in(player, self._game, terms.least, terms.most)

    def give_back(self, player: int, chips: int) -> None:
        """Until it succeeds, the ledger holds the chips as the player's stack."""
        if chips:
            self._cash_out(player, chips, RetryTimer(self._clock))

    def _cash_out(self, player: int, chips: int, timer: RetryTimer) -> None:
        def retry_unless(is_paid: bool) -> None:
            if not is_paid:
                timer.retry(self._cash_out, player, chips, timer)

        self._bank.cash_out(player, self._game, chips).addCallback(retry_unless)

    def _forget_old_departures(self) -> None:
        cutoff = self._clock.seconds() - MEMORY_SECONDS
        while self._departures:
            oldest = next(iter(self._departures))
            if self._departures[oldest].at > cutoff:
                return
            del self._departures[oldest]


def _terms(chips: int | None, least: int, most: int, rule: str) -> Terms:
    if chips is None:
        return Terms(least, most)
    if not least <= chips <= most:
        span = f"{least:,}" if least == most else f"{least:,} to {most:,}"
        raise Refusal(Code.NOT_ALLOWED, rule.format(span))
    return Terms(chips, chips)
