"""Whoever is in a seat. A table treats them all alike."""

from collections.abc import Callable, Collection, Container
from random import Random
from typing import Protocol

from merlion.games.ports import Player, Post
from merlion.games.settings import GameSettings
from merlion.history.saved import SavedPlayer
from merlion.npc.nicknames import pick_nickname
from merlion.npc.strategies import FOLD_EARLY, STRATEGIES
from merlion.npc.textbook.preflop import is_unplayable
from merlion.poker import Action, Positions, SeatView
from merlion.poker.cards import Cards
from merlion.protocol.events import Event, YourTurn
from merlion.protocol.rows import Address

THINKING_SECONDS = (0.5, 3.0)


class Question(Protocol):
    """An open turn, as its occupant may use it."""

    def prompt(self) -> YourTurn: ...

    def answer_after(self, seconds: float, decide: Callable[[SeatView], Action]) -> None: ...


class Occupant(Protocol):
    name: str
    player: int | None  # whose chips these are; None for the house's
    is_marked_npc: bool

    def arrive(self, address: Address) -> None: ...

    def depart(self, address: Address) -> None: ...

    def tell(self, event: Event) -> None:
        """Something that only this seat may know."""

    def ask(self, question: Question) -> None:
        """The answer must come later, never from within this call."""


class Person:
    """A signed-in player. Their answers come back as commands."""

    def __init__(self, player: Player, post: Post) -> None:
        self.name = player.name
        self.player: int | None = player.id
        self.is_marked_npc = False
        self._id = player.id
        self._post = post

    def arrive(self, address: Address) -> None:
        self._post.attach(self._id, address, seated=True)

    def depart(self, address: Address) -> None:
        self._post.detach(self._id, address, seated=True)

    def tell(self, event: Event) -> None:
        self._post.tell(self._id, event)

    def ask(self, question: Question) -> None:
        self.tell(question.prompt())


class OutsideBot(Person):
    """A program that is connected like a person, but has no account."""

    def __init__(self, player: Player, post: Post) -> None:
        super().__init__(player, post)
        self.player = None
        self.is_marked_npc = True


class Unconnected:
    """Learns all it needs at its turn, so it listens to nothing else."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.player: int | None = None
        self.is_marked_npc = True

    def arrive(self, address: Address) -> None:
        pass

    def depart(self, address: Address) -> None:
        pass

    def tell(self, event: Event) -> None:
        pass


class Npc(Unconnected):
    def __init__(
        self,
        settings: GameSettings,
        rng: Random,
        names_taken: Container[str] = (),
        saved: SavedPlayer | None = None,
    ) -> None:
        super().__init__(saved.name if saved else pick_nickname(rng, names_taken))
        self.is_marked_npc = not settings.hide_npcs
        strategy = saved.strategy if saved else None
        if strategy not in STRATEGIES:
            (strategy,) = rng.choices(list(settings.npc_mix), list(settings.npc_mix.values()))
        self.strategy = strategy
        self._strategy = STRATEGIES[strategy]
        self._folds_early = strategy in FOLD_EARLY and settings.variant != "plo"
        self._settings = settings
        self._rng = rng

    def ask(self, question: Question) -> None:
        # The time is drawn before the cards are looked at, and never runs out the clock.
        seconds = self._rng.uniform(*THINKING_SECONDS) * self._settings.pace
        seconds = min(seconds, 0.9 * self._settings.action_seconds)
        question.answer_after(seconds, lambda view: self._strategy(view, self._rng))

    def folds_on_the_deal(
        self, cards: Cards, seat: int, seats: Collection[int], positions: Positions
    ) -> bool:
        return self._folds_early and is_unplayable(cards, seat, seats, positions)


def saved_identity(occupant: Occupant) -> SavedPlayer:
    strategy = occupant.strategy if isinstance(occupant, Npc) else None
    return SavedPlayer(name=occupant.name, player=occupant.player, strategy=strategy)


def restored_occupant(
    row: SavedPlayer, settings: GameSettings, post: Post, rng: Random
) -> Occupant:
    if row.player is None:
        return Npc(settings, rng, saved=row)
    return Person(Player(row.player, row.name, is_registered=False), post)
