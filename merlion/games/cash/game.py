"""A cash game as the lobby sees it: the commands that it takes."""

from merlion.games.cash.customer import Customer
from merlion.games.cash.floor import Floor
from merlion.games.cash.settings import CashSettings
from merlion.games.holds import GRACE_TEXT, Hold
from merlion.games.ports import Player, Surroundings
from merlion.games.ring import RUN, RingGame, require_the_run
from merlion.games.seat import Seat
from merlion.games.snapshot import seat_row
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Joined, Left, Reply, StandingsPage, TableReply, ToppedUp
from merlion.protocol.rows import CashRow, GameRow, GameState, StandingRow


class CashGame(RingGame):
    def __init__(
        self, settings: CashSettings, surroundings: Surroundings, *, is_home: bool = False
    ) -> None:
        self._settings = settings
        self._floor = Floor(settings, surroundings, is_home=is_home)
        super().__init__(self._floor)
        self._table = self._floor.table
        self._seating = self._floor.seating

    def summaries(self) -> list[GameRow]:
        settings = self._settings
        row = CashRow(
            id=self.id,
            run=RUN,
            kind="cash",
            state=self._floor.state,
            players=len(self._table.seats),
            variant=settings.variant,
            seats=settings.seats,
            blinds=settings.blinds,
            ante=settings.ante,
            buy_in=settings.buy_in,
            waiting=len(self._seating.waiting),
            registered_only=settings.registered_only,
        )
        return [row]

    async def standings(self, viewer: int | None, query: c.Standings) -> Reply:
        require_the_run(self.id, query.run)
        seats = sorted(self._table.seats.values(), key=lambda seat: -seat.stack)
        rows = tuple(
            StandingRow(
                place=1 + sum(other.stack > seat.stack for other in seats),
                name=seat.occupant.name,
                npc=seat.occupant.is_marked_npc,
                stack=seat.stack,
            )
            for seat in seats
            if query.wanted in seat.occupant.name.casefold()
        )
        return StandingsPage(
            game=self.id,
            run=RUN,
            state=self._floor.state,
            total=len(seats),
            found=len(rows),
            standings=rows[query.rows],
        )

    async def handle(self, player: Player, command: c.GameCommand | c.TableCommand) -> Reply:
        if isinstance(command, c.GameCommand):
            require_the_run(self.id, command.run)
        match command:
            case c.Join():
                return await self._join(player, command.chips)
            case c.Leave():
                return self._leave(player)
            case c.TopUp():
                return await self._top_up(player, command.chips)
            case c.Watch():
                self._watch(player.id, command)
            case c.Unwatch():
                self._floor.watchers.unwatch(player.id)
            case c.Look():
                self._brief(player.id)
            case c.Say():
                self._table.say(player.name, command.text)
            case c.SitOut() | c.Back():
                self._set_sitting_out(player, isinstance(command, c.SitOut))
            case c.BettingCommand():
                self._table.answer(self._seated(player)[1], command)
        return TableReply(**self._table.address)

    async def is_playing(self, player: int) -> bool:
        return self._seat_of(player) is not None

    def connected(self, player: int) -> None:
        if customer := self._seating.customers.get(player):
            self._floor.take_control(customer)
            customer.is_connected = True
        self._brief(player)
        if customer:
            self._floor.review(customer)
            self._seating.fill_seats()
            self._floor.holds.accounted_for(player)
            if Hold.RECOVERY in self._floor.holds:
                self._seating.notify(customer, "paused", GRACE_TEXT)

    def disconnected(self, player: int) -> None:
        self._floor.watchers.remove(player)
        if customer := self._seating.customers.get(player):
            customer.is_connected = False
            self._floor.review(customer)

    def quitting(self, player: int) -> None:
        if customer := self._seating.customers.get(player):
            self._floor.release(customer)

    async def _join(self, player: Player, chips: int | None) -> Joined:
        self._settings.require_admissible(player)
        self._floor.require_open()
        customer = self._seating.customers.get(player.id)
        if customer is None:
            customer = await self._seating.admit(player, chips)
        else:
            self._stay(customer, chips)
        if customer.seat and self._floor.state != GameState.RUNNING:
            self._seating.notify(customer, "paused", "No hand is dealt until play is started.")
        if customer.seat:
            return Joined(game=self.id, run=RUN, seat=customer.seat.number)
        return Joined(game=self.id, run=RUN, waiting=self._seating.waiting.index(customer) + 1)

    def _stay(self, customer: Customer, chips: int | None) -> None:
        """Joining again takes back a `leave` that is waiting for its hand to end."""
        seat = customer.seat
        if seat is None or not seat.is_leaving:
            place = "seated at" if seat else "waiting for"
            raise Refusal(Code.NOT_ALLOWED, f"You are already {place} {self.id}.")
        if chips is not None:
            message = f"Your stack stays until this hand ends. 'join {self.id}' keeps your seat."
            raise Refusal(Code.NOT_ALLOWED, message)
        seat.is_leaving = customer.is_sitting_out = False
        self._floor.take_control(customer)
        self._table.announce(seat)
        self._table.brief(seat)
        self._floor.review(customer)

    def _leave(self, player: Player) -> Left:
        customer = self._seating.customers.get(player.id)
        if customer is None:
            raise Refusal(Code.NOT_ALLOWED, f"You have not joined {self.id}.")
        self._floor.release(customer)
        return Left(game=self.id, run=RUN, after_hand=self._seating.is_present(customer))

    async def _top_up(self, player: Player, wanted: int | None) -> ToppedUp:
        customer, seat = self._seated(player)
        cashier = self._floor.cashier
        behind = seat_row(self._table, seat).stack
        terms = cashier.top_up_terms(behind + seat.pending_chips, wanted)
        chips = await cashier.take(player.id, terms)
        if not self._seating.is_present(customer):
            cashier.give_back(player.id, chips)
            raise Refusal(Code.NOT_ALLOWED, f"You have left {self.id}.")
        seat.pending_chips += chips
        after_hand = self._table.is_dealt_in(seat)
        if not after_hand:
            self._floor.add_chips(customer, seat)
        return ToppedUp(**self._table.address, chips=chips, after_hand=after_hand)

    def _set_sitting_out(self, player: Player, is_sitting_out: bool) -> None:
        customer, seat = self._seated(player)
        if seat.is_leaving:
            raise Refusal(Code.NOT_ALLOWED, f"You are leaving. 'join {self.id}' keeps your seat.")
        if not is_sitting_out:
            if not seat.stack:
                raise Refusal(Code.NOT_ENOUGH_CHIPS, "You have no chips here. 'topup' adds some.")
            self._floor.take_control(customer)
        customer.is_sitting_out = is_sitting_out
        self._floor.review(customer)

    def _watch(self, player: int, command: c.Watch) -> None:
        self._floor.watchers.check(command)
        if self._seat_of(player) is None:
            self._floor.watchers.add(player)
            self._floor.wake()
        self._brief(player)

    def _brief(self, player: int) -> None:
        if seat := self._seat_of(player):
            self._table.brief(seat)
        elif player in self._floor.watchers:
            self._table.brief_watcher(player)

    def _seat_of(self, player: int) -> Seat | None:
        customer = self._seating.customers.get(player)
        return customer.seat if customer else None

    def _seated(self, player: Player) -> tuple[Customer, Seat]:
        seat = self._seat_of(player.id)
        if seat is None:
            raise Refusal(Code.NOT_ALLOWED, f"You have no seat at {self.id}.")
        return self._seating.customers[player.id], seat
