"""The steps of a hand are turned into the protocol's events here."""

from collections.abc import Mapping

from merlion.history.as_seen import post_rows, pot_rows, uncalled_bet
from merlion.history.record import HandRecord
from merlion.poker import Acted, Dealt, Hand, Mucked, Shown
from merlion.protocol import events as e
from merlion.protocol.rows import Address, StackRow
from merlion.table.seat import Seat
from merlion.table.turn import Turn


class _HandAddress(Address):
    hand: str


class HandEvents:
    """This makes the events of one hand. Every card in them passes `Hand.cards_seen_by`."""

    def __init__(self, address: Address, hand_id: str, hand: Hand, seats: Mapping[int, Seat]):
        self._where: _HandAddress = {**address, "hand": hand_id}
        self._hand = hand
        self._seats = seats

    def started(self) -> e.HandStarted:
        hand = self._hand
        return e.HandStarted(
            **self._where,
            button=hand.positions.button,
            blind_seats=(hand.positions.small_blind, hand.positions.big_blind),
            blinds=(hand.stakes.small_blind, hand.stakes.big_blind),
            ante=hand.stakes.ante,
            bet_sizes=(hand.stakes.min_bet, hand.stakes.big_bet),
            seats=self._stacks(),
            posts=post_rows(hand.posts),
            next=hand.actor,
            next_bank_seconds=self._next_bank(),
        )

    def hole_cards(self, seat: int) -> e.HoleCards:
        return e.HoleCards(**self._where, seat=seat, cards=self._hand.cards_seen_by(seat)[seat])

    def your_turn(self, turn: Turn) -> e.YourTurn:
        """Make the prompt with the time that is left now, so that it serves someone who resumes."""
        seconds, bank_seconds = turn.seconds_left()
        hand, seat, options = self._hand, turn.seat.number, turn.options
        return e.YourTurn(
            **self._where,
            turn=turn.id,
            call=options.call,
            raise_=options.raise_range,
            pot=hand.pot,
            seconds=seconds,
            bank_seconds=bank_seconds,
            price=options.price,
            stack=hand.stack(seat),
            cards=hand.cards_seen_by(seat)[seat],
            board=hand.board,
        )

    def step(self, step: Dealt | Shown | Mucked) -> e.HandEvent:
        hand = self._hand
        if isinstance(step, Dealt):
            return e.BoardDealt(
                **self._where,
                cards=step.board,
                pot=hand.pot,
                next=hand.actor,
                next_bank_seconds=self._next_bank(),
            )
        seat, name = step.seat, self._seats[step.seat].occupant.name
        if isinstance(step, Mucked):
            return e.CardsMucked(**self._where, seat=seat, name=name)
        return e.CardsShown(
            **self._where, seat=seat, name=name, cards=hand.cards_seen_by(None)[seat]
        )

    def acted(self, acted: Acted) -> e.ActionTaken:
        hand, seat = self._hand, acted.seat
        return e.ActionTaken(
            **self._where,
            seat=seat,
            name=self._seats[seat].occupant.name,
            action=acted.move,
            amount=acted.amount,
            added=acted.added,
            stack=hand.stack(seat),
            pot=hand.pot,
            next=hand.actor,
            next_bank_seconds=self._next_bank(),
        )

    def finished(self, record: HandRecord) -> e.HandFinished:
        return e.HandFinished(
            **self._where,
            returned=uncalled_bet(record),
            pots=pot_rows(record),
            seats=self._stacks(),
        )

    def voided(self, reason: str) -> e.HandVoided:
        return e.HandVoided(**self._where, reason=reason, seats=self._stacks())

    def _next_bank(self) -> float | None:
        actor = self._hand.actor
        return None if actor is None else round(self._seats[actor].bank_seconds, 1)

    def _stacks(self) -> tuple[StackRow, ...]:
        return tuple(StackRow(s.number, s.occupant.name, s.stack) for s in self._seats.values())
