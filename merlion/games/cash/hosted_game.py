"""A host changes their cash game's settings, approves its buy-ins, and corrects its stacks here."""

from collections import defaultdict

from attrs import asdict
from msgspec.structs import replace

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
from merlion.protocol.plain_text import quoted
from merlion.protocol.replies import Joined, Reply
from merlion.protocol.rows import RequestRow
from merlion.protocol.text import phrases
from merlion.table.context import Player
from merlion.table.messages import SetRules, SetStakes

_KEYS_THAT_SUIT_NPCS = ("variant", "seats", "buy_in", "npcs", "npc_mix", "hide_npcs")
_NOT_STORED = "The room cannot write its records. Try again shortly."


class HostedCashGame(CashGame):
    """This is a home game at a cash table."""

    is_home = True

    def __init__(self, settings: HomeCashSettings, context: GameContext) -> None:
        self._latest = settings  # The table takes them up between hands.
        self._hands_at_these_stakes = 0
        # Each has its chips and its host. One that adds chips is already in the ledger.
        self._corrections: dict[CashPlayer, list[tuple[int, str]]] = defaultdict(list)
        super().__init__(settings, context)

    # Changing the settings.

    @handles(c.Edit)
    def _check_edit(self, host: Player, command: c.Edit) -> Reply:
        """Refuse a change that does not suit the table as it is. `reconfigure` makes one."""
        seated = len(self.table.players) - len(self._npcs())
        if command.settings.get("seats", seated) < seated:
            message = f"'seats' must be at least {seated}, for the people who are seated."
            raise Refusal(Code.NOT_ALLOWED, message, "seats")
        hands_left = len(self.table.players) - self._hands_at_these_stakes
        is_mid_orbit = self._hands_at_these_stakes and hands_left > 0
        # Otherwise a host could play high on the button, and low in the blinds.
        if "blinds" in command.settings and self._settings.stakes_house_chips and is_mid_orbit:
            rule = "While NPCs play for bankroll chips, 'blinds' last an orbit at least"
            raise Refusal(Code.NOT_ALLOWED, f"{rule}. Hands to go: {hands_left}.", "blinds")
        return Reply()

    def reconfigure(self, settings: HomeCashSettings) -> None:
        had_host, self._latest = self._latest.host, settings
        if self._is_stopped:
            return
        for person in self.people.values():
            if person.request and settings.host != had_host:
                self._ask_host(person, person.request)
        self._take_up_settings()

    def _take_up_settings(self) -> None:
        old, new = self._settings, self._latest
        if new is old or self.table.seats_in_hand or self._reserved_seats:
            return
        self._settings = self._game_settings = new
        self._cashier.set_limits(*new.buy_in)
        self._absences.set_away_seconds(new.away_seconds)
        least, most = new.buy_in
        for person in self.waiting:
            person.buy_in = BuyInRange(least, min(max(least, person.buy_in.most), most))
        if any(getattr(old, key) != getattr(new, key) for key in _KEYS_THAT_SUIT_NPCS):
            for npc in self._npcs():
                self._unseat(npc)
        if new.seats < old.seats:
            self._close_seats_above(new.seats)
        if (new.stakes, new.table_rules) != (old.stakes, old.table_rules):
            self._send_rules()
        self._hands_at_these_stakes *= new.blinds == old.blinds
        self._fill_seats()
        self._wake()

    def _close_seats_above(self, last: int) -> None:
        self._button = ButtonRotation(self._rng)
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
        self._send_rules()
        self._dismiss(*(p for p in self.people.values() if p.seat and not p.table))

    def _send_rules(self) -> None:
        new = self._settings
        variants = (new.variant,) if isinstance(new.variant, str) else new.variant
        self.table.send(SetStakes(**asdict(new.stakes)))
        self.table.set_rules(
            SetRules(variants, new.bet_cap, new.seats, new.action_seconds, new.house_options)
        )
        for player in [*self.people, *self._spectators]:
            self._show_table(player)

    def _deal(self) -> None:
        self._take_up_settings()
        self._next_hand.cancel()
        super()._deal()

    def _after_hand(self, record: HandRecord | None) -> None:
        self._hands_at_these_stakes += record is not None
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
        answers = f"'approve {person.name}' or 'deny {person.name}'"
        text = f"{person.name} asks for {what} {request.chips:,} chips: {answers}."
        self._events.tell(
            self._latest.host, Notice(game=self.id, run=RUN, topic="request", text=text)
        )

    def _waiting_reply(self, person: CashPlayer) -> Joined:
        return replace(super()._waiting_reply(person), needs_approval=bool(person.request))

    @handles(c.Approve, c.Deny)
    async def _answer(self, host: Player, command: c.Approve | c.Deny) -> Reply:
        person = self._person_named(command.player)
        request, person.request = person.request, None
        if request is None:
            raise Refusal(Code.NOT_FOUND, f"{person.name} has asked for nothing.")
        what = "seat" if request.kind == "seat" else "top-up"
        if isinstance(command, c.Deny):
            self._notify(person, "denied", f"{host.name} has turned down your {what}.")
            if request.kind == "seat":
                self._dismiss(person)
            return Reply()
        if request.kind == "topup":
            await self._grant_top_up(person, request.chips)
        self._notify(person, "approved", f"{host.name} has approved your {what}.")
        self._fill_seats()
        return Reply()

    async def _grant_top_up(self, person: CashPlayer, most: int) -> None:
        try:
            allowed = await self._top_up_range(person, None)
            most = max(allowed.least, min(most, allowed.most))
            await self._add_chips(person, BuyInRange(allowed.least, most))
        except Refusal as refusal:
            self._notify(person, "buy_in_failed", f"Your top-up failed. {refusal.message}")
            message = f"{person.name} can no longer top up, and has been told why."
            raise Refusal(refusal.code, message) from refusal

    def _person_named(self, name: str) -> CashPlayer:
        for person in self.people.values():
            if person.name.casefold() == name.strip().casefold():
                return person
        raise Refusal(Code.NOT_FOUND, f"No person called {quoted(name)} is at {self.id}.")

    # Correcting stacks.

    @handles(c.Correct)
    async def _correct(self, host: Player, command: c.Correct) -> Reply:
        if not self._settings.own_chips:
            message = f"{self.id} plays for bankroll chips. Only a table's own can be corrected."
            raise Refusal(Code.NOT_ALLOWED, message)
        person, chips = self._person_named(command.player), command.chips
        if person.table is None:
            raise Refusal(Code.NOT_ALLOWED, f"{person.name} has no seat yet.")
        if not chips or not -person.stack <= chips <= max(0, MAX_OWN_CHIPS - person.stack):
            span = f"{-person.stack:+,} to {max(0, MAX_OWN_CHIPS - person.stack):+,}"
            message = (
                f"{person.name} has {person.stack:,}, so a correction is from {span}, but not 0."
            )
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
