"""This is the token bucket that every rate limit uses."""

from collections.abc import Callable

from merlion.protocol.errors import Code, Refusal

MINUTE, HOUR = 60, 3600


class RateLimit:
    """This is a token bucket for each key: `amount` at once, and as many again each `period`."""

    def __init__(self, amount: float, period: float, now: Callable[[], float]) -> None:
        self._whole_period = period
        self.set_amount(amount)
        self._now = now
        self._full_at: dict[object, float] = {}  # least recently spent first

    def set_amount(self, amount: float) -> None:
        """Change the limit, or lift it with 0. What has been spent stays spent."""
        self._cost = self._whole_period / amount if amount else 0
        self._most = max(amount, 1)
        self._period = max(self._whole_period, self._cost)

    def spend(self, key: object, uses: int = 1) -> bool:
        """Take the uses, if that many are left. A full bucket pays for any number."""
        if not self._cost:
            return True
        now = self._now()
        self._forget_full_buckets(now)
        full_at = max(self._full_at.get(key, now), now) + self._cost * min(uses, self._most)
        if full_at - now > self._period + self._cost / 2:  # The half absorbs rounding.
            return False
        self._full_at.pop(key, None)
        self._full_at[key] = full_at
        return True

    def require(self, key: object, message: str, uses: int = 1) -> None:
        """Take the uses, or raise a Refusal with this message."""
        if uses and not self.spend(key, uses):
            raise Refusal(Code.RATE_LIMITED, message)

    def refund(self, key: object, uses: int = 1) -> None:
        if key in self._full_at:
            self._full_at[key] -= self._cost * min(uses, self._most)

    def seconds_until_next(self, key: object) -> float:
        """Return how long it is until the key has one use again."""
        now = self._now()
        return max(0, self._full_at.get(key, now) + self._cost - self._period - now)

    def _forget_full_buckets(self, now: float) -> None:
        while self._full_at and self._full_at[oldest := next(iter(self._full_at))] <= now:
            del self._full_at[oldest]
