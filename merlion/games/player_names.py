"""The few names that a game's row in the list shows are chosen here."""

from collections.abc import Iterable

from sortedcontainers import SortedSet

from merlion.games.participants import Participant

NAMES_LISTED = 10


class PlayerNames:
    """This keeps names sorted, so that no row scans a field: people, and then marked NPCs.

    Each group is in alphabetical order. The order of arrival would give hidden NPCs away, and
    that of the standings would change with every hand.
    """

    def __init__(self, players: Iterable[Participant] = ()) -> None:
        self._keys = SortedSet(map(_key, players))

    @property
    def listed(self) -> tuple[str, ...]:
        return tuple(name for *_, name in self._keys.islice(stop=NAMES_LISTED))

    def add(self, player: Participant) -> None:
        self._keys.add(_key(player))

    def discard(self, player: Participant) -> None:
        self._keys.discard(_key(player))


def _key(player: Participant) -> tuple[bool, str, str]:
    return player.occupant.is_marked_npc, player.name.casefold(), player.name
