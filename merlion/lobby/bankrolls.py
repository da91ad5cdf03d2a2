"""A player's chips away from the tables, with a refill for whoever is broke."""

from collections.abc import Iterable

from twisted.internet.defer import Deferred

from merlion.games.ports import Player
from merlion.lobby.settings import RoomSettings
from merlion.store.store import Store


class Bankrolls:
    def __init__(self, settings: RoomSettings, store: Store) -> None:
        self._store = store
        self._starting_chips = settings.accounts.starting_chips
        # A free tournament is left out, or nobody in a room that has one would ever be refilled.
        prices = [(game.buy_in[0], game.registered_only) for game in settings.cash]
        prices += [(game.entry, game.registered_only) for game in settings.tournament if game.entry]
        self._cheapest_seat = min((price for price, _ in prices), default=1)
        self._cheapest_guest_seat = min(
            (price for price, is_closed in prices if not is_closed), default=self._cheapest_seat
        )

    def count(self, player: Player, playing: Iterable[str]) -> Deferred[int]:
        """Makes the refill first, if one is due."""
        cheapest = self._cheapest_seat if player.is_registered else self._cheapest_guest_seat
        return self._store.bankroll(
            player.id, refill_below=cheapest, refill_to=self._starting_chips, playing=set(playing)
        )
