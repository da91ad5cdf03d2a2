"""A tournament's field is everyone who has entered a run, kept in the order of the standings."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from operator import attrgetter

from attrs import define
from sortedcontainers import SortedKeyList

from merlion.games.participants import Participant
from merlion.games.player_names import PlayerNames
from merlion.games.tournament.deal_shares import chip_shares, icm_shares
from merlion.games.tournament.payouts import paid_places, prizes_for, shares_by_chips
from merlion.games.tournament.settings import TournamentSettings
from merlion.history.money import (
    Award,
    AwardKind,
    Purchase,
    PurchaseKind,
    bounty_of,
    count_of,
    pool_of,
    total_of,
)
from merlion.history.result import Finish
from merlion.history.saved import EarlyEnd

_IN, _OUT = 0, 1


@define(eq=False, kw_only=True)
class Entrant(Participant):
    """This is one row of the standings, however often its player has entered."""

    order: int = 0
    purchases: tuple[Purchase, ...] = ()
    pending: tuple[Purchase, ...] = ()  # those that take effect when their hand ends
    bounty: int = 0  # on their head
    bounties: int = 0  # that they have won
    rank: tuple[int, int, int] = (_OUT, 0, 0)  # the lower the better; equal ranks share a place
    waiting_since: float | None = None  # in seconds of play: from an entry or a move, to cards

    @property
    def entries(self) -> int:
        return count_of(PurchaseKind.ENTRY, self.purchases)

    @property
    def rebuys(self) -> int:
        return count_of(PurchaseKind.REBUY, self.purchases)

    @property
    def table_id(self) -> str | None:
        return self.table.address["table"] if self.table else None

    @property
    def is_in(self) -> bool:
        return self.rank[0] == _IN

    @property
    def exit(self) -> tuple[int, int] | None:
        """The number of the moment at which they went out, and the stack that ranks them in it."""
        return None if self.is_in else (-self.rank[1], -self.rank[2])


class Field:
    """This keeps the entrants sorted, so that no hand and no page of standings scans them all."""

    def __init__(self, settings: TournamentSettings, people: dict[int, Entrant]) -> None:
        self.people = people
        self.by_name: dict[str, Entrant] = {}  # by the name with its case folded
        self.names = PlayerNames()  # of those who are still in
        self.left = 0
        self.entries = 0
        self.paid_in = 0  # to the pool
        self.chips = 0
        self.settings = settings
        self._ranking: SortedKeyList[Entrant, tuple[int, ...]] = SortedKeyList(
            key=lambda entrant: (*entrant.rank, entrant.order)
        )
        self._orders = count()
        self._last_exit = 0

    def __len__(self) -> int:
        return len(self._ranking)

    def __iter__(self) -> Iterator[Entrant]:
        return iter(self._ranking)

    @property
    def pool(self) -> int:
        return max(self.paid_in, self.settings.guarantee)

    @property
    def places_paid(self) -> int:
        return paid_places(self.settings, len(self))

    @property
    def prizes(self) -> tuple[int, ...]:
        return prizes_for(self.settings, len(self), self.paid_in)

    def is_in_the_money(self, newcomers: int = 0) -> bool:
        """True when more than the winner is paid, and play has left only those sure of a prize."""
        paid = paid_places(self.settings, len(self) + newcomers)
        return paid > 1 and self.left <= paid and self.left < len(self)

    def enter(self, entrant: Entrant, purchases: Sequence[Purchase]) -> None:
        """Put a new entrant in play with their `stack`, or one who was out back in play."""
        if not entrant.purchases:
            entrant.order = next(self._orders)
            self.by_name[entrant.name.casefold()] = entrant
            self._ranking.add(entrant)
            if entrant.id:
                self.people[entrant.id] = entrant
        entrant.purchases += tuple(purchases)
        entrant.bounty += bounty_of(purchases)
        self.entries += count_of(PurchaseKind.ENTRY, purchases)
        self.paid_in += pool_of(purchases)
        self.left += 1
        self.names.add(entrant)
        self.update(entrant)

    def buy(self, entrant: Entrant, purchases: tuple[Purchase, ...]) -> None:
        """Count a rebuy or an add-on in the pool. Its chips and its bounty wait for `deliver`."""
        entrant.purchases += purchases
        entrant.pending += purchases
        self.paid_in += pool_of(purchases)

    def deliver(self, entrant: Entrant) -> None:
        pending, entrant.pending = entrant.pending, ()
        entrant.stack += self.settings.chips_for(pending)
        entrant.bounty += bounty_of(pending)
        self.update(entrant)

    def restore_exit(self, entrant: Entrant, moment: int, stack: int) -> None:
        self._rerank(entrant, 0, (_OUT, -moment, -stack))
        self._last_exit, self.left = max(self._last_exit, moment), self.left - 1
        self.names.discard(entrant)

    def unregister(self, entrant: Entrant) -> None:
        """Remove an entrant before the start, as if they had never entered."""
        del self.people[entrant.id], self.by_name[entrant.name.casefold()]
        self._ranking.remove(entrant)
        self.entries -= entrant.entries
        self.paid_in -= pool_of(entrant.purchases)
        self.left -= 1
        self.names.discard(entrant)
        self.chips -= entrant.stack

    def update(self, entrant: Entrant) -> None:
        """Rank someone who is still in by their present stack."""
        if entrant.rank != (rank := (_IN, -entrant.stack, 0)):
            self._rerank(entrant, entrant.stack, rank)

    def next_moment(self) -> int:
        self._last_exit += 1
        return self._last_exit

    def put_out(self, together: Iterable[tuple[Entrant, int]], moment: int) -> None:
        """Rank players who go at one moment, each by the stack that is given with them."""
        for entrant, stack in together:
            self._rerank(entrant, 0, (_OUT, -moment, -stack))
            self.left -= 1
            self.names.discard(entrant)

    def page(self, offset: int, limit: int) -> list[Entrant]:
        return list(self._ranking.islice(min(offset, len(self)), min(offset + limit, len(self))))

    def find(self, search: str) -> Sequence[Entrant]:
        """Return, in order, those whose names hold `search`."""
        if not search:
            return self._ranking
        found = (entrant for name, entrant in self.by_name.items() if search in name)
        return sorted(found, key=attrgetter("rank", "order"))

    def place(self, entrant: Entrant) -> int:
        return self._ranking.bisect_key_left(entrant.rank) + 1

    def prize(self, entrant: Entrant) -> int:
        """Return the prize for their place as it stands. A shared place splits those it spans."""
        first = self.place(entrant) - 1
        if first >= self.places_paid:
            return 0
        end = self._ranking.bisect_key_left((*entrant.rank, sys.maxsize))
        each, odd_chips = divmod(sum(self.prizes[first:end]), end - first)
        return each + (self._ranking.index(entrant) - first < odd_chips)

    def shares(self, how: EarlyEnd | None) -> dict[Entrant, int]:
        """Return what those still in get of the prizes that are left, if they are to be shared."""
        if how in (None, EarlyEnd.REFUND):
            return {}
        left = self.page(0, self.left)
        stacks, prizes = [entrant.stack for entrant in left], self.prizes[: len(left)]
        if how == EarlyEnd.SHARE_BY_CHIPS:
            amounts = shares_by_chips(sum(prizes), stacks)
        else:
            amounts = (icm_shares if how == EarlyEnd.DEAL_BY_ICM else chip_shares)(stacks, prizes)
        return dict(zip(left, amounts, strict=True))

    def finishes(self, early_end: EarlyEnd | None) -> Iterator[Finish]:
        """Yield the final rows.

        Whoever is still in collects their own bounty, and the winner those of any who withdrew.
        """
        shares = self.shares(early_end)
        is_deal = early_end in (EarlyEnd.DEAL_BY_ICM, EarlyEnd.DEAL_BY_CHIPS)
        unclaimed = sum(entrant.bounty for entrant in self._ranking.islice(self.left))
        for entrant in self:
            prize = shares[entrant] if entrant in shares else self.prize(entrant)
            bounties, unclaimed = entrant.bounties + entrant.bounty * entrant.is_in + unclaimed, 0
            kind = AwardKind.DEAL if is_deal and entrant.is_in else AwardKind.PRIZE
            awards = Award(kind, prize), Award(AwardKind.BOUNTY, bounties)
            yield Finish(
                place=self.place(entrant),
                name=entrant.name,
                player=entrant.occupant.account,
                npc=entrant.occupant.is_marked_npc,
                stack=entrant.stack,
                entries=entrant.entries,
                rebuys=entrant.rebuys,
                spent=total_of(entrant.purchases),
                prize=prize,
                bounties=bounties,
                purchases=entrant.purchases,
                awards=tuple(award for award in awards if award.chips),
            )

    def _rerank(self, entrant: Entrant, stack: int, rank: tuple[int, int, int]) -> None:
        self._ranking.remove(entrant)
        self.chips += stack + (entrant.rank[1] if entrant.is_in else 0)
        entrant.stack, entrant.rank = stack, rank
        self._ranking.add(entrant)
