"""Who sits at a cash table: its customers, its waiting list and its NPCs."""

from collections.abc import Callable
from random import Random

from twisted.internet.defer import Deferred

from merlion.games.cash.cashier import Cashier, Terms
from merlion.games.cash.customer import Customer
from merlion.games.cash.rotation import Rotation
from merlion.games.cash.settings import CashSettings
from merlion.games.occupants import Npc, Person
from merlion.games.ports import Player
from merlion.games.ring import RUN
from merlion.games.seat import Seat
from merlion.games.table import Table
from merlion.history.saved import SavedPlayer
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import Notice
from merlion.timer import Timer

# An NPC that has won this many buy-ins makes way for a fresh one.
_NPC_RETIRES_AT = 5


class Seating:
    """`on_seated` is called when a customer has sat down."""

    def __init__(
        self,
        table: Table,
        settings: CashSettings,
        cashier: Cashier,
        rotation: Rotation,
        rng: Random,
        on_seated: Callable[[Customer], None],
    ) -> None:
        self.customers: dict[int, Customer] = {}
        self.waiting: list[Customer] = []
        self._table = table
        self._settings = settings
        self._cashier = cashier
        self._rotation = rotation
        self._rng = rng
        self._on_seated = on_seated
        self._post = table.surroundings.post
        self._reserved: set[int] = set()  # held while a buy-in is committed

    async def admit(self, player: Player, chips: int | None) -> Customer:
        """Seat a player, or put them on the waiting list, which costs nothing."""
        terms = self._cashier.buy_in_terms(player.id, chips)
        customer = Customer(player, terms, Timer(self._table.surroundings.play_clock))
        self.customers[player.id] = customer
        self._post.enrol(player.id, self._settings.id, RUN, playing=True)
        try:
            # Checked first, so that no NPC stands up for someone who cannot pay.
            await self._cashier.check(player.id, terms)
            self._require_present(customer)
            if number := self._reserve_seat():
                await self._buy_in(customer, number)
            else:
                self.waiting.append(customer)
        except Refusal:
            self.dismiss(customer)
            raise
        return customer

    def restore_customer(
        self, player: Player, number: int | None, chips: int, *, is_sitting_out: bool
    ) -> None:
        """After a restart. Someone who was just leaving may find that their seat has gone."""
        free = self._free_seats()
        if not free:
            self._cashier.give_back(player.id, chips)
            return
        clock = self._table.surroundings.play_clock
        customer = Customer(player, Terms(chips, chips), Timer(clock), is_connected=False)
        customer.is_sitting_out = is_sitting_out
        self.customers[player.id] = customer
        self._post.enrol(player.id, self._settings.id, RUN, playing=True)
        self._seat(customer, number if number in free else free[0], chips, owes_big_blind=False)

    def restore_npc(self, row: SavedPlayer) -> None:
        if row.seat in self._free_seats() and row.stack:
            self._table.sit(row.seat, Npc(self._settings, self._rng, saved=row), row.stack)
            self._rotation.arrive(row.seat, row.name, owes_big_blind=False)

    def dismiss(self, *customers: Customer) -> None:
        """Let customers go with their chips, and fill their seats. None may be in a hand."""
        for customer in filter(self.is_present, customers):
            player = customer.player.id
            del self.customers[player]
            customer.absence.cancel()
            if customer in self.waiting:
                self.waiting.remove(customer)
            if seat := customer.seat:
                owes = self._stand(seat)
                self._cashier.note_departure(player, seat.stack, owes_big_blind=owes)
                self._cashier.give_back(player, seat.stack + seat.pending_chips)
            self._post.release(player, self._settings.id, RUN, playing=True)
        self.fill_seats()

    def is_present(self, customer: Customer) -> bool:
        """False once they have left, as they may have while the ledger was being written."""
        return self.customers.get(customer.player.id) is customer

    def fill_seats(self) -> None:
        """People on the waiting list first, then NPCs."""
        while customer := next((c for c in self.waiting if c.is_connected), None):
            number = self._reserve_seat()
            if number is None:
                return
            self.waiting.remove(customer)
            Deferred.fromCoroutine(self._seat_from_list(customer, number))
        while len(self._npc_seats()) < self._settings.npcs and (free := self._free_seats()):
            names = [seat.occupant.name for seat in self._table.seats.values()]
            npc = Npc(self._settings, self._rng, names)
            seat = self._table.sit(self._rng.choice(free), npc, self._settings.buy_in[1])
            self._rotation.arrive(seat.number, npc.name, owes_big_blind=False)

    def retire_npcs(self) -> None:
        """Between hands, those that are nearly broke or very rich go home."""
        least, most = self._settings.buy_in
        for seat in self._npc_seats():
            if not least / 2 <= seat.stack < _NPC_RETIRES_AT * most:
                self._stand(seat)

    def notify(self, customer: Customer, topic: str, text: str) -> None:
        self._post.tell(customer.player.id, Notice(**self._table.address, topic=topic, text=text))

    def _reserve_seat(self) -> int | None:
        if not self._free_seats():
            idle = [seat for seat in self._npc_seats() if not self._table.is_dealt_in(seat)]
            if not idle:
                return None
            self._stand(min(idle, key=self._misses_a_hand))
        number = min(self._free_seats(), key=self._rotation.is_behind_the_button)
        self._reserved.add(number)
        return number

    async def _seat_from_list(self, customer: Customer, number: int) -> None:
        try:
            await self._buy_in(customer, number)
        except Refusal as refusal:
            text = f"Your seat came up, but the buy-in failed. {refusal.message}"
            self.notify(customer, "buy_in_failed", text)
            self.dismiss(customer)

    async def _buy_in(self, customer: Customer, number: int) -> None:
        player = customer.player
        try:
            chips = await self._cashier.take(player.id, customer.terms)
        finally:
            self._reserved.remove(number)
        if not self.is_present(customer):
            self._cashier.give_back(player.id, chips)
        self._require_present(customer)
        departure = self._cashier.recent_departure(player.id)
        owes_big_blind = departure is not None and departure.owes_big_blind
        self._seat(customer, number, chips, owes_big_blind=owes_big_blind)

    def _seat(self, customer: Customer, number: int, chips: int, *, owes_big_blind: bool) -> None:
        self._rotation.arrive(number, customer.player.name, owes_big_blind=owes_big_blind)
        customer.seat = self._table.sit(number, Person(customer.player, self._post), chips)
        self._on_seated(customer)

    def _require_present(self, customer: Customer) -> None:
        if not self.is_present(customer):
            raise Refusal(Code.NOT_ALLOWED, f"You have left {self._settings.id}.")

    def _stand(self, seat: Seat) -> bool:
        self._table.stand(seat)
        return self._rotation.depart(seat.number)

    def _misses_a_hand(self, seat: Seat) -> bool:
        return self._rotation.is_behind_the_button(seat.number)

    def _free_seats(self) -> list[int]:
        return [number for number in self._table.empty_seats if number not in self._reserved]

    def _npc_seats(self) -> list[Seat]:
        return [seat for seat in self._table.seats.values() if isinstance(seat.occupant, Npc)]
