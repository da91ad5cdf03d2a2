"""These are the textbook player's rules before the flop.

Ranges are percentages of all two-card combinations.
"""

from collections.abc import Collection

from attrs import frozen

from merlion.npc.starting_hands import percentiles
from merlion.npc.textbook.table_reading import (
    RAISE_MULTIPLE,
    check_or_fold,
    is_short_stacked,
    last_blind,
)
from merlion.poker import CALL, Action, Move, Positions, SeatView
from merlion.poker.cards import Cards
from merlion.poker.positions import clockwise_from

_HUGE_OPEN_BIG_BLINDS = 15
_OPEN, _THREE_BET, _FOUR_BET = 1, 2, 3


@frozen(kw_only=True)
class PositionRanges:
    """These are the ranges of one position.

    `table_size` picks the order of hands. `opens` is the position's own range.
    """

    table_size: int
    opens: float
    calls_open: float
    limps: float = 0


# By the number of players who act later.
_POSITIONS = (
    PositionRanges(table_size=2, opens=19, calls_open=50),  # big blind
    PositionRanges(table_size=2, opens=22, calls_open=22, limps=70),  # small blind
    # The button. Folds before it leave the deck rich, so this range enters 31.5% of unopened pots.
    PositionRanges(table_size=3, opens=30.5, calls_open=30.5),
    PositionRanges(table_size=4, opens=18, calls_open=18),  # cut-off
    PositionRanges(table_size=5, opens=16, calls_open=16),  # middle
    PositionRanges(table_size=6, opens=14, calls_open=14),  # under the gun, at six seats
    PositionRanges(table_size=6, opens=12, calls_open=12),
    PositionRanges(table_size=6, opens=11, calls_open=11),
    PositionRanges(table_size=6, opens=10, calls_open=10),  # under the gun, at nine or ten
)
_HEADS_UP_POSITIONS = (
    PositionRanges(table_size=2, opens=35, calls_open=70),
    PositionRanges(table_size=2, opens=60, calls_open=60, limps=85),
)


def before_the_flop(view: SeatView) -> Action:
    blinds, (blind_seat, big_blind) = view.positions, last_blind(view)
    if blind_seat != blinds.big_blind:
        # A straddle is played as the big blind, which makes the real one the small blind.
        blinds = Positions(blinds.button, blinds.big_blind, blind_seat)
    position = _position(view.seat, [player.seat for player in view.players], blinds)
    rank = percentiles(position.table_size)[view.cards]
    raises = _raises_faced(view, big_blind)
    raising_range, calling_range = _ranges(position, raises)

    if rank > max(raising_range, calling_range):
        return check_or_fold(view)
    if is_short_stacked(view):
        return view.options.clipped_raise(view.options.all_in)
    if rank > raising_range:
        return CALL
    if raises:
        return view.options.clipped_raise(RAISE_MULTIPLE * view.options.price)
    limpers = sum(acted.move == Move.CALL for acted in view.actions)
    return view.options.clipped_raise((5 * big_blind + 1) // 2 + limpers * big_blind)


def is_unplayable(cards: Cards, seat: int, seats: Collection[int], positions: Positions) -> bool:
    """True if the textbook player would fold these cards whatever came before it."""
    position = _position(seat, seats, positions)
    rank = percentiles(position.table_size)[cards]
    return seat != positions.big_blind and rank > max(position.calls_open, position.limps)


def _position(seat: int, seats: Collection[int], blinds: Positions) -> PositionRanges:
    order = clockwise_from(blinds.big_blind, seats)
    behind = len(order) - 1 - order.index(seat)
    positions = _HEADS_UP_POSITIONS if len(order) == 2 else _POSITIONS
    is_small_blind_dead = blinds.small_blind not in order
    if behind and is_small_blind_dead:
        behind = max(behind, 2)  # The small blind's limping range is for half the price.
    return positions[min(behind, len(positions) - 1)]


def _raises_faced(view: SeatView, big_blind: int) -> int:
    totals = [acted.amount for acted in view.actions if acted.move == Move.RAISE]
    # Otherwise a player who shoves every hand would be called far too lightly.
    if totals and totals[0] > _HUGE_OPEN_BIG_BLINDS * big_blind:
        return _FOUR_BET
    return len(totals)


def _ranges(position: PositionRanges, raises: int) -> tuple[float, float]:
    """Return the range that raises, and the range that at least calls."""
    if not raises:
        return position.opens, position.limps
    if raises == _OPEN:
        return position.opens / 4, position.calls_open
    if raises == _THREE_BET:
        return 0, position.opens * 3 / 4
    return 0, position.opens / 4
