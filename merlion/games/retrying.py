"""Writes that must happen, however long the store is away."""

from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

_RETRY_SECONDS = 5

_log = Logger()


def keep_trying(
    clock: IReactorTime, what: str, write: Callable[[], Deferred[None]]
) -> Deferred[None]:
    """Fires when `write` has succeeded."""
    done: Deferred[None] = Deferred()

    def attempt() -> None:
        write().addCallbacks(done.callback, try_later)

    def try_later(failure: object) -> None:
        _log.warn("Could not {what} yet", what=what)
        clock.callLater(_RETRY_SECONDS, attempt)

    attempt()
    return done
