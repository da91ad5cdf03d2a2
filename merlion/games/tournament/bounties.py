"""Who wins the bounty of each player that a hand knocks out is worked out here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from merlion.games.tournament.standings import Entrant
from merlion.history.record import HandRecord, RecordedPot
from merlion.history.saved import SavedPlayer
from merlion.poker import Move, PostKind
from merlion.protocol.events import BountyWon
from merlion.protocol.rows import Address


class BountyShare(NamedTuple):
    """This is one seat's share of a bounty: `chips` to keep, and some that go `on_head`."""

    winner: int
    loser: int
    chips: int
    on_head: int


def take_bounties(
    record: HandRecord, rows: dict[int, SavedPlayer], *, is_progressive: bool
) -> list[BountyShare]:
    """Move a hand's bounties among the `rows` to be stored with it, and return the shares."""
    bounties = {seat: row.bounty for seat, row in rows.items()}
    shares = list(bounty_shares(record, bounties, is_progressive=is_progressive))
    for winner, loser, chips, on_head in shares:
        row = rows[winner]
        rows[winner] = replace(row, bounties=row.bounties + chips, bounty=row.bounty + on_head)
        rows[loser] = replace(rows[loser], bounty=0)
    return shares


def award_bounties(
    shares: Iterable[BountyShare], players: Mapping[int, Entrant], table: Address
) -> list[BountyWon]:
    """Do the same among the players, once the hand is stored, and return what to announce."""
    events = []
    for share in shares:
        winner, loser = players[share.winner], players[share.loser]
        winner.bounties += share.chips
        winner.bounty += share.on_head
        loser.bounty = 0
        names = {"name": winner.name, "loser": loser.name}
        events.append(BountyWon(**table, **names, chips=share.chips, bounty=winner.bounty))
    return events


def bounty_shares(
    record: HandRecord, bounties: Mapping[int, int], *, is_progressive: bool
) -> Iterator[BountyShare]:
    """Yield the shares of the `bounties`, by seat, of those who lost their last chip.

    All who won any of the pot that held that chip share equally, and odd chips go to the first
    from the button's left. Half of a progressive share goes on its winner's head.
    """
    for loser in (row.seat for row in record.seats if not row.finishing_stack):
        if not bounties[loser]:
            continue
        paid = {share.seat for share in _last_pot_of(loser, record).winners if share.amount}
        winners = [row.seat for row in record.seats if row.seat in paid]
        each, odd_chips = divmod(bounties[loser], len(winners))
        for index, winner in enumerate(winners):
            share = each + (index < odd_chips)
            on_head = share // 2 if is_progressive else 0
            yield BountyShare(winner, loser, share - on_head, on_head)


def _last_pot_of(seat: int, record: HandRecord) -> RecordedPot:
    """Return the last pot with chips in it that a seat could win.

    Each smaller stake of a player who has not folded closes one pot.
    """
    staked = Counter(dict.fromkeys((row.seat for row in record.seats), 0))
    for post in record.posts:
        if post.kind != PostKind.ANTE or not record.big_blind_ante:  # That ante is dead money.
            staked[post.seat] += post.amount
    for action in record.actions:
        staked[action.seat] += action.added
    folded = {action.seat for action in record.actions if action.move == Move.FOLD}
    smaller = {chips for s, chips in staked.items() if s not in folded and chips < staked[seat]}
    return next(pot for pot in reversed(record.pots[: len(smaller) + 1]) if pot.amount)
