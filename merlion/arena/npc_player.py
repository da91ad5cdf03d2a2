"""A built-in strategy plays in a match through this class."""

from twisted.internet.defer import Deferred

from merlion.arena.match_player import MatchControl, MatchPlayer
from merlion.table.messages import Occupant


class NpcPlayer(MatchPlayer):
    """This NPC is seeded for each hand, so the number of tables cannot change a result."""

    def __init__(self, spec: str, strategy: str) -> None:
        super().__init__(spec, strategy)
        self._strategy = strategy

    def enter(self, control: MatchControl) -> Deferred[None]:
        self._seed = control.plan.seed
        return super().enter(control)

    def occupant(self, number: int) -> Occupant:
        seed = f"{self._seed}:{number}"
        return Occupant(self.name, is_marked_npc=True, strategy=self._strategy, seed=seed)
