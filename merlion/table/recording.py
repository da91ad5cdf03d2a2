"""A finished hand is written up here as the record that is stored."""

from collections.abc import Iterator, Mapping

from merlion.history import record as r
from merlion.poker import Hand, Pot, Result, Share
from merlion.poker.variants.custom import definition_of
from merlion.protocol.rows import Address
from merlion.table.context import TableRules
from merlion.table.seat import Seat


def record_of(
    hand_id: str,
    address: Address,
    rules: TableRules,
    hand: Hand,
    result: Result,
    seats: Mapping[int, Seat],
    start_and_end: tuple[float, float],
) -> r.HandRecord:
    rows = tuple(
        r.RecordedSeat(
            seat=number,
            name=seats[number].occupant.name,
            player=seats[number].occupant.account,
            npc=seats[number].occupant.is_marked_npc,
            cards=hand.cards_seen_by(number)[number],
            starting_stack=stack,
            finishing_stack=result.stacks[number],
        )
        for number, stack in hand.starting_stacks.items()
    )
    return r.HandRecord(
        **address,
        id=hand_id,
        table_size=rules.seats,
        started_at=start_and_end[0],
        finished_at=start_and_end[1],
        variant=hand.variant.name,
        blinds=(hand.stakes.small_blind, hand.stakes.big_blind),
        ante=hand.stakes.ante,
        big_blind_ante=hand.stakes.big_blind_ante,
        bet_sizes=(hand.stakes.min_bet, hand.stakes.big_bet),
        competition=rules.has_competition_rules,
        button=hand.positions.button,
        small_blind_seat=hand.positions.small_blind,
        big_blind_seat=hand.positions.big_blind,
        seats=rows,
        posts=tuple(r.RecordedPost(p.seat, p.kind, p.amount) for p in hand.posts),
        actions=tuple(
            r.RecordedAction(a.street, a.seat, a.move, a.amount, a.added) for a in hand.actions
        ),
        board=hand.board,
        shown=hand.shown,
        returned=_share(result.returned) if result.returned else None,
        pots=tuple(map(_pot, result.pots)),
        bring_in=hand.stakes.bring_in,
        bomb_pot=hand.is_bomb_pot,
        second_board=hand.second_board,
        draws=tuple(_draws(hand)),
        last_street=None if hand.variant.has_flop else hand.street,
        definition=definition_of(hand.variant),
    )


def _draws(hand: Hand) -> Iterator[r.RecordedDraw]:
    for at, public in enumerate(hand.draws_seen_by(None)):
        own = hand.draws_seen_by(public.seat)[at]
        yield r.RecordedDraw(own.street, own.seat, own.discards, own.drawn)


def _pot(pot: Pot) -> r.RecordedPot:
    parts = (
        r.RecordedPart(p.amount, tuple(map(_share, p.winners)), p.strength, p.is_low, p.board)
        for p in pot.parts
    )
    return r.RecordedPot(pot.amount, tuple(map(_share, pot.winners)), pot.strength, tuple(parts))


def _share(share: Share) -> r.RecordedShare:
    return r.RecordedShare(share.seat, share.amount)
