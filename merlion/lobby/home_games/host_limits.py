"""A host's settings are held to the operator's limits here, when they are made or changed.

The house pays for NPCs. So where they play for bankroll chips, no setting may make them easy prey.
"""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import TypeAlias

from attrs import asdict

from merlion.games.cash.settings import HomeCashSettings
from merlion.games.tournament.settings import TournamentSettings
from merlion.lobby.home_games.host_options import HomeGameSettings, bad_setting
from merlion.lobby.settings import RoomSettings

_Faults: TypeAlias = Iterator[tuple[str, str]]  # each a key, and what is wrong with it

_SOUND_STRATEGIES = ("textbook", "equity")
_MAX_RE_ENTRIES, _MOST_BETS, _MOST_WEIGHT = 50, 100, 1000
_LEAST_BIG_BLINDS, _MOST_BANKROLLS = 20, 5
_LEAST_BIG_BLINDS_WITH_NPCS, _ANTES_IN_A_BIG_BLIND = 10, 4
# A game cannot close, and nobody in its hand can cash out, until that hand has ended.
_CLOCKS, _MOST_CLOCK_SECONDS = ("action_seconds", "time_bank_seconds"), 600
_WITH_NPCS = "while NPCs play for bankroll chips"

# Any other key of a tournament may reward folding into the money, which NPCs do not guard against.
_KEYS_THAT_GIVE_NO_EDGE = {
    *("title", "variant", "seats", "npcs", "entry", "stack", "bounty", "progressive", "deals"),
    *("start", "timezone", "registration_seconds", "min_players", "max_players", "registered_only"),
    *("spectators", "hide_npcs", "action_seconds", "time_bank_seconds"),
}


def has_small_house_stake(settings: HomeGameSettings, room: RoomSettings) -> bool:
    stake = settings.npcs * settings.entry if isinstance(settings, TournamentSettings) else 0
    return stake <= room.accounts.starting_chips


def require_small_house_stake(settings: HomeGameSettings, room: RoomSettings) -> None:
    """Refuse a host's own structure, if its NPCs would lose more than signing up gives away."""
    most = room.accounts.starting_chips
    if not has_small_house_stake(settings, room):
        rule = "for you to set the structure or the clock, since the house pays for the NPCs"
        raise bad_setting("entry", f"times 'npcs' must be no more than {most:,} {rule}")


def require_within_limits(
    settings: HomeGameSettings, chosen_keys: Iterable[str], room: RoomSettings
) -> None:
    if isinstance(settings, HomeCashSettings):
        faults = [*_cash_faults(settings, room.accounts.starting_chips)]
    else:
        faults = [*_tournament_faults(settings, room)]
    for key, fault in [*faults, *_common_faults(settings)]:
        raise bad_setting(key, fault)
    if not _KEYS_THAT_GIVE_NO_EDGE.issuperset(chosen_keys):
        require_small_house_stake(settings, room)


def _common_faults(settings: HomeGameSettings) -> _Faults:
    for key, value in asdict(settings, recurse=False).items():
        if key.endswith("_seconds") and key != "last_call_seconds" and 0 < (value or 0) < 1:
            yield key, "must not be under a second"
        if key in _CLOCKS and value > _MOST_CLOCK_SECONDS:
            yield key, f"must be no more than {_MOST_CLOCK_SECONDS}"
    if settings.bet_cap > _MOST_BETS:
        yield "bet_cap", f"must be no more than {_MOST_BETS}"
    if max(settings.npc_mix.values()) > _MOST_WEIGHT:
        yield "npc_mix", f"can have no weight above {_MOST_WEIGHT:,}"
    strategies = {name for name, weight in settings.npc_mix.items() if weight}
    if settings.stakes_house_chips and not strategies <= {*_SOUND_STRATEGIES}:
        yield "npc_mix", f"can have only {' and '.join(_SOUND_STRATEGIES)} {_WITH_NPCS}"


def _cash_faults(settings: HomeCashSettings, starting_chips: int) -> _Faults:
    (least, most), big_blind = settings.buy_in, settings.blinds[1]
    if settings.npcs >= settings.seats:
        yield "npcs", f"must be fewer than the {settings.seats} seats"
    if settings.own_chips:
        return
    has_usual_buy_in = least == _LEAST_BIG_BLINDS * big_blind
    if _LEAST_BIG_BLINDS * big_blind > starting_chips and (has_usual_buy_in or settings.npcs):
        most_blind = starting_chips // _LEAST_BIG_BLINDS
        yield "blinds", f"must let a new player buy in, with a big blind of {most_blind:,} at most"
    if least > starting_chips:
        yield "buy_in", f"must start at no more than a new player's {starting_chips:,} chips"
    if not settings.npcs:
        return
    if most > _MOST_BANKROLLS * starting_chips:
        yield "buy_in", f"must be no more than {_MOST_BANKROLLS * starting_chips:,} {_WITH_NPCS}"
    # With tiny stacks or large antes, going all in at every hand beats the NPCs.
    if least < (shortest := _LEAST_BIG_BLINDS_WITH_NPCS * big_blind):
        yield "buy_in", f"must start at {shortest:,} or more {_WITH_NPCS}"
    most_ante = big_blind if settings.big_blind_ante else ceil(big_blind / _ANTES_IN_A_BIG_BLIND)
    if settings.ante > most_ante:
        yield "ante", f"must be no more than {most_ante:,} {_WITH_NPCS}"


def _tournament_faults(settings: TournamentSettings, room: RoomSettings) -> _Faults:
    starting_chips, most = room.accounts.starting_chips, room.home.max_players
    sales = [("rebuy", settings.rebuy_price, settings.rebuy_stack)] * bool(settings.rebuys)
    sales += [("addon", settings.addon_price, settings.addon_stack)] * settings.addon
    for key, price in [("entry", settings.entry), *((f"{k}_price", p) for k, p, _ in sales)]:
        if price > starting_chips:
            yield key, f"must be no more than a new player's {starting_chips:,} chips"
    if settings.max_players > most:
        yield "max_players", f"must be no more than {most:,}"
    if settings.npcs >= settings.max_players:
        yield "npcs", f"must be fewer than {settings.max_players:,}"
    if settings.re_entries > _MAX_RE_ENTRIES:
        yield "re_entries", f"must be no more than {_MAX_RE_ENTRIES}"
    if not settings.stakes_house_chips:
        return
    for kind, price, stack in sales:  # NPCs buy neither.
        if stack > (fair := price * settings.stack // settings.entry):
            yield f"{kind}_stack", f"must be no more than {fair:,}, the entry's rate, {_WITH_NPCS}"
    if any(level.ante > level.big_blind for level in settings.blind_levels()):
        yield "levels", f"can have no ante above the big blind {_WITH_NPCS}"
