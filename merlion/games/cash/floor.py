"""Keeping a cash table going: when it deals, who is away, and what happens between hands."""

from random import Random

from twisted.internet.defer import Deferred

from merlion.games.cash.cashier import Cashier
from merlion.games.cash.customer import Customer
from merlion.games.cash.keeper import Keeper
from merlion.games.cash.rotation import Rotation
from merlion.games.cash.seating import Seating
from merlion.games.cash.settings import CashSettings
from merlion.games.pauses import SECONDS_BEFORE_FIRST_HAND, pause_after
from merlion.games.ports import Surroundings
from merlion.games.ring import RUN, Ring
from merlion.games.seat import TIME_OUTS_TO_GO_AWAY, Autopilot, Seat
from merlion.games.table import Table
from merlion.history.record import HandRecord
from merlion.protocol.rows import Address, GameState
from merlion.timer import Timer

HANDS_PER_TIME_BANK = 50


class Floor(Ring):
    """A home game waits for its host to start it, and is kept across a restart."""

    def __init__(
        self, settings: CashSettings, surroundings: Surroundings, *, is_home: bool
    ) -> None:
        rng = Random(surroundings.entropy(16))
        address = Address(game=settings.id, run=RUN, table=settings.id)
        super().__init__(Table(address, settings, settings.stakes, self, surroundings))
        self.cashier = Cashier(settings, surroundings)
        self._settings = settings
        self._bank = surroundings.bank
        self._rotation = Rotation(rng)
        self._next_hand = Timer(surroundings.clock)
        self._is_stopped = False
        self.seating = Seating(
            self.table, settings, self.cashier, self._rotation, rng, self._seated
        )
        self.has_started = not is_home
        self._keeper = Keeper(self, self._bank) if is_home or surroundings.may_be_moved else None
        if self._keeper:
            self._keeper.restore(self.seating, self._rotation)
        if is_home:
            self.holds.await_return(self.seating.customers, settings.grace_seconds)
        self.seating.fill_seats()

    def start(self) -> None:
        super().start()
        self._save_state()

    def pause(self) -> None:
        super().pause()
        self._save_state()

    def review(self, customer: Customer, *, has_new_stack: bool = False) -> None:
        """Bring the seat and the absence timer into line, after any change to a customer."""
        if not customer.is_away:
            customer.absence.cancel()
        elif not customer.absence.is_running and not self._is_stopped:
            customer.absence.start(self._settings.away_seconds, self._absent_too_long, customer)
        seat = customer.seat
        if seat and self._keeper:
            self._keeper.note_sitting_out(seat, customer.is_sitting_out)
        if seat and (has_new_stack or seat.is_away != customer.is_away):
            seat.is_away = customer.is_away
            self.table.announce(seat)
            self._warn_of_wait(customer, seat)
        self.wake()

    def wake(self) -> None:
        if not self.table.dealer and not self._next_hand.is_running:
            self._deal_after(SECONDS_BEFORE_FIRST_HAND * self._settings.pace)

    def take_control(self, customer: Customer) -> None:
        """The player is here, and acts for themselves again."""
        if (seat := customer.seat) and not seat.is_leaving:
            seat.time_outs_in_a_row = 0
            self.table.set_autopilot(seat, None)

    def release(self, customer: Customer) -> None:
        """Let a customer go: now, or when their hand ends."""
        seat = customer.seat
        self.holds.accounted_for(customer.player.id)
        if seat is None or not self.table.is_dealt_in(seat):
            self.seating.dismiss(customer)
            self.wake()
        elif not seat.is_leaving:
            seat.is_leaving = True
            self.table.announce(seat)
            self.table.set_autopilot(seat, Autopilot.FOLD)

    def add_chips(self, customer: Customer, seat: Seat) -> None:
        """Put a top-up in play. What no longer suits the stack, since the hand, goes back."""
        least, most = self._settings.buy_in
        chips = max(0, min(seat.pending_chips, most - seat.stack))
        if not seat.stack and chips < least:
            chips = 0
        returned, seat.pending_chips = seat.pending_chips - chips, 0
        if returned:
            self.cashier.give_back(customer.player.id, returned)
            why = f"a stack starts at {least:,} to {most:,}"
            text = f"{returned:,} of your top-up goes back to your bankroll, since {why}."
            self.seating.notify(customer, "topup_returned", text)
        seat.stack += chips
        self.review(customer, has_new_stack=chips > 0)

    def stop(self) -> None:
        self._is_stopped = True
        self._next_hand.cancel()
        super().stop()
        for customer in self.seating.customers.values():
            customer.absence.cancel()

    def save_hand(self, record: HandRecord) -> Deferred[None]:
        return self._bank.save_cash_hand(
            record, self._keeper.after(record) if self._keeper else None
        )

    def folded(self, table: Table, seat: Seat) -> None:
        """They stay until the hand ends."""

    def timed_out(self, table: Table, seat: Seat) -> None:
        customer = self.seating.customers.get(seat.occupant.player or 0)
        if customer is None:
            return
        if not customer.is_connected:
            table.set_autopilot(seat, Autopilot.CHECK_OR_FOLD)
        elif seat.time_outs_in_a_row < TIME_OUTS_TO_GO_AWAY:
            self.seating.notify(customer, "time_out", "Your time ran out.")
        else:
            customer.is_sitting_out = True
            table.set_autopilot(seat, Autopilot.CHECK_OR_FOLD)
            self.seating.notify(
                customer, "time_out", "Your time ran out again. You sit out until 'back'."
            )
            self.review(customer)

    def hand_ended(self, table: Table, record: HandRecord | None) -> None:
        if self._finish_closing():
            return
        self._deal_after(pause_after(record, self._settings.pace))
        seated = self._seated_customers()
        for customer, seat in seated:
            if not seat.is_leaving:
                was_away = seat.is_away
                self.add_chips(customer, seat)
                if not seat.stack and not was_away:
                    self.seating.notify(
                        customer, "out_of_chips", "You are out of chips: 'topup' or 'leave'."
                    )
        self.seating.retire_npcs()
        self.seating.dismiss(*(customer for customer, seat in seated if seat.is_leaving))

    def _send_players_home(self) -> list[int]:
        players = list(self.seating.customers)
        self.seating.dismiss(*self.seating.customers.values())
        return players

    def _save_state(self) -> None:
        if self._keeper:
            self._bank.save_progress(self._keeper.state())

    def _seated_customers(self) -> list[tuple[Customer, Seat]]:
        return [(c, c.seat) for c in self.seating.customers.values() if c.seat]

    def _seated(self, customer: Customer) -> None:
        self.watchers.remove(customer.player.id)
        if customer.seat:
            self._warn_of_wait(customer, customer.seat)
        self.review(customer)

    def _warn_of_wait(self, customer: Customer, seat: Seat) -> None:
        if not seat.is_away and self._rotation.is_awaiting_big_blind(seat.number):
            self.seating.notify(
                customer,
                "awaiting_big_blind",
                "You will be dealt in when the big blind reaches you.",
            )

    def _absent_too_long(self, customer: Customer) -> None:
        self.seating.notify(
            customer, "withdrawn", "You were away too long, and have lost your place."
        )
        self.release(customer)

    def _deal_after(self, seconds: float) -> None:
        if not self._is_stopped:
            self._next_hand.start(seconds, self._deal)

    def _deal(self) -> None:
        seated = self._seated_customers()
        willing = {number for number, seat in self.table.seats.items() if not seat.is_away}
        has_audience = self.watchers or any(customer.is_connected for customer, _ in seated)
        if len(willing) < 2 or not has_audience or self.state != GameState.RUNNING:
            return
        positions, dealt = self._rotation.advance(willing, self.table.seats.keys() - willing)
        for customer, seat in seated:
            if seat.number in dealt:
                if customer.hands_dealt % HANDS_PER_TIME_BANK == 0:
                    seat.bank_seconds = self._settings.time_bank_seconds
                customer.hands_dealt += 1
        self.table.deal(positions, dealt)
