"""An object's states are named, and its transitions stand in one table."""

from collections.abc import Collection, Mapping
from enum import Enum
from typing import Generic, TypeVar

S = TypeVar("S", bound=Enum)


class StateMachine(Generic[S]):
    """This holds a `state`, and raises ValueError on a change that its table does not list."""

    def __init__(self, transitions: Mapping[S, Collection[S]], state: S) -> None:
        self.state = state
        self._transitions = transitions

    def move_to(self, state: S) -> None:
        if state not in self._transitions[self.state]:
            raise ValueError(f"{self.state} cannot be followed by {state}")
        self.state = state
