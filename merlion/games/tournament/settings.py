"""A `[[tournament]]` section of the config is read into these settings."""

from typing import Literal, TypeAlias

from attrs import Factory, field, frozen
from attrs.validators import ge, gt, le

from merlion.games.run_settings import MAX_FIELD, SECONDS, SOME_SECONDS, RunSettings
from merlion.games.schedule import Trigger
from merlion.games.settings import usual_seats
from merlion.games.tournament.levels import PRESETS, Level, LevelRow, listed_levels, preset_levels
from merlion.history.money import Purchase, PurchaseKind
from merlion.poker import Stakes
from merlion.poker.variants.variant import MIN_PLAYERS

# With the largest field, the chips in play and in the pool stay exact in JavaScript.
_MAX_CHIPS_EACH = 10**9

LevelsOrPreset: TypeAlias = str | tuple[LevelRow, ...]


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

    entry: int = field(default=100, validator=[ge(0), le(_MAX_CHIPS_EACH)])
    paid_percent: float = field(default=15, validator=[gt(0), le(100)])

    stack: int = field(default=10_000, validator=[ge(1), le(_MAX_CHIPS_EACH)])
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

    @property
    def entry_purchase(self) -> Purchase:
        return Purchase(PurchaseKind.ENTRY, self.entry)

    def stakes_at(self, level: Level) -> Stakes:
        """Return a level's stakes. Stud has antes of its own, which are told if it is all stud."""
        small_blind, big_blind, ante = level[:3]
        stakes = Stakes(small_blind, big_blind, ante=ante, big_blind_ante=self.big_blind_ante)
        dealt = {variant.stakes_at(stakes) for variant in self.mix.variants}
        return dealt.pop() if len(dealt) == 1 else stakes

    def blind_levels(self) -> tuple[Level, ...]:
        if not isinstance(self.levels, str):
            return listed_levels(self.levels)
        if self.levels.lower() not in PRESETS:
            raise ValueError(f"must be a list of levels, or one of {', '.join(PRESETS)}")
        preset = PRESETS[self.levels.lower()]
        return preset_levels(preset, self.stack, big_blind_ante=self.big_blind_ante)
