"""A `[[tournament]]` section of the config is read into these settings."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import isclose
from typing import Any, Literal, TypeAlias

from attrs import Factory, field, frozen
from attrs.validators import and_, ge, gt, le, optional

from merlion.games.run_settings import MAX_FIELD, SECONDS, SOME_SECONDS, RunSettings
from merlion.games.schedule import Trigger
from merlion.games.settings import usual_seats
from merlion.games.tournament.blind_sheet import read_sheet
from merlion.games.tournament.levels import PRESETS, Level, LevelRow, listed_levels, preset_levels
from merlion.history.money import Purchase, PurchaseKind
from merlion.poker import Stakes
from merlion.poker.variants.variant import MIN_PLAYERS

# With the largest field, the chips in play and in the pool stay exact in JavaScript.
_MAX_CHIPS_EACH = 10**9
_MAX_REBUYS = 50
_LEVELS_OF_REBUYS = 4

_PRICE: Any = and_(ge(0), le(_MAX_CHIPS_EACH))
_STACK: Any = and_(ge(1), le(_MAX_CHIPS_EACH))

LevelsOrPreset: TypeAlias = str | tuple[LevelRow, ...]

_read_sheet_once = lru_cache(maxsize=64)(read_sheet)


def _default_max_players(game: "TournamentSettings") -> int:
    return game.seats if game.start.trigger == Trigger.FULL else max(1000, game.npcs)


def _default_level_seconds(game: "TournamentSettings") -> float:
    preset = PRESETS.get(game.levels.lower()) if isinstance(game.levels, str) else None
    return preset.level_seconds if preset else 300


@frozen(kw_only=True)
class TournamentSettings(RunSettings):
    """These are the keys of one tournament."""

    seats: int = usual_seats(9)
    late_seconds: float = field(default=0, validator=SECONDS)
    last_call_seconds: float = field(default=30, validator=SECONDS)
    re_entries: int = field(default=0, validator=ge(0))
    npcs: int = field(default=27, validator=[ge(0), le(MAX_FIELD)])
    min_players: int = field(default=2, validator=ge(2))
    max_players: int = field(
        default=Factory(_default_max_players, takes_self=True), validator=[ge(2), le(MAX_FIELD)]
    )

    entry: int = field(default=100, validator=_PRICE)
    bounty: int = field(default=0, validator=_PRICE)
    progressive: bool = False
    guarantee: int = field(default=0, validator=_PRICE)
    paid_percent: float = field(default=15, validator=[gt(0), le(100)])
    payouts: tuple[float, ...] = ()
    deals: bool = True

    stack: int = field(default=10_000, validator=_STACK)
    rebuys: int = field(default=0, validator=[ge(0), le(_MAX_REBUYS)])
    rebuy_seconds: float | None = field(default=None, validator=optional(SOME_SECONDS))
    rebuy_offer_seconds: float = field(default=20, validator=[ge(1), le(300)])
    rebuy_price: int = field(default=Factory(lambda s: s.entry, takes_self=True), validator=_PRICE)
    rebuy_stack: int = field(default=Factory(lambda s: s.stack, takes_self=True), validator=_STACK)
    addon: bool = False
    addon_price: int = field(default=Factory(lambda s: s.entry, takes_self=True), validator=_PRICE)
    addon_stack: int = field(default=Factory(lambda s: s.stack, takes_self=True), validator=_STACK)
    addon_seconds: float = field(default=60, validator=[ge(1), le(3600)])

    levels: LevelsOrPreset = "regular"
    level_seconds: float = field(
        default=Factory(_default_level_seconds, takes_self=True), validator=SOME_SECONDS
    )
    break_after_seconds: float = field(default=3300, validator=SECONDS)
    break_seconds: float = field(default=300, validator=SECONDS)

    reconnect_seconds: float = field(default=120, validator=SECONDS)
    away_seconds: float = field(default=900, validator=SOME_SECONDS)

    balancing: Literal["seats", "stacks"] = "seats"
    min_seats: int = field(
        default=Factory(lambda game: min(3, game.seats), takes_self=True), validator=ge(MIN_PLAYERS)
    )
    stack_ratio: float = field(default=5, validator=ge(1))
    wait_seconds: float = field(default=60, validator=SOME_SECONDS)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.min_seats > self.seats:
            raise ValueError(f"'min_seats' must be no more than the {self.seats} seats")
        if self.min_players > self.max_players:
            raise ValueError(f"'min_players' must be no more than max_players, {self.max_players}")
        try:
            self.blind_levels()
        except ValueError as error:
            raise ValueError(f"'levels' {error}") from error
        self._check_money()

    def _check_money(self) -> None:
        if self.bounty > self.entry:
            raise ValueError(f"'bounty' must be no more than the entry, {self.entry:,}")
        if self.rebuys and self.bounty > self.rebuy_price:
            raise ValueError(f"'rebuy_price' must cover the bounty, {self.bounty:,}")
        if self.progressive and not self.bounty:
            raise ValueError("'progressive' needs a bounty")
        if not self.payouts:
            return
        if not all(0 < percent <= 100 for percent in self.payouts):
            raise ValueError("'payouts' must each be a percentage above 0")
        if not isclose(total := sum(self.payouts), 100):
            raise ValueError(f"'payouts' must add up to 100, not {total:.10g}")
        for place, (above, percent) in enumerate(pairwise(self.payouts), start=2):
            if percent > above:
                raise ValueError(f"'payouts' give place {place} more than place {place - 1}")

    @property
    def is_hosted(self) -> bool:
        return self.start.trigger == Trigger.BY_HOST

    @property
    def stakes_house_chips(self) -> bool:
        """True when NPCs pay to enter, with chips that the house then wins or loses."""
        return bool(self.npcs and self.entry)

    @property
    def rebuy_period(self) -> float:
        """The seconds from the start to the end of rebuys, which is when any add-on is sold."""
        if not (self.rebuys or self.addon):
            return 0
        return self.rebuy_seconds or self.late_seconds or self.seconds_of(_LEVELS_OF_REBUYS)

    @property
    def seconds_between_breaks(self) -> float:
        """The seconds of play between regular breaks, or 0 if the levels have their own."""
        has_own = any(level.break_seconds for level in self.blind_levels())
        return 0 if has_own or not self.break_seconds else self.break_after_seconds

    def starting_size(self, people: int) -> int:
        """Return the field that starts. A host's NPCs are added, and a config's fill it."""
        return max(people, min(self.npcs + people * self.is_hosted, self.max_players))

    def purchases_for(self, kind: PurchaseKind) -> tuple[Purchase, ...]:
        """Return the rows that an entry, a rebuy or the add-on is paid as."""
        if kind == PurchaseKind.ADDON:
            return (Purchase(kind, self.addon_price),)
        price = self.entry if kind == PurchaseKind.ENTRY else self.rebuy_price
        bounty = (Purchase(PurchaseKind.BOUNTY, self.bounty),) if self.bounty else ()
        return Purchase(kind, price - self.bounty), *bounty

    def chips_for(self, purchases: Iterable[Purchase]) -> int:
        """Return what these rebuys and add-ons add to a stack."""
        chips = {PurchaseKind.REBUY: self.rebuy_stack, PurchaseKind.ADDON: self.addon_stack}
        return sum(chips.get(purchase.kind, 0) for purchase in purchases)

    def length_of(self, level: Level) -> float:
        return level.seconds or self.level_seconds

    def seconds_of(self, count: int) -> float:
        """Return the time that this many levels take, from the first, with their own breaks."""
        levels = self.blind_levels()
        unlisted = max(0, count - len(levels)) * self.length_of(levels[-1])
        breaks = sum(level.break_seconds for level in levels[: count - 1])
        return sum(map(self.length_of, levels[:count])) + unlisted + breaks

    def stakes_at(self, level: Level) -> Stakes:
        """Return a level's stakes. Stud has antes of its own, which are told if it is all stud."""
        small_blind, big_blind, ante = level[:3]
        stakes = Stakes(small_blind, big_blind, ante=ante, big_blind_ante=self.big_blind_ante)
        dealt = {variant.stakes_at(stakes) for variant in self.mix.variants}
        return dealt.pop() if len(dealt) == 1 else stakes

    def blind_levels(self) -> tuple[Level, ...]:
        if not isinstance(self.levels, str):
            return listed_levels(self.levels)
        if any(map(str.isdigit, self.levels)):
            return _read_sheet_once(self.levels, self.break_seconds)
        if self.levels.lower() not in PRESETS:
            raise ValueError(f"must be a list of levels, or one of {', '.join(PRESETS)}")
        preset = PRESETS[self.levels.lower()]
        return preset_levels(preset, self.stack, big_blind_ante=self.big_blind_ante)
