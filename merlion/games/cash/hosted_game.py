"""A host changes their cash game's settings, approves its buy-ins, and corrects its stacks here."""

from collections import defaultdict
from contextlib import suppress

from attrs import asdict
from msgspec.structs import replace
from twisted.internet.defer import Deferred

from merlion.games.cash.button import ButtonRotation
from merlion.games.cash.cashier import BuyInRange
from merlion.games.cash.game import CashGame, CashPlayer
from merlion.games.cash.settings import MAX_OWN_CHIPS, HomeCashSettings
from merlion.games.context import GameContext
from merlion.games.holds import Hold
from merlion.games.single_table import RUN
from merlion.history.record import HandRecord
from merlion.protocol import commands as c
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import Notice
from merlion.protocol.replies import Joined, Reply, ToppedUp
from merlion.protocol.rows import RequestRow
from merlion.protocol.text import phrases
from merlion.table.context import Player
from merlion.table.messages import SetRules, SetStakes

_KEYS_THAT_SUIT_NPCS = ("variant", "seats", "buy_in", "npcs", "npc_mix", "hide_npcs")
_NOUNS = {"seat": "seat", "topup": "top-up"}
_NOT_STORED = "The room cannot write its records. Try again shortly."


class HostedCashGame(CashGame):
    """This is a home game at a cash table."""

    is_home = True

    def __init__(self, settings: HomeCashSettings, context: GameContext) -> None:
        self._latest = settings  # The table takes them up between hands.
        # These are the latest blinds played against the house, and the hands since they were new.
        self._house_blinds, self._house_hands = settings.blinds, 0
        # Each has its chips and its host. One that adds chips is already in the ledger.
        self._corrections: dict[CashPlayer, list[tuple[int, str]]] = defaultdict(list)
        super().__init__(settings, context)
        self.has_started |= settings.auto_start

    # Changing the settings.

    @handles(c.Edit)
    def _check_edit(self, host: Player, command: c.Edit) -> Reply:
        """Refuse a change that does not suit the table as it is. `reconfigure` makes one."""
        seated = self._seats_of_people
        if command.settings.get("seats", seated) < seated:
            message = f"'seats' must be at least {seated}, for the people who are seated."
            raise Refusal(Code.NOT_ALLOWED, message, "seats")
        blinds = tuple(command.settings.get("blinds", self._latest.blinds))
        npcs = command.settings.get("npcs", self._latest.npcs)
        hands_left = min(self._latest.seats, seated + npcs) - self._house_hands
        is_new = npcs and blinds != self._house_blinds and {"blinds", "npcs"} & {*command.settings}
        # Otherwise a host could play high on the button, and low in the blinds.
        if is_new and self._house_hands and hands_left > 0:
            rule = "While NPCs play for bankroll chips, 'blinds' last an orbit at least"
            raise Refusal(Code.NOT_ALLOWED, f"{rule}. Hands to go: {hands_left}.", "blinds")
        return Reply()

    @property
    def _seats_of_people(self) -> int:
        return len(self.table.players) - len(self._npcs()) + len(self._reserved_seats)

    def reconfigure(self, settings: HomeCashSettings) -> None:
        had_host, self._latest = self._latest.host, settings
        if self._is_stopped:
            return
        self._take_up_settings()
        if settings.auto_start and not self.has_started:
            self._start()
        for person in list(self.people.values()):
            if person.request and not self._needs_approval(person.id):
                Deferred.fromCoroutine(self._grant_unasked(person, person.request))
            elif person.request and settings.host != had_host:
                self._ask_host(person, person.request)

    def _take_up_settings(self) -> None:
        old, new = self._settings, self._latest
        if new is old or self.table.seats_in_hand or self._reserved_seats:
            return
        self._settings = self._game_settings = new
        self._cashier.set_limits(*new.buy_in)
        self._absences.set_away_seconds(new.away_seconds)
        if new.time_bank_seconds != old.time_bank_seconds:
            for person in self.people.values():
                person.hands_dealt = 0  # Their bank is filled at their next deal.
        if new.bomb_pot_every != old.bomb_pot_every:
            self._hands_since_bomb_pot = 0
        priced_out = self._reprice_waiting_list() if new.buy_in != old.buy_in else []
        if any(getattr(old, key) != getattr(new, key) for key in _KEYS_THAT_SUIT_NPCS):
            for npc in self._npcs():
                self._unseat(npc)
        unseated = self._close_seats_above(new.seats) if new.seats < old.seats else []
        if (new.stakes, new.table_rules) != (old.stakes, old.table_rules):
            self._send_rules()
        self._dismiss(*priced_out, *unseated)
        self._wake()

    def _reprice_waiting_list(self) -> list[CashPlayer]:
        """Apply a new buy-in range. Return those of whom it would take more than they offered."""
        priced_out = []
        for person in self.waiting:
            allowed = self._cashier.buy_in_range(person.id, None)
            person.buy_in = BuyInRange(allowed.least, min(person.buy_in.most, allowed.most))
            if person.buy_in.most < allowed.least:
                text = f"The buy-in now starts at {allowed.least:,}, so you have lost your place."
                self._notify(person, "withdrawn", text, hint=f"'join {self.id}' asks again.")
                priced_out.append(person)
            elif person.request:
                person.request = replace(person.request, chips=person.buy_in.most)
        return priced_out

    def _close_seats_above(self, last: int) -> list[CashPlayer]:
        """Move people down to free seats, and return any for whom there is none."""
        self._button, unseated = ButtonRotation(self._rng), []
        for seat, person in sorted(self.table.players.items()):
            free = [number for number in self._free_seats() if number <= last]
            if seat <= last:
                self._button.arrive(seat, person.name, owes_big_blind=False)
            elif free:
                self.table.unseat(person)
                self._sit(person, free[0], person.stack)
            else:  # They sat down just as the host made the change.
                self._unseat(person)
                self._notify(person, "withdrawn", "The table no longer has your seat.")
                unseated.append(person)
        return unseated

    def _reserve_seat(self, wanted: int | None) -> int | None:
        """Give no seat that is about to go, or someone who was there first could lose theirs."""
        return super()._reserve_seat(wanted) if self._seats_of_people < self._latest.seats else None

    async def _buy_in(self, person: CashPlayer, seat: int) -> None:
        try:
            await super()._buy_in(person, seat)
        finally:
            if self._latest is not self._settings:  # It has waited for this buy-in.
                self._wake()

    def _send_rules(self) -> None:
        new = self._settings
        variants = (new.variant,) if isinstance(new.variant, str) else new.variant
        self.table.send(SetStakes(**asdict(new.stakes)))
        self.table.set_rules(
            SetRules(variants, new.bet_cap, new.seats, new.action_seconds, new.house_options)
        )
        for player in [*self.people, *self._spectators]:
            self._show_table(player)

    def _deal_if_running(self) -> None:
        self._take_up_settings()
        self._next_hand.cancel()
        super()._deal_if_running()
        if not self.table.seats_in_hand:
            return
        is_against_house, blinds = self._settings.stakes_house_chips, self._settings.blinds
        if is_against_house and blinds != self._house_blinds:
            self._house_blinds, self._house_hands = blinds, 0
        if is_against_house or self._house_hands:
            self._house_hands += 1

    def _after_hand(self, record: HandRecord | None) -> None:
        for person in list(self._corrections):
            self._apply_corrections(person)
        super()._after_hand(record)
        self._take_up_settings()

    # Approving seats and top-ups.

    def _needs_approval(self, player: int) -> bool:
        return self._latest.approve and player != self._latest.host

    def _ask_host(self, person: CashPlayer, request: RequestRow) -> None:
        super()._ask_host(person, request)
        what = "a seat, with" if request.kind == "seat" else "a top-up of"
        text = f"{person.name} asks for {what} {request.chips:,} chips."
        hint = f"Type 'approve {person.name}' or 'deny {person.name}'."
        notice = Notice(game=self.id, run=RUN, topic="request", text=text, hint=hint)
        self._events.tell(self._latest.host, notice)

    def connected(self, player: int) -> None:
        super().connected(player)
        for person in self.people.values() if player == self._latest.host else ():
            if person.request:
                self._ask_host(person, person.request)

    def _waiting_reply(self, person: CashPlayer) -> Joined:
        return replace(super()._waiting_reply(person), needs_approval=bool(person.request))

    @handles(c.Approve, c.Deny)
    async def _answer(self, host: Player, command: c.Approve | c.Deny) -> Reply:
        person = self._person_named(command.player)
        if (request := person.request) is None:
            raise Refusal(Code.NOT_FOUND, f"{person.name} has asked for nothing.")
        if isinstance(command, c.Deny):
            person.request = None
            text = f"{host.name} has turned down your {_NOUNS[request.kind]}."
            self._notify(person, "denied", text)
            if request.kind == "seat":
                self._dismiss(person)
        elif Hold.STORAGE in self._holds:  # The request is kept.
            raise Refusal(Code.UNAVAILABLE, _NOT_STORED)
        else:
            await self._grant(person, request, f"{host.name} has approved")
        return Reply()

    async def _grant_unasked(self, person: CashPlayer, request: RequestRow) -> None:
        with suppress(Refusal):  # They have been told.
            await self._grant(person, request, "You no longer need approval for")

    async def _grant(self, person: CashPlayer, request: RequestRow, opening: str) -> None:
        person.request, text = None, f"{opening} your {_NOUNS[request.kind]}."
        if request.kind == "topup":
            added = await self._grant_top_up(person, request.chips)
            text += f" You add {added.chips:,} chips{' when this hand ends' * added.after_hand}."
        self._fill_seats()
        if person in self.waiting:
            text += " You are on the waiting list."
        self._notify(person, "approved", text)

    async def _grant_top_up(self, person: CashPlayer, most: int) -> ToppedUp:
        try:
            allowed = await self._top_up_range(person, None)
            if most < allowed.least:
                raise Refusal(Code.NOT_ALLOWED, f"It now takes at least {allowed.least:,}.")
            return await self._add_chips(person, BuyInRange(allowed.least, min(most, allowed.most)))
        except Refusal as refusal:
            text = f"Your top-up failed. {refusal.message}"
            self._notify(person, "buy_in_failed", text, refusal.hint)
            message = f"{person.name} can no longer top up, and has been told why."
            raise Refusal(refusal.code, message) from refusal

    def _person_named(self, name: str) -> CashPlayer:
        for person in self.people.values():
            if person.name == name:
                return person
        raise Refusal(Code.NOT_FOUND, f"{name} is not at the table.")

    # Correcting stacks.

    @handles(c.Correct)
    async def _correct(self, host: Player, command: c.Correct) -> Reply:
        if not self._settings.own_chips:
            message = f"{self.id} plays for bankroll chips. Only a table's own can be corrected."
            raise Refusal(Code.NOT_ALLOWED, message)
        person, chips = self._person_named(command.player), command.chips
        if person.table is None:
            raise Refusal(Code.NOT_ALLOWED, f"{person.name} has no seat yet.")
        stack = person.stack + sum(due for due, _ in self._corrections.get(person, ()))
        if not chips or not -stack <= chips <= max(0, MAX_OWN_CHIPS - stack):
            span = f"{-stack:+,} to {max(0, MAX_OWN_CHIPS - stack):+,}"
            message = f"{person.name} has {stack:,}, so a correction is from {span}, but not 0."
            raise Refusal(Code.NOT_ALLOWED, message, "chips")
        if Hold.STORAGE in self._holds:
            raise Refusal(Code.UNAVAILABLE, _NOT_STORED)
        store = self._context.store
        if chips > 0 and not await store.correct_stack(person.id, self.id, chips, host.name):
            raise Refusal(Code.UNAVAILABLE, _NOT_STORED)
        if not self._is_present(person):
            self._cashier.cash_out(person.id, chips)
            return Reply()
        self._corrections[person].append((chips, host.name))
        if not person.is_in_hand:
            self._apply_corrections(person)
        return Reply()

    def _apply_corrections(self, person: CashPlayer) -> None:
        def announce(_: object, chips: int, host: str) -> None:
            self._notify_table("corrected", phrases.correction(host, person.name, chips))

        for chips, host in self._corrections.pop(person, ()):
            chips = max(chips, -person.stack)  # They may have lost some in the meantime.
            person.stack += chips
            self._absences.review(person, stack=person.stack)
            if chips > 0:
                announce(None, chips, host)
            elif chips:
                self._cashier.take_back(person.id, -chips, host).addCallback(announce, chips, host)

    def _unseat(self, person: CashPlayer) -> None:
        self._apply_corrections(person)  # A game that is closing has no `_after_hand`.
        super()._unseat(person)
