"""This module cuts records down to what one player saw."""

from collections.abc import Iterable

from merlion.history.record import HandRecord, RecordedAction, RecordedPost
from merlion.history.result import RunResult
from merlion.poker import Acted, Posted, Share
from merlion.poker.ranking import category_of
from merlion.poker.visibility import visible_cards
from merlion.protocol.rows import (
    ActionRow,
    PastFinish,
    PastHand,
    PastSeatRow,
    PostRow,
    PotRow,
    iso_time,
)


def as_seen_by(record: HandRecord, player: int) -> PastHand:
    own_seat = next((row.seat for row in record.seats if row.player == player), None)
    cards = visible_cards({row.seat: row.cards for row in record.seats}, record.shown, own_seat)
    seats = tuple(
        PastSeatRow(
            seat=row.seat,
            name=row.name,
            npc=row.npc,
            starting_stack=row.starting_stack,
            stack=row.finishing_stack,
            cards=cards.get(row.seat, ()),
        )
        for row in record.seats
    )
    return PastHand(
        hand=record.id,
        game=record.game,
        run=record.run,
        table=record.table,
        finished_at=iso_time(record.finished_at),
        variant=record.variant,
        blinds=record.blinds,
        ante=record.ante,
        big_blind_ante=record.big_blind_ante,
        size=record.table_size,
        button=record.button,
        shown=record.shown,
        seat=own_seat,
        cards=() if own_seat is None else cards[own_seat],
        seats=seats,
        posts=post_rows(record.posts),
        actions=action_rows(record.actions),
        board=record.board,
        returned=uncalled_bet(record),
        pots=pot_rows(record),
    )


def own_finish(result: RunResult) -> PastFinish:
    """Make a player's row from a result that holds only one player's finish."""
    (finish,) = result.finishes
    return PastFinish(
        game=result.game,
        run=result.run,
        finished_at=iso_time(result.finished_at),
        place=finish.place,
        players=result.players,
        entry=result.entry,
        entries=finish.entries,
        prize=finish.prize,
        kind=result.kind,
        score=finish.score,
    )


def post_rows(posts: Iterable[Posted | RecordedPost]) -> tuple[PostRow, ...]:
    return tuple(PostRow(post.seat, post.kind, post.amount) for post in posts)


def action_rows(actions: Iterable[Acted | RecordedAction]) -> tuple[ActionRow, ...]:
    return tuple(
        ActionRow(a.street.name.lower(), a.seat, a.move, a.amount, a.added) for a in actions
    )


def uncalled_bet(record: HandRecord) -> Share | None:
    return Share(*record.returned) if record.returned else None


def pot_rows(record: HandRecord) -> tuple[PotRow, ...]:
    return tuple(
        PotRow(
            pot.amount,
            tuple(Share(*share) for share in pot.winners),
            category_of(pot.strength).label if pot.strength else None,
        )
        for pot in record.pots
    )
