"""One seat's turn to act, and its clock."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from merlion.games.seat import Seat
from merlion.poker import CALL, CHECK, FOLD, Action, Options, SeatView, raise_to
from merlion.protocol import commands
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import YourTurn
from merlion.timer import Timer

if TYPE_CHECKING:
    from merlion.games.dealer import Dealer


class Turn:
    """The action clock runs first, then the seat's time bank. Both stop while the seat is held."""

    def __init__(self, dealer: "Dealer", seat: Seat, options: Options) -> None:
        surroundings = dealer.table.surroundings
        self.id = surroundings.next_turn()
        self.seat = seat
        self.options = options
        self._dealer = dealer
        self._clock = surroundings.play_clock
        self._seconds_left = dealer.table.settings.action_seconds
        self._charged_until = self._clock.seconds()
        self._thinking: Timer | None = None
        self._start_the_clock()

    def review_deadline(self) -> None:
        """Call whenever the seat becomes held, or stops being."""
        self._charge()
        self._start_the_clock()

    def clock(self) -> tuple[float, float]:
        """The seconds left on the action clock, and in the time bank."""
        self._charge()
        return round(self._seconds_left, 1), round(self.seat.bank_seconds, 1)

    def prompt(self) -> YourTurn:
        """With the time that is left now, so it serves a player who resumes."""
        seconds, bank_seconds = self.clock()
        dealer, seat, options = self._dealer, self.seat.number, self.options
        hand = dealer.hand
        return YourTurn(
            **dealer.table.address,
            hand=dealer.hand_id,
            turn=self.id,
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

    def answer_after(self, seconds: float, decide: Callable[[SeatView], Action]) -> None:
        """Play an NPC's move. It has no deadline, or a busy room would fold its hands."""
        dealer, self._thinking = self._dealer, Timer(self._clock)
        table = dealer.table

        def move() -> None:
            if dealer.turn is self:
                dealer.guarded(lambda: dealer.play(decide(dealer.hand.view())))

        if budget := table.surroundings.npc_budget:
            dealer.deadline.cancel()
            self._thinking.start(seconds, budget.run, table.address["game"], move)
        else:
            self._thinking.start(seconds, move)

    def action_for(self, command: commands.BettingCommand) -> Action:
        match command:
            case commands.Call(price=price):
                if price not in (None, self.options.call, self.options.price):
                    message = f"A call is not {price:,}. You may {self.options.describe()}."
                    raise Refusal(Code.ILLEGAL_ACTION, message)
                return CALL
            case commands.Raise():
                return raise_to(command.amount)
            case commands.Fold():
                return FOLD
            case commands.Check():
                return CHECK
            case commands.AllIn():
                return self.options.shove()
        raise TypeError(f"no action for {command!r}")

    def close(self) -> None:
        self._charge()
        if self._thinking:
            self._thinking.cancel()

    def _start_the_clock(self) -> None:
        seat, dealer = self.seat, self._dealer
        self._is_held = seat.is_held
        seconds = seat.hold_seconds if seat.is_held else self._seconds_left + seat.bank_seconds
        dealer.deadline.start(seconds, dealer.guarded, dealer.time_out)

    def _charge(self) -> None:
        now, seat = self._clock.seconds(), self.seat
        elapsed, self._charged_until = now - self._charged_until, now
        if elapsed <= 0:
            return
        if self._is_held:
            seat.hold_seconds = max(0, seat.hold_seconds - elapsed)
        elif elapsed > self._seconds_left:
            seat.bank_seconds = max(0, seat.bank_seconds - (elapsed - self._seconds_left))
            self._seconds_left = 0
        else:
            self._seconds_left -= elapsed
