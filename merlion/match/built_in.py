"""A built-in strategy as a player in a match."""

from random import Random

from twisted.internet.defer import Deferred

from merlion.games.occupants import Occupant, Question, Unconnected
from merlion.games.ports import Player, Post
from merlion.match.contender import Contender, Referee
from merlion.npc.strategies import STRATEGIES, Strategy
from merlion.protocol.events import Event, HoleCards


class BuiltIn(Contender):
    def __init__(self, spec: str, strategy: str) -> None:
        super().__init__(spec, strategy)
        self._strategy = STRATEGIES[strategy]

    def enter(self, referee: Referee) -> Deferred[None]:
        self._seed = referee.plan.seed
        return super().enter(referee)

    def occupant(self, player: Player, post: Post) -> Occupant:
        return _SeededNpc(player.name, self._strategy, f"{self._seed}:{player.id}")


class _SeededNpc(Unconnected):
    """Its dice are seeded for each hand, so the number of tables cannot change the result."""

    def __init__(self, name: str, strategy: Strategy, seed: str) -> None:
        super().__init__(name)
        self._strategy = strategy
        self._seed = seed
        self._rng = Random()

    def tell(self, event: Event) -> None:
        if isinstance(event, HoleCards):
            self._rng.seed(f"{self._seed}:{event.hand}")

    def ask(self, question: Question) -> None:
        question.answer_after(0, lambda view: self._strategy(view, self._rng))
