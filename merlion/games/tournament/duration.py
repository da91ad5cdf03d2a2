"""How long a tournament will last is estimated here, without playing it.

The usual rule is that play ends when the big blind is some share of all the chips. But that share
runs from 0.2% in a deep structure to 50% in a very fast one, and blinds that never rise never reach
it. So each second of play counts toward the end, and counts for more as that share grows.

The constants are fitted to the medians of `simulate`, for NPCs at no-limit hold'em.
"""

from collections.abc import Iterator
from math import inf

from merlion.games.tournament.levels import Level, level_after
from merlion.games.tournament.settings import TournamentSettings

_WEIGHTED_SECONDS = 41  # A large field needs this many at a pace of 1.
_WEIGHT_EXPONENT = 0.75
_MAX_SHARE = 0.1  # With fewer than ten big blinds in play, higher blinds end it no sooner.
_SMALL_FIELD_PLAYERS = 1.5  # A field of n needs (n - this) / n of a large one's weighted seconds.


def likely_seconds(settings: TournamentSettings, players: int, *, extra_chips: int = 0) -> float:
    """Return the likely time from start to finish, with breaks. It is 0 for fewer than two.

    `extra_chips` are all those that rebuys and add-ons bring. People are slower than NPCs, and
    play about as NPCs do at a `pace` of 3 or 4.
    """
    if players < 2:
        return 0
    chips = players * settings.stack + extra_chips
    pace = settings.pace or 1  # As in `simulate`.
    needed = _WEIGHTED_SECONDS * pace * (1 - _SMALL_FIELD_PLAYERS / players)
    play_seconds = break_seconds = 0.0
    for level in _every_level(settings):
        weight = min(level.big_blind / chips, _MAX_SHARE) ** _WEIGHT_EXPONENT
        seconds = level.seconds or settings.level_seconds
        if needed <= weight * seconds:
            play_seconds += needed / weight
            break
        needed -= weight * seconds
        play_seconds += seconds
        break_seconds += level.break_seconds
    if every := settings.seconds_between_breaks:
        break_seconds += play_seconds // every * settings.break_seconds
    return play_seconds + break_seconds


def _every_level(settings: TournamentSettings) -> Iterator[Level]:
    """Yield the listed levels and those after. The last, with the highest blinds, never ends."""
    listed = settings.blind_levels()
    yield from listed
    level = listed[-1]
    while (following := level_after(level)).big_blind > level.big_blind:
        yield (level := following)
    yield following._replace(seconds=inf)
