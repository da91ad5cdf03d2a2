"""Writing up a finished hand."""

from typing import TYPE_CHECKING

from merlion.history import record as r
from merlion.poker import Result, Share

if TYPE_CHECKING:
    from merlion.games.dealer import Dealer


def record_of(dealer: "Dealer", result: Result) -> r.HandRecord:
    hand, table = dealer.hand, dealer.table
    seats = tuple(
        r.RecordedSeat(
            seat=number,
            name=dealer.seats[number].occupant.name,
            player=dealer.seats[number].occupant.player,
            npc=dealer.seats[number].occupant.is_marked_npc,
            cards=hand.cards_seen_by(number)[number],
            starting_stack=stack,
            finishing_stack=result.stacks[number],
        )
        for number, stack in hand.starting_stacks.items()
    )
    return r.HandRecord(
        **table.address,
        id=dealer.hand_id,
        table_size=table.settings.seats,
        started_at=dealer.started_at,
        finished_at=table.surroundings.clock.wall_time(),
        variant=hand.variant.name,
        blinds=(hand.stakes.small_blind, hand.stakes.big_blind),
        ante=hand.stakes.ante,
        big_blind_ante=hand.stakes.big_blind_ante,
        bet_sizes=(hand.stakes.min_bet, hand.stakes.big_bet),
        competition=table.settings.has_competition_rules,
        button=hand.positions.button,
        small_blind_seat=hand.positions.small_blind,
        big_blind_seat=hand.positions.big_blind,
        seats=seats,
        posts=tuple(r.RecordedPost(p.seat, p.kind, p.amount) for p in hand.posts),
        actions=tuple(
            r.RecordedAction(a.street, a.seat, a.move, a.amount, a.added) for a in hand.actions
        ),
        board=hand.board,
        shown=hand.shown,
        returned=_share(result.returned) if result.returned else None,
        pots=tuple(
            r.RecordedPot(pot.amount, tuple(map(_share, pot.winners)), pot.strength)
            for pot in result.pots
        ),
    )


def _share(share: Share) -> r.RecordedShare:
    return r.RecordedShare(share.seat, share.amount)
