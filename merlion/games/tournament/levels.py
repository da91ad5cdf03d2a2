"""The blinds at each level come from a preset or from a list."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from attrs import frozen

from merlion.protocol.amounts import MAX_CHIPS

_PRESET_LEVELS = 30
_FIRST_LEVEL_WITH_ANTES = 4
_ROUND_NUMBERS = (10, 12, 16, 20, 24, 30, 40, 50, 60, 80)  # A step goes from one to the next.


class Level(NamedTuple):
    """These are the stakes of one level."""

    small_blind: int
    big_blind: int
    ante: int = 0


@frozen
class Preset:
    """This is a named structure. Each level raises the big blind by the next of `steps`."""

    starting_big_blinds: int
    steps: tuple[int, ...]
    level_seconds: int


PRESETS = {
    "turbo": Preset(starting_big_blinds=50, steps=(2,), level_seconds=180),
    "regular": Preset(starting_big_blinds=100, steps=(2, 1), level_seconds=300),
    "deep": Preset(starting_big_blinds=250, steps=(1,), level_seconds=600),
}


def preset_levels(preset: Preset, stack: int, *, big_blind_ante: bool) -> tuple[Level, ...]:
    """Scale a preset to the starting stack, so that it means the same at any size."""
    sizes = [2, 4, 6, 8, *(base * 10**power for power in range(14) for base in _ROUND_NUMBERS)]
    step = max(0, sum(size * preset.starting_big_blinds <= stack for size in sizes) - 1)
    levels = []
    for number in range(1, _PRESET_LEVELS + 1):
        big_blind = min(sizes[step], MAX_CHIPS)
        ante = big_blind if big_blind_ante else big_blind // 10
        levels.append(Level(big_blind // 2, big_blind, ante * (number >= _FIRST_LEVEL_WITH_ANTES)))
        step += preset.steps[(number - 1) % len(preset.steps)]
    return tuple(levels)


def listed_levels(rows: Sequence[Sequence[int]]) -> tuple[Level, ...]:
    """Read a config's list of levels, or raise ValueError, naming the level at fault."""
    if not rows:
        raise ValueError("needs at least one level")
    for number, row in enumerate(rows, start=1):
        if len(row) not in (2, 3) or not 0 <= min(row) <= max(row) <= MAX_CHIPS:
            raise ValueError(f"level {number} must be [small blind, big blind, ante]")
        if row[0] > row[1] or not row[1]:
            raise ValueError(f"level {number} needs a big blind at least as large as its small one")
    levels = tuple(Level(*row) for row in rows)
    for number, (last, level) in enumerate(pairwise(levels), start=2):
        if level.small_blind < last.small_blind or level.big_blind < last.big_blind:
            raise ValueError(f"level {number} lowers the blinds")
    return levels


def level_after(level: Level) -> Level:
    """Past the last listed level, everything grows by half."""
    return Level(*(min(-(-chips * 3 // 2), MAX_CHIPS) for chips in level))
