"""A run's watchers. They see one hand at a time, and only once it is over."""

from merlion.games.league.deals import Deal
from merlion.games.ports import Surroundings
from merlion.games.snapshot import snapshot


class Gallery:
    def __init__(self, game: str, run: int, surroundings: Surroundings) -> None:
        self.watchers: set[int] = set()
        self._game = game
        self._run = run
        self._surroundings = surroundings
        self._featured: Deal | None = None

    def admit(self, player: int) -> None:
        if player not in self.watchers:
            self.watchers.add(player)
            self._surroundings.post.enrol(player, self._game, self._run, playing=False)

    def dismiss(self, player: int) -> None:
        if player in self.watchers:
            self.watchers.remove(player)
            self._surroundings.post.release(player, self._game, self._run, playing=False)

    def consider(self, deal: Deal) -> None:
        """Record a hand that is about to start, if one is wanted."""
        if self.watchers and self._featured is None:
            self._featured = deal
            deal.table.transcript = [snapshot(deal.table, None)]

    def show(self, deal: Deal) -> None:
        if deal is self._featured:
            self._featured = None
            for event in deal.table.transcript or ():
                for player in self.watchers:
                    self._surroundings.post.tell(player, event)
