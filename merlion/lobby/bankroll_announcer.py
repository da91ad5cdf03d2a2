"""Players are told from here when their bankrolls change."""

from collections.abc import Mapping

from twisted.internet.interfaces import IReactorTime

from merlion.games.errands import Errands
from merlion.games.ports import Post
from merlion.protocol.events import BankrollChanged


class BankrollAnnouncer:
    """This tells a large field a few at a time, and gives each player their newest figure."""

    def __init__(self, post: Post, clock: IReactorTime) -> None:
        self._post = post
        self._errands = Errands(clock)
        self._untold: dict[int, int] = {}

    def announce(self, bankrolls: Mapping[int, int]) -> None:
        self._untold.update(bankrolls)
        self._errands.for_each(bankrolls, self._tell)

    def _tell(self, player: int) -> None:
        if player in self._untold:
            self._post.tell(player, BankrollChanged(chips=self._untold.pop(player)))
