"""This records which node holds each player's connection."""

from collections.abc import Callable
from math import inf, nextafter

from merlion.lobby.presence import Presence


class PlayerLocations:
    """This maps players `here` to their sign-in time, and those `elsewhere` to a node too."""

    presence: Presence

    def __init__(self, name: str, now: Callable[[], float]) -> None:
        self.here: dict[int, float] = {}
        self.elsewhere: dict[int, tuple[float, str]] = {}
        self._name = name
        self._now = now

    def node_of(self, player: int) -> str | None:
        """Return the other node that a player is connected to, if there is one."""
        claim = self.elsewhere.get(player)
        return claim[1] if claim else None

    def on(self, node: str) -> list[int]:
        return [player for player, (_, name) in self.elsewhere.items() if name == node]

    def arrived_here(self, player: int) -> float:
        """Record a sign-in, and return a time later than their last, whatever the clocks say."""
        last = self._latest_sign_in(player)[0]
        self.elsewhere.pop(player, None)
        timestamp = self.here[player] = max(self._now(), nextafter(last, inf))
        return timestamp

    def arrived(self, player: int, timestamp: float, node: str) -> bool:
        """Record a sign-in at another node, but leave it to the caller to tell their games.

        Return False if it, or a later sign-in, is known already.
        """
        if (timestamp, node) <= self._latest_sign_in(player):
            return False
        self.elsewhere[player] = timestamp, node
        if self.here.pop(player, None):
            self.presence.give_way(player)
        return True

    def departed(self, player: int, node: str) -> None:
        if self.node_of(player) == node:
            del self.elsewhere[player]
            self.presence.tell_games(player, is_connected=False)

    def replace(self, node: str, players: dict[int, float]) -> list[int]:
        """Replace the list of a node's players, and return those whose sign-in was not known."""
        for player in self.on(node):
            if player not in players:
                self.departed(player, node)
        return [player for player, at in players.items() if self.arrived(player, at, node)]

    def _latest_sign_in(self, player: int) -> tuple[float, str]:
        return self.elsewhere.get(player) or (self.here.get(player, 0), self._name)

    def __contains__(self, player: int) -> bool:
        return player in self.here or player in self.elsewhere
