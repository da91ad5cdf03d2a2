"""This module draws a table as text, with the viewer's seat at the bottom."""

from collections.abc import Iterator
from itertools import groupby

from rich.cells import cell_len

from merlion.poker.cards import Cards
from merlion.poker.ranking.category import phrase
from merlion.poker.variants import variant_named
from merlion.poker.variants.variant import ForcedBets
from merlion.protocol.events import TableSnapshot
from merlion.protocol.rows import SeatRow, SeatState
from merlion.protocol.text import phrases
from merlion.protocol.text.colour import BOLD, CYAN, DIM, GREEN, YELLOW, cards, marked
from merlion.protocol.text.layout import centred, shortened

_SEAT_WIDTH = 22
_FELT_WIDTH = 33
_LINES = 3
_EMPTY_SEAT = [" " * _SEAT_WIDTH] * _LINES

# Ten places run clockwise from the bottom: three there, two up the left, three along the top and
# two down the right. These are the ones that each size of table uses.
_PLACES = {
    2: (0, 5),
    3: (0, 4, 6),
    4: (0, 3, 5, 7),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 7, 8),
    7: (0, 2, 3, 4, 6, 7, 8),
    8: (0, 2, 3, 4, 5, 6, 7, 8),
    9: (0, 1, 2, 3, 4, 6, 7, 8, 9),
    10: tuple(range(10)),
}
_LABELS = {
    SeatState.PLAYING: "",
    SeatState.ALL_IN: "all in",
    SeatState.DISCONNECTED: "offline",
}


def drawn_table(table: TableSnapshot) -> Iterator[str]:
    places = [_EMPTY_SEAT] * 10
    for row in table.seats:
        places[_PLACES[table.size][(row.seat - (table.seat or 1)) % table.size]] = _seat(row, table)
    hand = f", hand {table.hand}" if table.hand else ""
    yield f"{marked(BOLD, table.table)}: {table.rules.title} {_stakes(table)}{hand}"
    yield from _row_of_seats(places[4], places[5], places[6])
    sides = zip(places[3] + places[2], _felt(table), places[7] + places[8], strict=True)
    yield from ("".join(parts).rstrip() for parts in sides)
    yield from _row_of_seats(places[1], places[0], places[9])
    yield from _options(table)


def _stakes(table: TableSnapshot) -> str:
    if table.rules.forced_bets is ForcedBets.BRING_IN:
        return f"{phrases.stakes(table.bet_sizes, table.ante)}, bring-in {table.bring_in:,}"
    if table.rules.forced_bets is ForcedBets.ANTES:
        return f"ante {table.ante:,}"
    return phrases.stakes(table.blinds, table.ante)


def _options(table: TableSnapshot) -> Iterator[str]:
    """Describe the table's mix and house options, to a viewer who is in no hand."""
    if table.cards:
        return
    if len(table.mix) > 1:
        yield phrases.mix(table.mix)
    for title, word, is_offered, is_on in (
        ("Straddling", "straddle", table.options.straddle, table.straddle),
        ("Running it twice", "twice", table.options.run_twice, table.twice),
    ):
        if table.seat and is_offered:
            now, other = ("on", "off") if is_on else ("off", "on")
            yield f"{title} is {now} for you. '{word} {other}' changes that."
    if table.options.bomb_pot_every:
        yield phrases.bomb_pots(table.options)


def _row_of_seats(*seats: list[str]) -> Iterator[str]:
    lines = (("     " + " ".join(parts)).rstrip() for parts in zip(*seats, strict=True))
    return filter(None, lines)


def _felt(table: TableSnapshot) -> list[str]:
    inside = _FELT_WIDTH - 2
    variant = variant_named(table.variant, definition=table.rules.definition)
    high, low, *_ = (*map(phrase, variant.holding(table.cards, table.board)), "", "")
    own = [f"You have {high}", f"and {low}"] if low else ["", high and f"You have {high}"]
    boards = [cards(board) for board in (table.board, table.second_board) if board] or [""]
    pot = f"Pot {table.pot:,}" if table.hand else ""
    edge = marked(GREEN, "│")
    return [
        marked(GREEN, f"╭{'─' * inside}╮"),
        *(edge + centred(text, inside) + edge for text in (pot, *boards, *own[len(boards) - 1 :])),
        marked(GREEN, f"╰{'─' * inside}╯"),
    ]


def _seat(row: SeatRow, table: TableSnapshot) -> list[str]:
    is_to_act, is_own = row.seat == table.next, row.seat == table.seat
    before, after = "> " * is_to_act, " (D)" * (row.seat == table.button)
    name = shortened(row.name, _SEAT_WIDTH - 1 - len(before + after))
    is_out = bool(table.hand) and not row.in_hand
    mark = YELLOW if is_to_act else DIM if is_out else CYAN if is_own else BOLD
    held = row.shown or (table.cards if is_own and row.in_hand else ())
    bet = f"bet {_chips(row.bet)}" if row.bet and row.in_hand else ""
    state_label = _LABELS.get(row.state, row.state)
    held = held or (row.up if row.in_hand else ())
    faces = _own_stud_cards(held, row.up) if is_own and row.up and not row.shown else cards(held)
    details = [faces, bet] if held else [_latest_draw(row, table), bet, state_label]
    stack = _chips(row.stack) + (marked(DIM, " NPC") if row.npc else "")
    if cell_len(f"{faces} {bet}") > _SEAT_WIDTH or len(held) > 4:  # The cards need the whole line.
        stack, details = f"{stack} {bet}".strip(), details[:1]
    lines = (
        marked(mark, before + name + after),
        stack,
        " ".join(filter(None, details)),
    )
    return [centred(line, _SEAT_WIDTH) for line in lines]


def _own_stud_cards(held: Cards, up: Cards) -> str:
    """Write a stud hand in the usual way, with the cards that are face down in brackets."""
    groups = groupby(held, up.__contains__)
    return " ".join(("{}" if is_up else "({})").format(cards(tuple(run))) for is_up, run in groups)


def _latest_draw(row: SeatRow, table: TableSnapshot) -> str:
    """Say what a seat drew in this round. An earlier draw would pass for this one."""
    for draw in table.draws:
        if (draw.seat, draw.round) == (row.seat, table.round) and row.in_hand:
            return f"drew {draw.count}" if draw.count else "pat"
    return ""


def _chips(amount: int) -> str:
    """Write an amount short enough to share a line with four cards."""
    for unit, size in (("T", 10**12), ("B", 10**9), ("M", 10**6), ("k", 10**3)):
        if amount >= max(size, 100_000):
            return f"{amount / size:.4g}{unit}"
    return f"{amount:,}"
