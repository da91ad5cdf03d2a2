"""A run in play: when tables deal, hand for hand, and breaks."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import chain, islice
from random import Random
from typing import Protocol

from msgspec.structs import replace
from twisted.internet.defer import Deferred

from merlion.games.errands import PLAYERS_PER_TURN, Errands
from merlion.games.pauses import SECONDS_BEFORE_FIRST_HAND, pause_after
from merlion.games.ports import Surroundings
from merlion.games.seat import Autopilot, Seat
from merlion.games.table import Table
from merlion.games.tournament.announcer import Announcer
from merlion.games.tournament.attendance import Attendance
from merlion.games.tournament.breaks import Breaks
from merlion.games.tournament.clock import LevelClock
from merlion.games.tournament.exits import Exits
from merlion.games.tournament.field import Entrant, Field
from merlion.games.tournament.hall import Hall
from merlion.games.tournament.hall_table import HallTable
from merlion.games.tournament.rail import Rail
from merlion.games.tournament.settings import TournamentSettings
from merlion.history.record import HandRecord
from merlion.history.saved import Progress, SavedPlayer
from merlion.protocol.rows import Address
from merlion.timer import Timer

# At a pace of 0, a table where nobody is asked to act would deal as fast as the disk could fill.
_LEAST_SECONDS_WITH_ALL_AWAY = 0.25


class Organiser(Protocol):
    """The run that a director works for."""

    number: int
    field: Field
    rail: Rail
    announcer: Announcer
    errands: Errands

    @property
    def is_late_entry_open(self) -> bool: ...

    @property
    def is_on_last_hands(self) -> bool:
        """Whether it ends as the chips stand, once the hands in play have."""

    def finish(self) -> None: ...

    def went_out(self, entrant: Entrant) -> None:
        """Their place is settled. They are still in their seat."""

    def down_to_one(self) -> None: ...

    def progress(self, entrants: Iterable[Entrant] = ()) -> Progress: ...

    def progress_after(self, table: HallTable, record: HandRecord) -> Progress: ...


class Director:
    def __init__(
        self, run: Organiser, settings: TournamentSettings, surroundings: Surroundings, rng: Random
    ) -> None:
        clock = surroundings.clock
        self.levels = LevelClock(settings, clock, self._level_up)
        self.hall = Hall(settings, run.field, self.levels, rng, self._make_table, run.announcer)
        self.attendance = Attendance(
            settings.away_seconds, clock, run.announcer, self._gone_too_long
        )
        self.breaks = Breaks(settings, clock, self.levels, run.announcer, self.review)
        self.exits = Exits(run.field, self._save, self._exits_saved, clock)
        self.is_hand_for_hand = self.has_dealt = False
        self._run = run
        self._field = run.field
        self._settings = settings
        self._surroundings = surroundings
        self._in_hand: dict[Table, HallTable] = {}
        self._levels_dealt_at: dict[str, int] = {}  # by table
        self._pause_owed: float | None = None
        self._next_round = Timer(clock)
        self._next_review = Timer(clock)
        self._overdue = Timer(clock)
        self._is_seating = self._is_stopped = False
        self._after_last_hand: Callable[[], None] | None = None

    @property
    def _may_deal(self) -> bool:
        return not (self.breaks.holds_play or self._run.is_on_last_hands)

    def start(self) -> None:
        """Nobody is moved, put out or dealt until everyone has a seat."""
        draw, errands = self.hall.draw_tables(), self._run.errands
        # A small field is saved whole, so that a crash cannot lose some of its NPCs.
        size = max(1, PLAYERS_PER_TURN // self._settings.seats)
        self._is_seating = True
        self.breaks.begin_play()
        errands.for_each(iter(lambda: list(islice(draw, size)), []), self._seat, PLAYERS_PER_TURN)
        errands.then(self._all_seated)

    def restore(self, saved: Progress, still_in: Mapping[Entrant, SavedPlayer]) -> None:
        self.levels.restore(saved.run.seconds_played, saved.run.level)
        self.breaks.restore(saved.run.is_on_break, saved.run.break_seconds)
        self.hall.restore(still_in, saved.tables)
        self.has_dealt = bool(saved.tables)
        # Nobody was told these places, so they may be settled afresh.
        self.exits.add_busted(
            [(e, row.stack_before) for e, row in still_in.items() if not row.stack]
        )
        for entrant, row in still_in.items():
            if row.is_leaving:
                self.exits.add_leaver(entrant)

    def stop(self) -> None:
        self._stop_timers()
        for table in self.hall.tables.values():
            table.table.stop()

    def end(self, then: Callable[[], None]) -> None:
        """Void any hands in play, and call `then` when those that are being stored have ended."""
        self._stop_timers()
        for table in list(self._in_hand):
            if table.dealer:
                table.dealer.void("The tournament is cancelled.")
            else:
                del self._in_hand[table]
        if self._in_hand:
            self._after_last_hand = then
        else:
            then()

    def _stop_timers(self) -> None:
        self._is_stopped = True
        for part in (self.breaks, self.attendance, self.exits):
            part.stop()
        for timer in (self._next_round, self._next_review, self._overdue):
            timer.cancel()
        for table in self.hall.tables.values():
            table.next_hand.cancel()

    def withdraw(self, entrant: Entrant) -> None:
        """They go out as soon as they are in no hand, and their chips leave play."""
        seat = entrant.seat
        if seat.is_leaving:
            return
        seat.is_leaving, seat.autopilot = True, Autopilot.FOLD
        self.exits.add_leaver(entrant)
        dealer = entrant.table.table.dealer if entrant.table else None
        # Not over a hand's result that is already on its way, with a newer stack in it.
        if not self._is_stopped and not (dealer and dealer.hand.result):
            self._save([entrant])
        # Those who never came all run out of time together, and should share one pass.
        self._next_review.start(0, self.review)
        if entrant.table:
            entrant.table.table.announce(seat)
            entrant.table.table.review_turn(seat)

    def review(self, pause: float | None = None) -> None:
        """Act on whatever has changed, and deal wherever that is due, after `pause`."""
        # Hand for hand, a whole round is one hand, so nothing is settled during it.
        if self._is_stopped or self._is_seating or (self.is_hand_for_hand and self._in_hand):
            return
        # Nobody is moved or dealt until the places are saved, which brings us back here.
        self._pause_owed = pause = self._pause_owed if pause is None else pause
        if self.exits.are_being_saved or self.exits.settle():
            return
        self._pause_owed = None
        if self._run.is_on_last_hands:
            if not self._in_hand:
                self._run.finish()
            return
        self.hall.balance()
        self._run.rail.find_tables()
        if self._field.left == 1:
            self._run.down_to_one()
            return
        self._review_hand_for_hand()
        self._deal_after(
            SECONDS_BEFORE_FIRST_HAND * self._settings.pace if pause is None else pause
        )
        self._overdue.cancel()
        if self.levels.is_running and (seconds := self.hall.seconds_until_overdue) is not None:
            self._overdue.start(seconds, self._seat_the_overdue)

    def save_hand(self, record: HandRecord) -> Deferred[None]:
        level = self._levels_dealt_at[record.table]
        record = replace(record, level=level, entry=self._settings.entry)
        table = self.hall.tables[int(record.table.rpartition("/")[2])]
        return self._surroundings.bank.save_hand(record, self._run.progress_after(table, record))

    def folded(self, table: Table, seat: Seat) -> None:
        """They stay until the hand ends."""

    def timed_out(self, table: Table, seat: Seat) -> None:
        self.attendance.timed_out(self._in_hand[table].entrants[seat.number])

    def hand_ended(self, table: Table, record: HandRecord | None) -> None:
        hall_table = self._in_hand.pop(table)
        table.stakes = self.levels.stakes
        busted = []
        # Someone who was not dealt in may have gone out meanwhile, and be waiting to be told.
        for entrant in filter(lambda entrant: entrant.is_in, hall_table.entrants.values()):
            if not entrant.seat.stack and entrant.stack:
                busted.append((entrant, entrant.stack))
            elif entrant.seat.is_leaving:
                self.exits.add_leaver(entrant)
            self._field.update(entrant)
        self.exits.add_busted(busted, with_the_last=self.is_hand_for_hand)
        self.hall.hand_ended(hall_table)
        pause = pause_after(record, self._settings.pace)
        if all(seat.autopilot for seat in table.seats.values()):
            pause = max(pause, _LEAST_SECONDS_WITH_ALL_AWAY)
        if self._after_last_hand and not self._in_hand:
            self._after_last_hand()
        self.review(pause)

    def _seat(self, tables: list[list[Entrant]]) -> None:
        for entrants in tables:
            self.hall.seat_table(entrants)
        self._save(sorted(chain.from_iterable(tables), key=lambda entrant: entrant.order))

    def _all_seated(self) -> None:
        self._is_seating = False
        self.breaks.announce_level()
        self._run.errands.then(self.review)

    def _save(self, entrants: Iterable[Entrant] = ()) -> Deferred[bool]:
        return self._surroundings.bank.save_progress(self._run.progress(entrants))

    def _exits_saved(self, groups: list[list[Entrant]]) -> None:
        for together in groups:
            for entrant in together:
                self.attendance.forget(entrant)
                self._run.went_out(entrant)
            for entrant in together:
                self.hall.remove(entrant)
        self.review()

    def _review_hand_for_hand(self) -> None:
        is_bubble = self._field.left == self._field.places_paid + 1
        is_due = is_bubble and len(self.hall.tables) > 1 and not self._run.is_late_entry_open
        if is_due and not self.is_hand_for_hand:
            text = "One place from the money. The tables now play hand for hand."
            self._run.announcer.notify_all("hand_for_hand", text)
        self.is_hand_for_hand = is_due

    def _deal_after(self, pause: float) -> None:
        if self.breaks.is_due and not self._in_hand and not self.breaks.is_paused:
            self.breaks.take()
        if self.breaks.holds_play:
            return
        if not self.is_hand_for_hand:
            idle, self.hall.idle = self.hall.idle, {}
            self._run.errands.for_each(idle, partial(self._schedule, pause))
        elif not self._in_hand and not self._next_round.is_running:
            self._next_round.start(pause, self._deal_round)

    def _schedule(self, pause: float, table: HallTable) -> None:
        if table.can_deal:
            # A new table has no last hand to look at, and its players have waited already.
            table.next_hand.start(pause if table.positions else 0, self._queue_to_deal, table)
        else:
            self._leave_idle(table)

    def _leave_idle(self, table: HallTable) -> None:
        if table.entrants:  # Or else it has closed meanwhile.
            self.hall.idle[table] = None

    def _queue_to_deal(self, table: HallTable) -> None:
        """At the start, and after a break, every table is due at once."""
        self._run.errands.for_each([table], self._deal_alone, len(table.entrants))

    def _deal_alone(self, table: HallTable) -> None:
        if table.can_deal and self._may_deal and not self.is_hand_for_hand:
            self._in_hand[table.table] = table
            self._deal(table)
        else:
            self._leave_idle(table)

    def _deal_round(self) -> None:
        if self.is_hand_for_hand and self._may_deal and not self.exits.are_being_saved:
            tables = [table for table in self.hall.tables.values() if table.can_deal]
            # All are noted first, since a hand can end within the call that deals it.
            self._in_hand |= {table.table: table for table in tables}
            self._run.errands.for_each(tables, self._deal, self._settings.seats)

    def _deal(self, table: HallTable) -> None:
        self._levels_dealt_at[table.id], self.has_dealt = self.levels.number, True
        self.hall.deal(table)

    def _seat_the_overdue(self) -> None:
        self.hall.needs_a_pass = True
        self.review()

    def _gone_too_long(self, entrant: Entrant) -> None:
        self._run.announcer.notify(
            entrant, "withdrawn", "You were away too long, and are withdrawn."
        )
        self.withdraw(entrant)

    def _level_up(self) -> None:
        for table in self.hall.tables.values():
            if table.table.dealer is None:
                table.table.stakes = self.levels.stakes
        self._save()
        self.breaks.announce_level()

    def _make_table(self, number: int) -> Table:
        game, run = self._settings.id, self._run.number
        address = Address(game=game, run=run, table=f"{game}:{run}/{number}")
        return Table(address, self._settings, self.levels.stakes, self, self._surroundings)
