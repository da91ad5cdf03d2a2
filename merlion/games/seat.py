"""A place at a table, with someone in it."""

from enum import Enum, auto

from attrs import define

from merlion.games.occupants import Occupant
from merlion.poker import CHECK, FOLD, Action, Options

TIME_OUTS_TO_GO_AWAY = 2


class Autopilot(Enum):
    """How a seat plays without being asked."""

    CHECK_OR_FOLD = auto()
    FOLD = auto()

    def action(self, options: Options) -> Action:
        return CHECK if self is Autopilot.CHECK_OR_FOLD and not options.call else FOLD


@define(eq=False)
class Seat:
    """`stack` is as of the last finished hand: the chips of a hand in play move only in it.

    While `is_held`, the seat's turns wait for it to reconnect, out of `hold_seconds`.
    """

    number: int
    occupant: Occupant
    stack: int
    bank_seconds: float
    time_outs_in_a_row: int = 0
    autopilot: Autopilot | None = None
    is_away: bool = False
    is_leaving: bool = False
    is_held: bool = False
    hold_seconds: float = 0
    pending_chips: int = 0  # a top-up that is paid for, and joins the stack when the hand ends
