"""What one person at a terminal is shown."""

from msgspec.structs import replace

from merlion.poker import Move, PostKind
from merlion.protocol import events as e
from merlion.protocol.replies import Displayed, Message
from merlion.protocol.rows import SeatRow, SeatState
from merlion.protocol.text import as_text
from merlion.protocol.text.colour import in_ascii, in_colour


class Screen:
    """It follows the hands at the viewer's own tables, so that it can draw one at their turn."""

    def __init__(self, *, is_plain: bool = False) -> None:
        self._is_plain = is_plain
        self._tables: dict[str, e.TableSnapshot] = {}  # by game, since a league's keep changing
        self._last: Message | None = None

    def show(self, message: Message, channel: str) -> bytes:
        if isinstance(message, Displayed):
            self._is_plain = message.style == "plain"
        text = as_text(message, channel)
        if isinstance(message, e.TableSnapshot) and message.seat is not None:
            self._tables[message.game] = message
        elif isinstance(message, e.TableEvent) and (table := self._tables.get(message.game)):
            if message.table == table.table:
                table = self._tables[message.game] = _after(table, message)
            if isinstance(message, e.YourTurn) and not isinstance(self._last, e.TableSnapshot):
                text = as_text(table, table.channel) + text
        self._last = message
        return (in_ascii if self._is_plain else in_colour)(text).encode()


def _after(table: e.TableSnapshot, event: e.TableEvent) -> e.TableSnapshot:
    """As much of the snapshot as is drawn."""
    match event:
        case e.SeatChanged():
            others = tuple(row for row in table.seats if row.seat != event.seat)
            return replace(table, seats=others + (event.row,) * (event.state != SeatState.LEFT))
        case e.HandStarted():
            seats = tuple(_dealt(row, event) for row in table.seats)
            return replace(
                table,
                seats=seats,
                hand=event.hand,
                button=event.button,
                blinds=event.blinds,
                ante=event.ante,
                cards=(),
                board=(),
            )
        case e.ActionTaken():
            seats = tuple(_acted(r, event) if r.seat == event.seat else r for r in table.seats)
            return replace(table, seats=seats)
        case e.BoardDealt():
            return replace(table, seats=tuple(replace(row, bet=0) for row in table.seats))
        case e.YourTurn():
            return replace(
                table, cards=event.cards, board=event.board, pot=event.pot, next=table.seat
            )
    return table


def _dealt(row: SeatRow, started: e.HandStarted) -> SeatRow:
    stack = next((seat.stack for seat in started.seats if seat.seat == row.seat), None)
    if stack is None:
        return _in_state(replace(row, bet=0, in_hand=False, shown=()), SeatState.WAITING)
    posts = [post for post in started.posts if post.seat == row.seat]
    stack -= sum(post.amount for post in posts)
    bet = sum(post.amount for post in posts if post.kind != PostKind.ANTE)
    row = replace(row, stack=stack, bet=bet, in_hand=True, shown=())
    return _in_state(row, SeatState.PLAYING if stack else SeatState.ALL_IN)


def _acted(row: SeatRow, action: e.ActionTaken) -> SeatRow:
    row = replace(row, stack=action.stack, bet=action.amount, in_hand=action.action != Move.FOLD)
    if not row.in_hand:
        return _in_state(row, SeatState.FOLDED)
    return _in_state(row, SeatState.PLAYING if row.stack else SeatState.ALL_IN)


def _in_state(row: SeatRow, state: SeatState) -> SeatRow:
    is_absent = row.state in (SeatState.AWAY, SeatState.LEAVING, SeatState.DISCONNECTED)
    return row if is_absent else replace(row, state=state)
