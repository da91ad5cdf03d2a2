"""A player's chips away from the tables, with a refill for whoever is broke."""

from twisted.internet.defer import Deferred

from merlion.games.ports import Player
from merlion.lobby.settings import RoomSettings
from merlion.store.store import Store


class Bankrolls:
    def __init__(self, settings: RoomSettings, store: Store) -> None:
        self._store = store
        self._starting_chips = settings.accounts.starting_chips
        self._cheapest_seat = min((game.buy_in[0] for game in settings.cash), default=1)
        self._cheapest_guest_seat = min(
            (game.buy_in[0] for game in settings.cash if not game.registered_only),
            default=self._cheapest_seat,
        )

    def count(self, player: Player) -> Deferred[int]:
        """Makes the refill first, if one is due."""
        cheapest = self._cheapest_seat if player.is_registered else self._cheapest_guest_seat
        return self._store.bankroll(
            player.id, refill_below=cheapest, refill_to=self._starting_chips
        )
