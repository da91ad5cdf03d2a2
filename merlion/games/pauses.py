"""These are the lengths of the pauses between hands."""

from merlion.history.record import HandRecord

SECONDS_BEFORE_FIRST_HAND = 1.0

_SECONDS_AFTER_HAND = 2.5
_SECONDS_AFTER_SHOWDOWN = 4.0
_SECONDS_AFTER_FAULT = 2.0


def pause_after(record: HandRecord | None, pace: float) -> float:
    if record is None:
        return _SECONDS_AFTER_FAULT  # Whatever the pace, so that a lasting fault cannot spin.
    return (_SECONDS_AFTER_SHOWDOWN if record.shown else _SECONDS_AFTER_HAND) * pace
