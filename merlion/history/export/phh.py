"""This module writes the Poker Hand History format (PHH), as a section of a .phhs file."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime

from merlion.history.export.view import RecordView
from merlion.history.phh import VARIANT_CODES
from merlion.history.record import HandRecord
from merlion.poker import Move, PostKind
from merlion.poker.cards import UNKNOWN


def phh_text(view: RecordView) -> str:
    record, (small_bet, big_bet) = view.record, view.bet_sizes
    started = datetime.fromtimestamp(record.started_at, UTC)
    is_limit = record.variant == "flhe"
    fields = {
        "variant": VARIANT_CODES[record.variant],
        "ante_trimming_status": not record.big_blind_ante,
        "antes": _antes(record),
        "blinds_or_straddles": _blinds(record),
        **({"small_bet": small_bet, "big_bet": big_bet} if is_limit else {"min_bet": small_bet}),
        "starting_stacks": [row.starting_stack for row in record.seats],
        "actions": list(_actions(view)),
        "finishing_stacks": [row.finishing_stack for row in record.seats],
        "players": [row.name for row in record.seats],
        "seats": [row.seat for row in record.seats],
        "seat_count": record.table_size,
        "hand": int(record.id),
        "event": f"{record.game}:{record.run}",
        "table": record.table,
        **({"level": record.level} if record.level else {}),
        **({"_competition": True} if record.competition else {}),
        "year": started.year,
        "month": started.month,
        "day": started.day,
        "time_zone": "UTC",
    }
    # These values are written alike in JSON and TOML.
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items()]
    return "\n".join([f"[{record.id}]", *lines, f"time = {started:%H:%M:%S}", "", ""])


def _antes(record: HandRecord) -> list[int]:
    if not record.big_blind_ante:
        return [record.ante] * len(record.seats)
    # What was really paid, since PHH takes a short stack's ante first, and we take its blind.
    paid = {post.seat: post.amount for post in record.posts if post.kind == PostKind.ANTE}
    antes = [paid.get(row.seat, 0) for row in record.seats]
    return antes[::-1] if len(antes) == 2 else antes


def _blinds(record: HandRecord) -> list[int]:
    count = len(record.seats)
    is_small_blind_dead = count > 2 and record.seats[0].seat == record.big_blind_seat
    blinds = record.blinds[1:] if is_small_blind_dead else record.blinds
    return [*blinds, *[0] * (count - len(blinds))]


def _actions(view: RecordView) -> Iterator[str]:
    record = view.record
    labels = {row.seat: f"p{number}" for number, row in enumerate(record.seats, start=1)}
    for row in record.seats:
        cards = view.cards.get(row.seat, (UNKNOWN,) * len(row.cards))
        yield f"d dh {labels[row.seat]} {''.join(cards)}"
    for street, cards, actions in view.streets:
        if cards:
            yield f"d db {''.join(cards)}"
        for action in actions:
            verb = {Move.FOLD: "f", Move.CHECK: "cc", Move.CALL: "cc"}.get(action.move)
            yield f"{labels[action.seat]} {verb or f'cbr {action.amount}'}"
        if street == view.last_betting:
            for seat in view.showdown:
                shown = "".join(view.cards[seat]) if seat in record.shown else ""
                yield f"{labels[seat]} sm {shown}".rstrip()
