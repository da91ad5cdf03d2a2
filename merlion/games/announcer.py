"""A run's news, outside its hands, is sent to its players from here."""

from collections.abc import Callable, Collection, Iterable

from merlion.games.batched_work import BatchedWork
from merlion.protocol.events import Event, Notice
from merlion.table.context import EventSink


class Announcer:
    """This tells one player, or in batches the `people` who are still in and the `spectators`."""

    def __init__(
        self,
        game: str,
        run: int,
        events: EventSink,
        work: BatchedWork,
        people: Collection[int],
        is_still_in: Callable[[int], bool],
        spectators: Iterable[int],
    ) -> None:
        self.game = game
        self.run = run
        self.events = events
        self._work = work
        self._people = people
        self._is_still_in = is_still_in
        self._spectators = spectators

    def notify(
        self, player: int, topic: str, text: str, table: str | None = None, hint: str | None = None
    ) -> None:
        """Send a notice to one player, unless that is 0, an NPC."""
        if player:
            notice = Notice(
                game=self.game, run=self.run, table=table, topic=topic, text=text, hint=hint
            )
            self.events.tell(player, notice)

    def notify_table(self, table: str | None, topic: str, text: str) -> None:
        if table:
            notice = Notice(game=self.game, run=self.run, table=table, topic=topic, text=text)
            self.events.publish(notice)

    def notify_all(self, topic: str, text: str) -> None:
        self.broadcast(Notice(game=self.game, run=self.run, topic=topic, text=text))

    def broadcast(self, event: Event) -> None:
        spectators = dict.fromkeys(self._spectators)

        def tell(player: int) -> None:
            if player not in spectators and self._is_still_in(player):
                self.events.tell(player, event)

        self._work.for_each(list(self._people), tell)
        self._work.for_each(spectators, lambda player: self.events.tell(player, event))
