"""A league's hand is kept secret for as long as it would give an early fold away.

Someone who folds early is dealt a new hand while their old table still thinks that they are in.
So the new hand stays out of the standings, and from the spectators, until that fold is shown.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from merlion.games.participants import Participant


class EarlyFolds:
    """This calls `on_public` with a table's number once its hand has ended and hides nothing."""

    def __init__(self, on_public: Callable[[int], None]) -> None:
        self._on_public = on_public
        self._reasons_to_wait: dict[int, int] = {}  # by table
        # For each player, the tables that they have left unseen, and their later tables.
        self._unshown: dict[Participant, dict[int, list[int]]] = defaultdict(dict)

    def hand_dealt(self, table: int, players: Iterable[Participant]) -> None:
        self._reasons_to_wait[table] = 1
        for player in players:
            for later_tables in self._unshown[player].values():
                later_tables.append(table)
                self._reasons_to_wait[table] += 1

    def folded_early(self, table: int, player: Participant) -> None:
        self._unshown[player][table] = []

    def fold_shown(self, table: int, player: Participant) -> None:
        for later_table in self._unshown[player].pop(table, ()):
            self._drop_a_reason(later_table)

    def hand_ended(self, table: int, players: Iterable[Participant]) -> None:
        for player in players:  # Only a void hand has any fold left to show.
            self.fold_shown(table, player)
        self._drop_a_reason(table)

    def _drop_a_reason(self, table: int) -> None:
        self._reasons_to_wait[table] -= 1
        if not self._reasons_to_wait[table]:
            del self._reasons_to_wait[table]
            self._on_public(table)
