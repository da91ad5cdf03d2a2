"""A player's bankroll, the chips away from the tables, is counted and refilled here."""

from collections.abc import Iterable

from twisted.internet.defer import Deferred

from merlion.games.cash.settings import CashSettings
from merlion.games.settings import GameSettings
from merlion.games.tournament.settings import TournamentSettings
from merlion.lobby.settings import RoomSettings
from merlion.store.store import Store
from merlion.table.context import Player


class Bankrolls:
    """This refills a player who can afford no game. `games` is a live view of the listed ones."""

    def __init__(self, store: Store, games: Iterable[GameSettings]) -> None:
        self._store = store
        self._games = games

    def configure(self, settings: RoomSettings) -> None:
        self._starting_chips = settings.accounts.starting_chips

    def refill_and_count(self, player: Player, playing: Iterable[str]) -> Deferred[int]:
        """Return the player's bankroll, after a refill if one is due."""
        # A free tournament is left out, or nobody in a room that has one would ever be refilled.
        priced = [game for game in self._games if _price(game)]
        allowed = [g for g in priced if player.is_registered or not g.registered_only]
        cheapest = min(map(_price, allowed or priced), default=1)
        return self._store.bankroll(
            player.id, refill_below=cheapest, refill_to=self._starting_chips, playing=set(playing)
        )


def _price(game: GameSettings) -> int:
    if isinstance(game, CashSettings):
        return 0 if game.own_chips else game.buy_in[0]
    return game.entry if isinstance(game, TournamentSettings) else 0
