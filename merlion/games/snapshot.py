"""A table as one viewer may see it."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from merlion.games.seat import Seat
from merlion.history.as_seen import action_rows, post_rows
from merlion.poker import Hand
from merlion.protocol.events import TableSnapshot
from merlion.protocol.rows import SeatRow, SeatState

if TYPE_CHECKING:
    from merlion.games.table import Table


def snapshot(table: "Table", viewer: Seat | None) -> TableSnapshot:
    stakes = table.dealer.hand.stakes if table.dealer else table.stakes
    between_hands = TableSnapshot(
        **table.address,
        variant=table.settings.variant,
        size=table.settings.seats,
        blinds=(stakes.small_blind, stakes.big_blind),
        ante=stakes.ante,
        big_blind_ante=stakes.big_blind_ante,
        bet_sizes=(stakes.min_bet, stakes.big_bet),
        bet_caps=table.variant.caps,
        action_seconds=table.settings.action_seconds,
        seats=tuple(seat_row(table, table.seats[number]) for number in sorted(table.seats)),
        seat=viewer.number if viewer else None,
        pending_chips=viewer.pending_chips if viewer else 0,
    )
    if table.dealer is None:
        return between_hands
    hand = table.dealer.hand
    own_cards = hand.cards_seen_by(viewer.number).get(viewer.number, ()) if viewer else ()
    clock = table.dealer.turn.clock() if table.dealer.turn else (None, None)
    return replace(
        between_hands,
        cards=own_cards,
        hand=table.dealer.hand_id,
        button=hand.positions.button,
        blind_seats=(hand.positions.small_blind, hand.positions.big_blind),
        board=hand.board,
        pot=hand.pot,
        posts=post_rows(hand.posts),
        actions=action_rows(hand.actions),
        next=hand.actor,
        next_seconds=clock[0],
        next_bank_seconds=clock[1],
    )


def seat_row(table: "Table", seat: Seat) -> SeatRow:
    """What anyone may see of a seat."""
    hand = table.dealer.hand if table.dealer and table.is_dealt_in(seat) else None
    player = hand.player(seat.number) if hand else None
    state_in_hand = _state_in(hand, seat.number) if hand else SeatState.WAITING
    return SeatRow(
        seat=seat.number,
        name=seat.occupant.name,
        npc=seat.occupant.is_marked_npc,
        stack=player.stack if player else seat.stack,
        bet=player.bet if player else 0,
        state=_absence(seat) or state_in_hand,
        in_hand=state_in_hand in (SeatState.PLAYING, SeatState.ALL_IN),
        shown=hand.cards_seen_by(None).get(seat.number, ()) if hand else (),
    )


def _absence(seat: Seat) -> SeatState | None:
    if seat.is_leaving:
        return SeatState.LEAVING
    if seat.is_away:
        return SeatState.AWAY
    return SeatState.DISCONNECTED if seat.is_held else None


def _state_in(hand: Hand, seat: int) -> SeatState:
    player = hand.player(seat)
    if player.folded or seat in hand.mucked:
        return SeatState.FOLDED
    return SeatState.PLAYING if player.stack else SeatState.ALL_IN
