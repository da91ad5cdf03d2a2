"""The options of a `host` command become a game's settings here."""

from typing import Any, Protocol, TypeAlias, TypeVar

from attrs import asdict, evolve, fields_dict
from msgspec.structs import replace

from merlion.games.cash.settings import CashSettings, HomeCashSettings
from merlion.games.run_settings import MAX_SECONDS
from merlion.games.schedule import Schedule, Trigger, zone_named
from merlion.games.settings import GameSettings
from merlion.games.tournament.levels import PRESETS
from merlion.games.tournament.settings import TournamentSettings
from merlion.protocol.commands import Host
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.parsing import MAX_LINE_BYTES, build_command
from merlion.protocol.plain_text import did_you_mean, quoted, sentence
from merlion.protocol.rows import iso_time

HomeGameSettings: TypeAlias = HomeCashSettings | TournamentSettings
S = TypeVar("S", bound=GameSettings)

USUAL_MAX_PLAYERS = 100

_CLASSES = {"cash": HomeCashSettings, "tournament": TournamentSettings}
# These would spend the house's chips, the room's time or its disk.
_OPERATORS_KEYS = ("id", "host", "pace", "guarantee", "max_runs", "results_days")
_ACTION_SECONDS = {"slow": 40, "normal": 20, "fast": 12}
_PRESETS = {"slow": "deep", "normal": "regular", "fast": "turbo"}
_MAX_CHARACTERS = 2 * MAX_LINE_BYTES  # They are stored again for every guest who comes.
_LEVELS_OF_LATE_ENTRY = 4
_CLUB_RESULTS_DAYS = 36_500  # Its seasons are worked out from them.
_AWAY_SECONDS = 1800  # Friends step away for longer than strangers do.


class SettingsReader(Protocol):
    """This reads keys as the config's are read."""

    def read_settings(self, kind: type[S], keys: dict[str, Any]) -> S:
        """Return the settings, or raise a Refusal whose `field` is the first key at fault."""


def bad_setting(key: str, fault: str) -> Refusal:
    return Refusal(Code.BAD_COMMAND, sentence(f"'{key}' {fault}"), key)


def read_schedule(start: object, timezone: object) -> tuple[Schedule, str]:
    """Return a typed start in a typed zone, with that zone's name, or raise a Refusal."""
    try:
        zone = zone_named(str(timezone)).key
    except ValueError as error:
        raise bad_setting("timezone", str(error)) from error
    try:
        return Schedule.from_config(start).in_zone(zone), zone
    except ValueError as error:
        raise bad_setting("start", str(error).partition(", or else")[0]) from error


def with_changes(options: Host, changes: dict[str, Any]) -> Host:
    """Return the options with these keys of the config set, or with None back at their default.

    `speed` may be among them, and so may `kind` if it stays the same.
    """
    settings, usual = dict(options.settings), Host()
    known = [key for key in fields_dict(_CLASSES[options.kind]) if key not in _OPERATORS_KEYS]
    for typed, value in changes.items():
        key = typed.strip().lower().replace("-", "_")
        if key in _OPERATORS_KEYS:
            raise bad_setting(key, "is for the room's operator alone to set")
        if key == "kind":
            if value != options.kind:
                raise bad_setting(key, "cannot change once a game is made; host a new one")
        elif key == "speed":
            options = replace(options, speed=build_command(Host, {key: value}).speed)
            if "action_seconds" not in changes:
                settings["action_seconds"] = None
        elif key in known:
            settings[key] = value
            if value is None and key in Host.__struct_fields__:
                options = replace(options, **{key: getattr(usual, key)})
        else:
            kind = "cash game" if options.kind == "cash" else options.kind
            message = f"{quoted(key)} is not a setting of a home {kind}.{did_you_mean(key, known)}"
            raise Refusal(Code.BAD_COMMAND, message)
    settings = {key: value for key, value in settings.items() if value is not None}
    if len(str(settings)) > _MAX_CHARACTERS:
        raise Refusal(Code.BAD_COMMAND, "Together, those settings are too long to keep.")
    return replace(options, settings=settings)


def keys_of(settings: CashSettings | TournamentSettings) -> dict[str, Any]:
    """Return every key that a host may set, with the value that it has."""
    keys = asdict(settings, recurse=False, filter=lambda key, _: key.name not in _OPERATORS_KEYS)
    if isinstance(settings, TournamentSettings):
        starts_at = settings.start.next_after(0) if settings.is_hosted else None
        keys["start"] = starts_at and iso_time(starts_at)
    return keys


def game_settings(
    code: str, host: int, options: Host, pace: float, reader: SettingsReader
) -> HomeGameSettings:
    """Return the game's settings, or raise a Refusal that names the option at fault."""
    variant = options.variant if isinstance(options.variant, str) else list(options.variant)
    keys: dict[str, Any] = {
        "id": code,
        "pace": pace,
        "variant": variant[0] if len(variant) == 1 else variant,
        "npcs": options.npcs,
        "action_seconds": _ACTION_SECONDS[options.speed],
    } | ({"seats": options.seats} if options.seats else {})
    if options.kind == "tournament":
        return _tournament(keys, options, reader)
    if (options.entry, options.stack) != (None, None):
        message = "'entry' and 'stack' are for a tournament; a cash game has blinds."
        raise Refusal(Code.BAD_COMMAND, message)
    keys |= {"host": host, "blinds": list(options.blinds or (1, 2)), "away_seconds": _AWAY_SECONDS}
    return reader.read_settings(HomeCashSettings, keys | options.settings)


def _tournament(keys: dict[str, Any], options: Host, reader: SettingsReader) -> TournamentSettings:
    if options.blinds:
        raise bad_setting("blinds", "are for a cash game; a tournament's follow its stack")
    preset, chosen = _PRESETS[options.speed], options.settings
    keys |= {
        "registration_seconds": MAX_SECONDS,
        "max_runs": 1,
        "max_players": USUAL_MAX_PLAYERS,
        "entry": options.entry or 0,
        "paid_percent": 30,
        "stack": options.stack or 10_000,
        "levels": preset,
        "last_call_seconds": 15 * keys["pace"],
        "re_entries": 1,
        "break_after_seconds": 0,
    } | ({"results_days": _CLUB_RESULTS_DAYS} if options.club else {})
    if str(chosen.get("levels")).strip().lower() not in PRESETS:
        keys["level_seconds"] = PRESETS[preset].level_seconds
    settings = reader.read_settings(TournamentSettings, keys | chosen)
    usual_late_seconds = min(settings.seconds_of(_LEVELS_OF_LATE_ENTRY), MAX_SECONDS)
    return evolve(
        settings,
        start=Schedule(Trigger.BY_HOST, settings.start.times if "start" in chosen else ()),
        late_seconds=settings.late_seconds if "late_seconds" in chosen else usual_late_seconds,
    )
