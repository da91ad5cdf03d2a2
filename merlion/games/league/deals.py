"""One hand of the league. Each has a table of its own, which ends with it."""

from random import Random
from typing import Protocol

from twisted.internet.defer import Deferred

from merlion.games.league.ladder import Member
from merlion.games.league.settings import STACK_BIG_BLINDS, LeagueSettings
from merlion.games.occupants import Npc
from merlion.games.ports import Surroundings
from merlion.games.seat import Autopilot, Seat
from merlion.games.table import Table
from merlion.history.record import HandRecord
from merlion.poker.positions import positions_for
from merlion.protocol.rows import Address


class DealListener(Protocol):
    def freed(self, member: Member) -> None:
        """They are out of the hand, and may be dealt another."""

    def timed_out(self, member: Member) -> None: ...

    def save_hand(self, deal: "Deal", record: HandRecord) -> Deferred[None]: ...

    def deal_ended(self, deal: "Deal", record: HandRecord | None) -> None: ...

    def publish(self, deal: "Deal") -> None:
        """It has ended, and its result no longer gives an early fold away."""


class Deal:
    def __init__(
        self,
        address: Address,
        members: list[Member],
        settings: LeagueSettings,
        surroundings: Surroundings,
        listener: DealListener,
        rng: Random,
    ) -> None:
        self.table = Table(address, settings, settings.stakes, self, surroundings)
        self.members = dict(enumerate(rng.sample(members, len(members)), start=1))
        self.seats: dict[Member, Seat] = {}
        self.record: HandRecord | None = None
        # This hand is news that its players have left their last ones, so it is kept from the
        # standings and the watchers until it has ended and each of those folds has been shown.
        self._secrets = 1 + sum(len(member.unshown_folds) for member in members)
        self._later_deals: dict[Member, list[Deal]] = {}
        self._listener = listener
        for number, member in self.members.items():
            stack = STACK_BIG_BLINDS * settings.blinds[1]
            seat = Seat(
                number, member.occupant, stack, member.bank_seconds, member.time_outs_in_a_row
            )
            self.table.place(seat)
            self.seats[member], member.deal = seat, self
            for earlier in member.unshown_folds:
                earlier._later_deals[member].append(self)

    def start(self) -> None:
        # The seats are in random order, so the first of any tie is a random one.
        big_blind = max(self.seats, key=lambda member: member.hands_without_big_blind)
        for member, seat in self.seats.items():
            member.hands_without_big_blind += 1
            self.table.welcome(seat)
        big_blind.hands_without_big_blind = 0
        positions = positions_for(self.seats[big_blind].number, self.members)
        self.table.deal(positions, self.members)
        for member in self.seats:
            if self._is_npc_with_rags(member):
                self.give_up(member)

    def can_fold_early(self, member: Member) -> bool:
        """Only facing a bet. Someone who could check might yet win, and so must stay."""
        dealer = self.table.dealer
        return dealer is not None and dealer.hand.is_facing_a_bet(self.seats[member].number)

    def give_up(self, member: Member) -> None:
        """Fold them in turn, and tell the table nothing until then."""
        is_free_now = self.can_fold_early(member)
        self.table.set_autopilot(self.seats[member], Autopilot.FOLD)
        if is_free_now and member.deal is self:
            member.unshown_folds.append(self)
            self._later_deals[member] = []
            self.release(member)

    def release(self, member: Member) -> None:
        if member.deal is self:
            seat = self.seats[member]
            member.deal = None
            member.bank_seconds, member.time_outs_in_a_row = (
                seat.bank_seconds,
                seat.time_outs_in_a_row,
            )
            member.occupant.depart(self.table.address)
            self._listener.freed(member)

    def release_all(self) -> None:
        for member in self.seats:
            self.release(member)

    def save_hand(self, record: HandRecord) -> Deferred[None]:
        return self._listener.save_hand(self, record)

    def folded(self, table: Table, seat: Seat) -> None:
        self.release(self.members[seat.number])
        self._fold_shown(self.members[seat.number])

    def timed_out(self, table: Table, seat: Seat) -> None:
        member = self.members[seat.number]
        member.time_outs_in_a_row = seat.time_outs_in_a_row
        self._listener.timed_out(member)

    def hand_ended(self, table: Table, record: HandRecord | None) -> None:
        self.record = record
        for member in list(self._later_deals):  # Only a void hand has any left.
            self._fold_shown(member)
        self._drop_a_secret()
        self._listener.deal_ended(self, record)

    def _fold_shown(self, member: Member) -> None:
        if member in self._later_deals:
            member.unshown_folds.remove(self)
            for later in self._later_deals.pop(member):
                later._drop_a_secret()

    def _drop_a_secret(self) -> None:
        self._secrets -= 1
        if not self._secrets:
            self._listener.publish(self)

    def _is_npc_with_rags(self, member: Member) -> bool:
        dealer, npc, seat = self.table.dealer, member.occupant, self.seats[member].number
        if dealer is None or member.deal is not self or not isinstance(npc, Npc):
            return False
        cards = dealer.hand.cards_seen_by(seat)[seat]
        return npc.folds_on_the_deal(cards, seat, self.members, dealer.hand.positions)
