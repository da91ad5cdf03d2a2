"""The one kind of table. Its owner decides who sits where, and what happens between hands."""

from collections.abc import Collection
from typing import Protocol

from msgspec.structs import asdict, replace
from twisted.internet.defer import Deferred
from twisted.logger import Logger

from merlion.games.chat import chat_line
from merlion.games.dealer import Dealer
from merlion.games.occupants import Occupant
from merlion.games.ports import TableSurroundings
from merlion.games.seat import Autopilot, Seat
from merlion.games.settings import GameSettings
from merlion.games.snapshot import seat_row, snapshot
from merlion.games.turn import Turn
from merlion.history.record import HandRecord
from merlion.poker import Hand, IllegalAction, Positions, Stakes, shuffled_deck
from merlion.poker.deck import SEED_BYTES
from merlion.protocol.commands import BettingCommand
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import Chat, HandEvent, SeatChanged, TableEvent
from merlion.protocol.rows import Address, SeatRow, SeatState

_log = Logger()


class TableOwner(Protocol):
    def save_hand(self, record: HandRecord) -> Deferred[None]:
        """The result is announced when this fires. If it fails, the hand is void."""

    def hand_ended(self, table: "Table", record: HandRecord | None) -> None:
        """There is no record of a void hand."""

    def folded(self, table: "Table", seat: Seat) -> None:
        """The table has just been told."""

    def timed_out(self, table: "Table", seat: Seat) -> None:
        """The seat is about to be checked or folded."""


class Table:
    """The owner may change `stakes` at any time. They apply from the next hand.

    If the owner starts a `transcript`, the public events of each hand are added to it.
    """

    def __init__(
        self,
        address: Address,
        settings: GameSettings,
        stakes: Stakes,
        owner: TableOwner,
        surroundings: TableSurroundings,
    ) -> None:
        self.address = address
        self.settings = settings
        self.stakes = stakes
        self.owner = owner
        self.surroundings = surroundings
        self.seats: dict[int, Seat] = {}
        self.dealer: Dealer | None = None
        self.transcript: list[TableEvent] | None = None
        self.variant = settings.rules
        self._post = surroundings.post

    @property
    def empty_seats(self) -> list[int]:
        return [n for n in range(1, self.settings.seats + 1) if n not in self.seats]

    def is_dealt_in(self, seat: Seat) -> bool:
        """Whether the seat is part of the hand in play, folded or not."""
        return self.dealer is not None and self.dealer.seats.get(seat.number) is seat

    def sit(self, number: int, occupant: Occupant, stack: int) -> Seat:
        seat = Seat(number, occupant, stack, self.settings.time_bank_seconds)
        self.place(seat)
        self.announce(seat)
        self.welcome(seat)
        return seat

    def place(self, seat: Seat) -> None:
        """Tells nobody, so that a whole table can be seated before any of it is welcomed."""
        if seat.number not in self.empty_seats:
            raise ValueError(f"seat {seat.number} is not free")
        self.seats[seat.number] = seat

    def welcome(self, seat: Seat) -> None:
        seat.occupant.arrive(self.address)
        self.brief(seat)

    def stand(self, seat: Seat) -> None:
        if self.is_dealt_in(seat):
            raise ValueError(f"seat {seat.number} is in a hand")
        del self.seats[seat.number]
        self._publish_row(replace(seat_row(self, seat), stack=0, state=SeatState.LEFT))
        seat.occupant.depart(self.address)

    def announce(self, seat: Seat) -> None:
        self._publish_row(seat_row(self, seat))

    def brief(self, seat: Seat) -> None:
        """Give the occupant the whole picture, and their turn if it is open."""
        seat.occupant.tell(snapshot(self, seat))
        if turn := self._turn_of(seat):
            seat.occupant.tell(turn.prompt())

    def brief_watcher(self, player: int) -> None:
        self._post.tell(player, snapshot(self, None))

    def narrate(self, event: HandEvent) -> None:
        self._post.publish(event)
        if self.transcript is not None:
            self.transcript.append(event)

    def say(self, name: str, text: str) -> None:
        self._post.publish(Chat(**self.address, name=name, text=chat_line(text)))

    def deal(
        self, positions: Positions, numbers: Collection[int], seed: bytes | None = None
    ) -> None:
        """Start a hand among the seats `numbers`. Only a match gives the deck's `seed`."""
        if self.dealer:
            raise ValueError("a hand is in play")
        try:
            seats = {number: self.seats[number] for number in sorted(numbers)}
            stacks = {number: seat.stack for number, seat in seats.items()}
            seed = seed or self.surroundings.entropy(SEED_BYTES)
            deck = shuffled_deck(seed, self.variant.cards_needed(len(seats)))
            customs = self.settings.has_competition_rules
            hand = Hand(self.variant, self.stakes, stacks, positions, deck, competition=customs)
            dealer = self.dealer = Dealer(self, hand, seats)
        except Exception:
            _log.failure("Could not deal at {table}", **self.address)
            self.end_hand(None)
        else:
            dealer.guarded(dealer.start)

    def answer(self, seat: Seat, command: BettingCommand) -> None:
        """Play a betting command, or raise a Refusal and leave the turn as it is."""
        dealer, turn = self.dealer, self._turn_of(seat)
        if command.hand not in (None, dealer and dealer.hand_id):
            raise Refusal(Code.STALE_TURN, "That hand is over.")
        if command.turn not in (None, turn and turn.id):
            raise Refusal(Code.STALE_TURN, "That turn is over.")
        if dealer is None or turn is None:
            raise Refusal(Code.ILLEGAL_ACTION, "It is not your turn.")
        action = turn.action_for(command)
        try:
            turn.options.judge(action)
        except IllegalAction as error:
            raise Refusal(Code.ILLEGAL_ACTION, str(error)) from error
        seat.time_outs_in_a_row = 0
        dealer.guarded(dealer.play, action)

    def set_autopilot(self, seat: Seat, autopilot: Autopilot | None) -> None:
        seat.autopilot = autopilot
        self.review_turn(seat)

    def review_turn(self, seat: Seat) -> None:
        """If the seat's turn is open, apply its autopilot or its hold. This may end the hand."""
        dealer, turn = self.dealer, self._turn_of(seat)
        if dealer and turn:
            if seat.autopilot:
                dealer.guarded(dealer.play, seat.autopilot.action(turn.options))
            else:
                turn.review_deadline()

    def end_hand(self, record: HandRecord | None) -> None:
        self.dealer = None
        self.owner.hand_ended(self, record)

    def stop(self) -> None:
        if self.dealer:
            self.dealer.stop()

    def _turn_of(self, seat: Seat) -> Turn | None:
        turn = self.dealer.turn if self.dealer else None
        return turn if turn and turn.seat is seat else None

    def _publish_row(self, row: SeatRow) -> None:
        self._post.publish(SeatChanged(**self.address, **asdict(row)))
