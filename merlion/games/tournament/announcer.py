"""What a run tells its players and watchers, outside its hands."""

from merlion.games.errands import Errands
from merlion.games.ports import Post
from merlion.games.tournament.balancing.seating import Reason
from merlion.games.tournament.clock import LevelClock
from merlion.games.tournament.field import Entrant, Field
from merlion.games.tournament.hall_table import HallTable
from merlion.games.tournament.rail import Rail
from merlion.protocol.events import Eliminated, Event, LevelChanged, Notice

_WHY = {
    Reason.ENTRY: "You are in.",
    Reason.TABLE_BROKE: "Your table has broken.",
    Reason.BALANCE: "You were drawn to even out the tables.",
    Reason.FINAL_TABLE: "You have reached the final table.",
}


class Announcer:
    def __init__(
        self, game: str, run: int, field: Field, rail: Rail, post: Post, errands: Errands
    ) -> None:
        self._game = game
        self._run = run
        self._field = field
        self._rail = rail
        self._post = post
        self._errands = errands

    def notify(self, entrant: Entrant, topic: str, text: str) -> None:
        table = entrant.table.id if entrant.table else None
        notice = Notice(game=self._game, run=self._run, table=table, topic=topic, text=text)
        entrant.seat.occupant.tell(notice)

    def notify_all(self, topic: str, text: str) -> None:
        self.broadcast(Notice(game=self._game, run=self._run, topic=topic, text=text))

    def broadcast(self, event: Event) -> None:
        """To everyone still in, and every watcher."""
        people, watchers = self._field.people, dict(self._rail.watchers)

        def tell(player: int) -> None:
            if player not in watchers and (entrant := people.get(player)) and entrant.is_in:
                self._post.tell(player, event)

        self._errands.for_each(list(people), tell)
        self._errands.for_each(watchers, lambda player: self._post.tell(player, event))

    def announce_level(self, levels: LevelClock, break_seconds: float | None) -> None:
        self.broadcast(self._level(levels, break_seconds))

    def tell_level(self, player: int, levels: LevelClock, break_seconds: float | None) -> None:
        self._post.tell(player, self._level(levels, break_seconds))

    def eliminated(self, entrant: Entrant, *, is_final: bool, can_re_enter: bool) -> None:
        event = Eliminated(
            game=self._game,
            run=self._run,
            table=entrant.table.id if entrant.table else None,
            name=entrant.name,
            place=self._field.place(entrant),
            final=is_final,
            prize=self._field.prize(entrant) if is_final else 0,
            can_re_enter=can_re_enter,
        )
        if entrant.table:
            self._post.publish(event)
        if not entrant.table or entrant.seat.is_held:  # It is kept for someone who is offline.
            entrant.seat.occupant.tell(event)

    def moved(self, entrant: Entrant, reason: Reason) -> None:
        table = entrant.table
        where = (
            f"Your seat is {entrant.seat.number} at table {table.number}."
            if table
            else "You will have a seat shortly."
        )
        self.notify(entrant, reason, f"{_WHY[reason]} {where}")
        self._rail.follow(entrant)

    def table_closed(self, table: HallTable) -> None:
        self._rail.table_closed(table)

    def _level(self, levels: LevelClock, break_seconds: float | None) -> LevelChanged:
        return LevelChanged(
            game=self._game,
            run=self._run,
            level=levels.number,
            blinds=(levels.stakes.small_blind, levels.stakes.big_blind),
            ante=levels.stakes.ante,
            seconds=round(levels.seconds_to_next_level, 1),
            running=levels.is_running,
            break_seconds=break_seconds,
        )
