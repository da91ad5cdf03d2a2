"""Running one hand at a table, in real time."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from twisted.logger import Logger
from twisted.python.failure import Failure

from merlion.games.narrator import Narrator
from merlion.games.recording import record_of
from merlion.games.seat import Autopilot, Seat
from merlion.games.turn import Turn
from merlion.history.record import HandRecord
from merlion.poker import FOLD, Acted, Action, Dealt, Hand, Mucked, Result, Shown
from merlion.timer import Deadline, Timer

if TYPE_CHECKING:
    from merlion.games.table import Table

# Seconds to let each kind of step sink in, when the next move is the dealer's.
_PAUSE_AFTER = {Acted: 0.7, Dealt: 1.5, Shown: 0.9, Mucked: 0.3}

_log = Logger()


class Dealer:
    """Every way in passes `guarded`, so that a fault voids this hand and nothing else."""

    def __init__(self, table: "Table", hand: Hand, seats: dict[int, Seat]) -> None:
        self.table = table
        self.hand = hand
        self.hand_id = str(table.surroundings.next_hand_id())
        self.seats = seats
        self.started_at = table.surroundings.clock.wall_time()
        self.turn: Turn | None = None
        self.deadline = Deadline(table.surroundings.play_clock)  # That of the latest turn.
        self._publish = table.narrate
        self._narrator = Narrator(table.address, self.hand_id, hand, seats)
        self._pause = Timer(table.surroundings.play_clock)
        self._is_saving = self._is_over = False

    def guarded(self, work: Callable[..., None], *args: object) -> None:
        try:
            work(*args)
        except Exception:
            _log.failure("Fault in hand {hand} at {table}", hand=self.hand_id, **self.table.address)
            self.void("The server ran into a fault.")

    def start(self) -> None:
        self._publish(self._narrator.started())
        for number, seat in self.seats.items():
            seat.occupant.tell(self._narrator.hole_cards(number))
        self._proceed(pause=_PAUSE_AFTER[Acted])

    def play(self, action: Action) -> None:
        acted = self.hand.act(action)
        self._close_turn()
        self._publish(self._narrator.acted(acted))
        if acted.move == FOLD.move:
            self.table.owner.folded(self.table, self.seats[acted.seat])
        self._proceed(pause=_PAUSE_AFTER[Acted])

    def time_out(self) -> None:
        if turn := self.turn:
            turn.seat.time_outs_in_a_row += 1
            self._close_turn()
            self.table.owner.timed_out(self.table, turn.seat)
            self.play(Autopilot.CHECK_OR_FOLD.action(turn.options))

    def stop(self) -> None:
        self._is_over = True
        self._pause.cancel()
        self.deadline.cancel()
        self._close_turn()

    def _proceed(self, pause: float) -> None:
        actor, options = self.hand.actor, self.hand.options
        if actor is None or options is None:
            if pace := self.table.settings.pace:
                self._pause.start(pause * pace, self.guarded, self._advance)
            else:
                self._advance()
        elif autopilot := self.seats[actor].autopilot:
            self.play(autopilot.action(options))
        else:
            self.turn = Turn(self, self.seats[actor], options)
            self.seats[actor].occupant.ask(self.turn)

    def _advance(self) -> None:
        step = self.hand.advance()
        if not isinstance(step, Result):
            self._publish(self._narrator.step(step))
            self._proceed(pause=_PAUSE_AFTER[type(step)])
            return
        record = record_of(self, step)
        if sum(step.stacks.values()) != sum(seat.stack for seat in self.seats.values()):
            raise RuntimeError("the result does not add up to the chips that were in play")
        saving = self.table.owner.save_hand(record)
        self._is_saving = True
        saving.addCallbacks(lambda _: self.guarded(self._finish, record), self._not_saved)

    def _finish(self, record: HandRecord) -> None:
        if self._is_over:
            return
        self.stop()
        # The result is committed: from here on, even a fault cannot take it back.
        for row in record.seats:
            self.seats[row.seat].stack = row.finishing_stack
        try:
            self._publish(self._narrator.finished(record))
        finally:
            self.table.end_hand(record)

    def _not_saved(self, failure: Failure) -> None:
        _log.error("Hand {hand} was not saved: {why}", hand=self.hand_id, why=failure.value)
        self._is_saving = False
        self.void("Its result could not be saved.")

    def void(self, reason: str) -> None:
        """End the hand with no result, unless its result is already on its way to the store."""
        if self._is_over or self._is_saving:
            return
        self.stop()
        try:
            self._publish(self._narrator.voided(reason))
        finally:
            self.table.end_hand(None)

    def _close_turn(self) -> None:
        if self.turn:
            self.turn.close()
            self.turn = None
