"""The blinds at each level come from a preset or from a list."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from attrs import frozen

from merlion.protocol.amounts import MAX_CHIPS

BREAK = "break"
MAX_MINUTES = 1440

# Either a small blind, a big blind, and perhaps an ante and minutes; or "break" and its minutes.
LevelRow: TypeAlias = tuple[float | str, ...]

_PRESET_LEVELS = 30
_FIRST_LEVEL_WITH_ANTES = 4
_ROUND_NUMBERS = (10, 12, 16, 20, 24, 30, 40, 50, 60, 80)  # A step goes from one to the next.


class Level(NamedTuple):
    """This is one level. With no `seconds`, it has the usual length. A break may follow it."""

    small_blind: int
    big_blind: int
    ante: int = 0
    seconds: float | None = None
    break_seconds: float = 0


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


def listed_levels(rows: Sequence[LevelRow]) -> tuple[Level, ...]:
    """Read a config's list of levels and breaks, or raise ValueError, naming the level at fault."""
    levels: list[Level] = []
    for row in rows:
        number = len(levels) + 1
        if BREAK not in row[:1]:
            levels.append(_level(number, [cell for cell in row if not isinstance(cell, str)]))
            if fault := fault_in(levels[-1], levels[-2] if number > 1 else None):
                raise ValueError(f"level {number} {fault}")
        elif not levels or len(row) != 2 or not 0 < float(row[1]) <= MAX_MINUTES:
            raise ValueError(
                f'has a break before level {number}; after a level, write ["break", 5]'
            )
        else:
            levels[-1] = levels[-1]._replace(break_seconds=60 * float(row[1]))
    if not levels:
        raise ValueError("needs at least one level")
    return tuple(levels)


def _level(number: int, row: Sequence[float]) -> Level:
    if len(row) not in (2, 3, 4) or not 0 <= min(row) <= max(row) <= MAX_CHIPS:
        raise ValueError(f"level {number} must be [small blind, big blind, ante, minutes]")
    return Level(int(row[0]), int(row[1]), int(sum(row[2:3])), 60 * row[3] if row[3:] else None)


def fault_in(level: Level, previous: Level | None) -> str | None:
    """Return what is wrong with a level, as the end of a sentence about it, or else None."""
    if level.small_blind > level.big_blind or not level.big_blind:
        return "needs a big blind at least as large as its small one"
    if max(level.big_blind, level.ante) > MAX_CHIPS:
        return f"has stakes above {MAX_CHIPS:,}"
    if level.seconds is not None and not 1 <= level.seconds <= 60 * MAX_MINUTES:
        return f"must last from a second to {MAX_MINUTES:,} minutes"
    is_lower = previous and (
        level.small_blind < previous.small_blind or level.big_blind < previous.big_blind
    )
    return "lowers the blinds" if is_lower else None


def level_after(level: Level) -> Level:
    """Past the last listed level, the stakes grow by half, and there are no more breaks."""
    small_blind, big_blind, ante = (min(-(-chips * 3 // 2), MAX_CHIPS) for chips in level[:3])
    return Level(small_blind, big_blind, ante, level.seconds)
