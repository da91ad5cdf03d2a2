"""A run of a tournament or a league passes through these states."""

from enum import Enum, auto


class RunState(Enum):
    """A pause is no state of its own, but a hold on a run that is RUNNING."""

    ANNOUNCED = auto()
    REGISTERING = auto()
    RUNNING = auto()
    LAST_HANDS = auto()  # No more are dealt, and those in play end or are voided.
    SETTLING = auto()  # Its result is being stored.
    OVER = auto()
    STOPPED = auto()  # The room or the node has let it go, and a restart will take it up.


TRANSITIONS = {
    RunState.ANNOUNCED: {RunState.REGISTERING, RunState.RUNNING, RunState.LAST_HANDS},
    RunState.REGISTERING: {RunState.RUNNING, RunState.LAST_HANDS},
    RunState.RUNNING: {RunState.LAST_HANDS},
    RunState.LAST_HANDS: {RunState.SETTLING},
    RunState.SETTLING: {RunState.OVER},
    RunState.OVER: set(),
    RunState.STOPPED: {RunState.OVER},  # Its result was already on its way to the store.
}
for _next_states in TRANSITIONS.values():
    _next_states.add(RunState.STOPPED)
