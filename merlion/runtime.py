"""Settings of the Python process that runs many tables."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress

from twisted.internet.interfaces import IReactorTime
from twisted.python.runtime import platform

from merlion.timer import Timer

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
_NEVER = 2**30
_YOUNG_OBJECTS = 5000
_YOUNG_SECONDS = 0.25
_WEIGHING_SECONDS = 10
# An empty room takes about as much memory as this many connections do.
_EMPTY_ROOM = 3000
# For systems that claim to have no limit, and then refuse it.
_FILE_LIMITS = (1_048_576, 65_536, 24_576, 10_240)


def install_reactor() -> None:
    """Install kqueue on macOS, where Twisted's default is select, which fails past 1,024 sockets.

    Call it before anything imports the reactor. On other systems, the default is kept.
    """
    if platform.isMacOSX() and "twisted.internet.reactor" not in sys.modules:
        from twisted.application.reactors import installReactor

        try:
            installReactor("kqueue")
        except ImportError:
            installReactor("poll")


def reactor_warning(reactor: object) -> str | None:
    """Return advice for the user of twistd or twist, if its reactor cannot hold a large room."""
    from twisted.internet.selectreactor import SelectReactor

    if not isinstance(reactor, SelectReactor) or platform.isWindows():
        return None
    better = "kqueue" if platform.isMacOSX() else "poll"
    return (
        "Warning: the select reactor fails past about 1,000 connections. "
        f"Put --reactor={better} before 'merlion'."
    )


def raise_gc_threshold() -> None:
    """Hands free their objects without it. At the default of 700, it spends an eighth of a large
    tournament's time looking through the hands in play."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


class GarbageCollector:
    """Runs the garbage collector so that its pauses do not grow with the room.

    New objects are looked at often, a few at a time. A look at them all stops 10,000 players for
    a third of a second, so it waits until memory has doubled, for the number of `connections`.
    """

    def __init__(self, clock: IReactorTime, connections: Callable[[], int]) -> None:
        self._connections = connections
        self._young, self._weighing = Timer(clock), Timer(clock)

    def start(self) -> None:
        gc.set_threshold(_YOUNG_OBJECTS, 0, _NEVER)
        self._sweep_all()
        self._sweep_the_young()
        self._weigh()

    def _sweep_the_young(self) -> None:
        # The threshold counts only growth, and would let a whole room's new hands pile up.
        self._young.start(_YOUNG_SECONDS, self._sweep_the_young)
        gc.collect(1)

    def _weigh(self) -> None:
        self._weighing.start(_WEIGHING_SECONDS, self._weigh)
        if self._weight() > 2 * self._swept_weight:
            self._sweep_all()

    def _sweep_all(self) -> None:
        gc.collect()
        self._swept_weight = self._weight()

    def _weight(self) -> float:
        return sys.getallocatedblocks() / (_EMPTY_ROOM + self._connections())


def raise_open_file_limit() -> int | None:
    """As far as the system allows. Returns the limit, or None where there is none."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return None
    for limit in (hard, *_FILE_LIMITS):
        if limit > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
                return limit
    return soft
