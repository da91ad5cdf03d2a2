"""Those who bust or leave are ranked here, and their places are stored before anyone is told."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import TypeAlias

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from merlion.games.retries import RetryTimer
from merlion.games.tournament.standings import Entrant, Field

# Players who go out at one moment, each with the stack that ranks them among the others.
Group: TypeAlias = list[tuple[Entrant, int]]


class Eliminations:
    """This ranks those who are due to go. `on_saved` is given their groups, worst place first.

    Whoever `is_offered_a_rebuy` is not ranked unless they decline, and then as of when they bust.
    """

    def __init__(
        self,
        field: Field,
        save: Callable[[Iterable[Entrant]], Deferred[bool]],
        on_saved: Callable[[list[list[Entrant]]], None],
        is_offered_a_rebuy: Callable[[Entrant], bool],
        clock: IReactorTime,
    ) -> None:
        self.unsaved: dict[Entrant, None] = {}  # ranked, but not yet told
        self._retry = RetryTimer(clock)
        self._is_stopped = False
        self._field = field
        self._save = save
        self._on_saved = on_saved
        self._busted: list[Group] = []
        self._leaving: dict[Entrant, None] = {}
        self._is_offered_a_rebuy = is_offered_a_rebuy
        self._deciding: dict[Entrant, tuple[int, int]] = {}  # with their moment and their stack
        self._declined: list[Entrant] = []

    @property
    def are_being_saved(self) -> bool:
        return bool(self.unsaved)

    @property
    def are_any_deciding(self) -> bool:
        """True while someone who has bust may yet be ranked below those who went out since."""
        return bool(self._deciding)

    def stop(self) -> None:
        """Make no more attempts, since a write after the run's result would bring it back."""
        self._is_stopped = True
        self._retry.cancel()

    def add_busted(self, group: Group, *, with_the_last: bool = False) -> None:
        if with_the_last and self._busted:
            self._busted[-1] += group
        elif group:
            self._busted.append(group)

    def add_leaver(self, entrant: Entrant) -> None:
        self._leaving[entrant] = None

    def note_rebuy(self, entrant: Entrant) -> None:
        self._deciding.pop(entrant, None)

    def decline(self, entrant: Entrant) -> None:
        self._declined.append(entrant)

    def settle(self) -> bool:
        """Rank all who are due to go, and start saving them. False if there are none."""
        busted, leaving = self._busted, sorted(self._leaving, key=lambda entrant: entrant.stack)
        declined, self._busted, self._leaving, self._declined = self._declined, [], {}, []
        busted = [[(e, stack) for e, stack in group if not e.stack] for group in busted]
        ranked = []
        for entrant in filter(self._deciding.__contains__, declined):
            moment, stack = self._deciding.pop(entrant)
            ranked.append(self._rank([(entrant, stack)], moment))
        without_chips = sum(map(len, busted)) + len(self._deciding)
        # Leavers go first, or giving up a hand could place higher than losing it.
        for entrant in leaving:
            is_playing = entrant.is_in_hand
            # Whoever is in a hand is noticed again at its end. The last one with chips has won.
            if entrant.stack and not is_playing and self._field.left - without_chips > 1:
                ranked.append(self._rank([(entrant, entrant.stack)], self._field.next_moment()))
        for group in busted:
            moment = self._field.next_moment()
            self._deciding |= {e: (moment, s) for e, s in group if self._is_offered_a_rebuy(e)}
            if out := [(e, stack) for e, stack in group if e not in self._deciding]:
                ranked.append(self._rank(out, moment))
        if ranked:
            self.unsaved = dict.fromkeys(chain.from_iterable(ranked))
            self._try_to_save(ranked)
        return bool(ranked)

    def _rank(self, group: Group, moment: int) -> list[Entrant]:
        self._field.put_out(group, moment)
        return [entrant for entrant, _ in sorted(group, key=lambda pair: pair[1])]

    def _try_to_save(self, ranked: list[list[Entrant]]) -> None:
        self._save(self.unsaved).addCallback(self._after_saving, ranked)

    def _after_saving(self, is_saved: bool, ranked: list[list[Entrant]]) -> None:
        if is_saved:
            self.unsaved = {}
            self._on_saved(ranked)
        elif not self._is_stopped:
            self._retry.retry(self._try_to_save, ranked)
