"""Which node holds each player's connection."""

from collections.abc import Callable
from math import inf, nextafter

from merlion.lobby.presence import Presence


class PlayerLocations:
    """`elsewhere` has the stamp of each player's sign-in and their node, and `here` the stamp."""

    presence: Presence

    def __init__(self, name: str, now: Callable[[], float]) -> None:
        self.here: dict[int, float] = {}
        self.elsewhere: dict[int, tuple[float, str]] = {}
        self._name = name
        self._now = now

    def node_of(self, player: int) -> str | None:
        """None if it is this one, or none."""
        claim = self.elsewhere.get(player)
        return claim[1] if claim else None

    def on(self, node: str) -> list[int]:
        return [player for player, (_, holder) in self.elsewhere.items() if holder == node]

    def arrived_here(self, player: int) -> float:
        """The stamp is later than any that is known of them, whatever the nodes' clocks say."""
        last = self._claim_on(player)[0]
        self.elsewhere.pop(player, None)
        stamp = self.here[player] = max(self._now(), nextafter(last, inf))
        return stamp

    def arrived(self, player: int, stamp: float, node: str) -> bool:
        """False if it, or a later sign-in, is known already. Their games are not yet told."""
        if (stamp, node) <= self._claim_on(player):
            return False
        self.elsewhere[player] = stamp, node
        if self.here.pop(player, None):
            self.presence.give_way(player)
        return True

    def departed(self, player: int, node: str) -> None:
        if self.node_of(player) == node:
            del self.elsewhere[player]
            self.presence.tell_games(player, is_connected=False)

    def replace(self, node: str, players: dict[int, float]) -> list[int]:
        """All of that node's. Returns those whose sign-in was news."""
        for player in self.on(node):
            if player not in players:
                self.departed(player, node)
        return [player for player, stamp in players.items() if self.arrived(player, stamp, node)]

    def _claim_on(self, player: int) -> tuple[float, str]:
        return self.elsewhere.get(player) or (self.here.get(player, 0), self._name)

    def __contains__(self, player: int) -> bool:
        return player in self.here or player in self.elsewhere
