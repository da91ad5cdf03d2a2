"""The options of a `host` command become a game's settings here."""

from typing import Any

import msgspec

from merlion.games.cash.settings import CashSettings
from merlion.games.schedule import Schedule, Trigger
from merlion.games.tournament.levels import PRESETS
from merlion.games.tournament.settings import TournamentSettings
from merlion.poker.variants import mix_named
from merlion.protocol.commands import Host
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import quoted
from merlion.protocol.rows import HouseOptions

MAX_TOURNAMENT_PLAYERS = 100

_ACTION_SECONDS = {"slow": 40, "normal": 20, "fast": 12}
_PRESETS = {"slow": "deep", "normal": "regular", "fast": "turbo"}
_USUAL_SEATS = 9
_LEVELS_OF_LATE_ENTRY = 4
_AWAY_SECONDS = 1800  # Friends step away for longer than strangers do.


def game_settings(
    code: str, options: Host, pace: float, starting_chips: int
) -> CashSettings | TournamentSettings:
    """Return the game's settings, or raise a Refusal that names the option at fault."""
    try:
        if options.kind == "cash":
            return _cash(code, options, pace, starting_chips)
        return _tournament(code, options, pace, starting_chips)
    except ValueError as error:
        raise Refusal(Code.BAD_COMMAND, f"{error}.") from error


def _variant_and_seats(options: Host) -> dict[str, Any]:
    names = (options.variant,) if isinstance(options.variant, str) else options.variant
    names = tuple(name.strip().lower() for name in names)
    seats = options.seats or min(_USUAL_SEATS, mix_named(names).max_seats)
    return {"variant": names[0] if len(names) == 1 else names, "seats": seats}


def _house_options(options: Host) -> dict[str, Any]:
    keys = HouseOptions.__struct_fields__ if options.kind == "cash" else ()
    if unknown := [key for key in options.settings if key not in keys]:
        raise ValueError(f"{quoted(unknown[0])} is not a setting of a home {options.kind} game")
    checked = msgspec.convert(options.settings, HouseOptions)
    return {key: getattr(checked, key) for key in options.settings}


def _cash(code: str, options: Host, pace: float, starting_chips: int) -> CashSettings:
    if (options.entry, options.stack) != (None, None):
        raise ValueError("'entry' and 'stack' are for a tournament; a cash game has blinds")
    table = _variant_and_seats(options)
    settings = CashSettings(
        id=code,
        **table,
        **_house_options(options),
        blinds=options.blinds or (1, 2),
        npcs=min(options.npcs, table["seats"]),
        action_seconds=_ACTION_SECONDS[options.speed],
        away_seconds=_AWAY_SECONDS,
        pace=pace,
    )
    if options.npcs >= settings.seats:
        raise ValueError(f"'npcs' must be fewer than the {settings.seats} seats")
    if settings.buy_in[0] > starting_chips:
        raise ValueError(
            f"'blinds' must let a new player buy in, with a big blind of {starting_chips // 20:,} "
            "at most"
        )
    return settings


def _tournament(code: str, options: Host, pace: float, starting_chips: int) -> TournamentSettings:
    entry = options.entry or 0
    if options.blinds:
        raise ValueError("'blinds' are for a cash game; a tournament's follow its stack")
    if entry > starting_chips:
        raise ValueError(f"'entry' must be no more than a new player's {starting_chips:,} chips")
    if options.npcs >= MAX_TOURNAMENT_PLAYERS:
        raise ValueError(f"'npcs' must be fewer than {MAX_TOURNAMENT_PLAYERS}")
    preset = _PRESETS[options.speed]
    return TournamentSettings(
        id=code,
        start=Schedule(Trigger.BY_HOST),
        max_runs=1,
        **_variant_and_seats(options),
        **_house_options(options),
        npcs=options.npcs,
        max_players=MAX_TOURNAMENT_PLAYERS,
        entry=entry,
        paid_percent=30,
        stack=options.stack or 10_000,
        levels=preset,
        late_seconds=_LEVELS_OF_LATE_ENTRY * PRESETS[preset].level_seconds,
        last_call_seconds=15 * pace,
        re_entries=1,
        break_after_seconds=0,
        action_seconds=_ACTION_SECONDS[options.speed],
        pace=pace,
    )
