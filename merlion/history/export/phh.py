"""This module writes the Poker Hand History format (PHH), as a section of a .phhs file."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec.structs import asdict

from merlion.history.export.view import RecordView, StreetView
from merlion.history.phh.variants import CUSTOM_CODE, USUAL_CAP, bet_keys, has_blinds
from merlion.history.record import HandRecord
from merlion.poker import Move, PostKind, Street
from merlion.poker.cards import UNKNOWN

_VERBS = {Move.FOLD: "f", Move.CHECK: "cc", Move.CALL: "cc"}


def phh_text(view: RecordView) -> str:
    record, variant, (small_bet, big_bet) = view.record, view.record.rules, view.bet_sizes
    started = datetime.fromtimestamp(record.started_at, UTC)
    bets = {
        "bring_in": record.bring_in,
        "min_bet": small_bet,
        "small_bet": small_bet,
        "big_bet": big_bet,
    }
    fields = {
        "variant": variant.phh_code or CUSTOM_CODE,
        "ante_trimming_status": not record.big_blind_ante,
        "antes": _antes(record),
        **({"blinds_or_straddles": _blinds(record)} if has_blinds(variant) else {}),
        **{key: bets[key] for key in bet_keys(variant)},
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
        **{key: value for key, value in _own_fields(record).items() if value},
        "year": started.year,
        "month": started.month,
        "day": started.day,
        "time_zone": "UTC",
    }
    # These values are written alike in JSON and TOML.
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items()]
    return "\n".join([f"[{record.id}]", *lines, f"time = {started:%H:%M:%S}", "", ""])


def _own_fields(record: HandRecord) -> dict[str, object]:
    """Return what PHH has no field for. A hand leaves out those that are empty."""
    raises = Counter(each.street for each in record.actions if each.move not in _VERBS)
    bets = max([raises[Street.PREFLOP] + 1, *raises.values()])
    is_past_the_cap = record.rules.caps and bets > USUAL_CAP and not record.competition
    definition = asdict(record.definition) if record.definition else {}
    return {
        "_competition": record.competition,
        "_bomb_pot": record.bomb_pot,
        "_second_board": "".join(record.second_board),
        "_bet_cap": bets if is_past_the_cap else None,
        **{f"_definition.{key}": value for key, value in definition.items()},
    }


def _antes(record: HandRecord) -> list[int]:
    if not record.big_blind_ante:
        return [record.ante] * len(record.seats)
    # What was really paid, since PHH takes a short stack's ante first, and we take its blind.
    return _by_position(record, _posts_of(record, PostKind.ANTE))


def _blinds(record: HandRecord) -> list[int]:
    """Return what each seat owed, which a short stack may not have paid."""
    if record.bomb_pot:
        return _by_position(record, {})
    seats, blinds = (record.small_blind_seat, record.big_blind_seat), record.rules.blinds
    if blinds:
        return _by_position(record, {row.seat: blinds[at] for at, row in enumerate(record.seats)})
    owed = dict(zip(seats, record.blinds, strict=True))
    return _by_position(record, owed | _posts_of(record, PostKind.STRADDLE))


def _posts_of(record: HandRecord, kind: PostKind) -> dict[int, int]:
    return {post.seat: post.amount for post in record.posts if post.kind == kind}


def _by_position(record: HandRecord, by_seat: dict[int, int]) -> list[int]:
    """Heads-up, PHH applies its arrays of forced bets in reverse."""
    amounts = [by_seat.get(row.seat, 0) for row in record.seats]
    return amounts[::-1] if len(amounts) == 2 else amounts


def _actions(view: RecordView) -> Iterator[str]:
    record, variant = view.record, view.record.rules
    labels = {row.seat: f"p{number}" for number, row in enumerate(record.seats, start=1)}
    showdown = record.street if variant.has_draws else view.last_betting
    held = 0
    for each in view.streets(with_shown_cards=True):
        yield from _dealing(each, labels)
        if record.bomb_pot and each.street == Street.PREFLOP:
            # PHH cannot skip a round of betting, so those who have chips left check through it.
            can_bet = [row.seat for row in record.seats if row.starting_stack > record.ante]
            yield from (f"{labels[seat]} cc" for seat in can_bet if len(can_bet) > 1)
        for action in each.actions:
            verb = "pb" if action is record.bring_in_action else _VERBS.get(action.move)
            yield f"{labels[action.seat]} {verb or f'cbr {action.amount}'}"
        held += max(map(len, each.dealt.values()), default=0)
        # In stud, players who are all in show again when they get a card face down.
        has_down_card = each.dealt and variant.rounds[each.street].down
        if each.street == showdown or (each.street > showdown and has_down_card):
            for seat in view.showdown:
                shown = "".join(view.cards[seat][:held]) if seat in record.shown else ""
                yield f"{labels[seat]} sm {shown}".rstrip()


def _dealing(street: StreetView, labels: dict[int, str]) -> Iterator[str]:
    for seat, cards in street.dealt.items():
        yield f"d dh {labels[seat]} {''.join(cards)}"
    if street.board:
        yield f"d db {''.join(street.board)}"
    for draw in street.draws:
        yield f"{labels[draw.seat]} sd {''.join(draw.discards) or UNKNOWN * draw.count}".rstrip()
    for draw in street.draws:
        if draw.count:
            yield f"d dh {labels[draw.seat]} {''.join(draw.drawn) or UNKNOWN * draw.count}"
