"""A table is in one of four states."""

from enum import Enum, auto


class TableState(Enum):
    """A table is SAVING from the end of a hand's play until its game has stored the result."""

    IDLE = auto()
    PLAYING = auto()
    SAVING = auto()
    STOPPED = auto()


TRANSITIONS = {
    TableState.IDLE: {TableState.PLAYING, TableState.STOPPED},
    TableState.PLAYING: {TableState.SAVING, TableState.IDLE, TableState.STOPPED},  # IDLE if void
    TableState.SAVING: {TableState.IDLE, TableState.STOPPED},
    TableState.STOPPED: {TableState.STOPPED},
}
