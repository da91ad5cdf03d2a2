"""A turn is one seat's chance to act, with its clock."""

from twisted.internet.interfaces import IReactorTime

from merlion.poker import CALL, CHECK, FOLD, Action, IllegalAction, Options, raise_to
from merlion.poker.cards import Cards, parse_cards
from merlion.poker.dealing import cards_kept
from merlion.protocol import commands
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import quoted
from merlion.table.seat import Seat


class Turn:
    """This runs the action clock and then the seat's time bank. Both stop while it is held."""

    def __init__(
        self, turn_id: int, seat: Seat, options: Options, seconds: float, clock: IReactorTime
    ) -> None:
        self.id = turn_id
        self.seat = seat
        self.options = options
        self._clock = clock
        self._seconds_left = seconds
        self._charged_until = clock.seconds()
        self._is_held = seat.status.is_held

    @property
    def seconds_to_time_out(self) -> float:
        """The time that was left at the last `charge`."""
        seat = self.seat
        return seat.hold_seconds if self._is_held else self._seconds_left + seat.bank_seconds

    def seconds_left(self) -> tuple[float, float]:
        """Return the seconds left on the action clock, and in the time bank."""
        self.charge()
        return round(self._seconds_left, 1), round(self.seat.bank_seconds, 1)

    def charge(self) -> None:
        """Take the time since the last call from whichever of the seat's clocks was running."""
        now, seat = self._clock.seconds(), self.seat
        elapsed, self._charged_until = max(0, now - self._charged_until), now
        if self._is_held:
            seat.hold_seconds = max(0, seat.hold_seconds - elapsed)
        elif elapsed > self._seconds_left:
            seat.bank_seconds = max(0, seat.bank_seconds - (elapsed - self._seconds_left))
            self._seconds_left = 0
        else:
            self._seconds_left -= elapsed
        self._is_held = seat.status.is_held

    def legal_discards(self, command: commands.Draw, held: Cards) -> Cards:
        """Return the cards that a command names, or raise a Refusal if they cannot be swapped."""
        if not self.options.draw:
            message = f"It is not time to draw. You may {self.options.describe()}."
            raise Refusal(Code.ILLEGAL_ACTION, message)
        typed = command.cards if isinstance(command.cards, str) else " ".join(command.cards)
        try:
            discards = parse_cards(typed)
            cards_kept(held, discards)
        except ValueError as error:
            message = f"{quoted(typed)} is not a list of cards. You have {' '.join(held)}."
            hint = f"Name those to throw away, as in 'draw {' '.join(held[:2])}'."
            raise Refusal(Code.BAD_COMMAND, message, hint=hint) from error
        except IllegalAction as error:
            raise Refusal(Code.ILLEGAL_ACTION, str(error)) from error
        return discards

    def legal_action(self, command: commands.BettingCommand) -> Action:
        """Return the action that a command means, or raise a Refusal if it is not on offer."""
        options = self.options
        match command:
            case commands.Call(price=price):
                if price not in (None, options.call, options.price):
                    message = f"A call is not {price:,}. You may {options.describe()}."
                    raise Refusal(Code.ILLEGAL_ACTION, message)
                action = CALL
            case commands.Raise():
                action = raise_to(command.amount)
            case commands.Fold():
                action = FOLD
            case commands.Check():
                action = CHECK
            case commands.AllIn():
                action = options.shove()
            case _:
                raise TypeError(f"no action for {command!r}")
        try:
            options.judge(action)
        except IllegalAction as error:
            raise Refusal(Code.ILLEGAL_ACTION, str(error)) from error
        return action
