"""Players are told from here when their bankrolls change."""

from collections.abc import Mapping

from twisted.internet.interfaces import IReactorTime

from merlion.games.batched_work import BatchedWork
from merlion.protocol.events import BankrollChanged
from merlion.table.context import EventSink


class BankrollAnnouncer:
    """This tells a large field a few at a time, and gives each player their newest figure."""

    def __init__(self, events: EventSink, clock: IReactorTime) -> None:
        self._events = events
        self._work = BatchedWork(clock)
        self._unsent: dict[int, int] = {}

    def announce(self, bankrolls: Mapping[int, int]) -> None:
        self._unsent.update(bankrolls)
        self._work.for_each(bankrolls, self._tell)

    def _tell(self, player: int) -> None:
        if player in self._unsent:
            self._events.tell(player, BankrollChanged(chips=self._unsent.pop(player)))
