"""The settings that every kind of game takes."""

import re
from typing import Any, ClassVar, TypeAlias

from attrs import Factory, field, frozen
from attrs.validators import ge, gt, le

from merlion.npc.strategies import HOLDEM_ONLY, STRATEGIES
from merlion.poker.variants import Mix, mix_named
from merlion.poker.variants.variant import MAX_PLAYERS, MIN_PLAYERS
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import plain
from merlion.protocol.rows import HouseOptions
from merlion.table.context import Player, TableRules

DAY_SECONDS = 86_400
_MAX_BIG_BLIND = 10**9
_MAX_TITLE = 60


VariantOrMix: TypeAlias = str | tuple[str, ...]


def default_mix(settings: "GameSettings") -> dict[str, int]:
    return {"textbook" if settings.is_holdem else "equity": 1}


def usual_seats(seats: int) -> Any:
    """Return a field for `seats`, whose default is as many of those as the variant allows."""
    default = Factory(lambda game: min(seats, game.mix.max_seats), takes_self=True)
    return field(default=default, validator=[ge(MIN_PLAYERS), le(MAX_PLAYERS)])


@frozen(kw_only=True)
class GameSettings:
    """These are the keys of every game's section in the config.

    A ValueError from here or a subclass begins with the key at fault, in quotes.
    """

    has_competition_rules: ClassVar[bool] = False
    is_fast_fold: ClassVar[bool] = False

    id: str
    title: str = field(default="", converter=plain)
    variant: VariantOrMix = "nlhe"
    bet_cap: int = field(default=4, validator=ge(1))
    big_blind_ante: bool = False
    seats: int = usual_seats(6)
    action_seconds: float = field(default=20, validator=[gt(0), le(DAY_SECONDS)])
    time_bank_seconds: float = field(default=30, validator=[ge(0), le(DAY_SECONDS)])
    grace_seconds: float = field(default=120, validator=[ge(0), le(DAY_SECONDS)])
    pace: float = field(default=1.0, validator=[ge(0), le(100)])
    registered_only: bool = False
    spectators: bool = True
    npc_mix: dict[str, int] = Factory(default_mix, takes_self=True)
    hide_npcs: bool = False

    def __attrs_post_init__(self) -> None:
        if not re.fullmatch(r"\w[\w-]{0,31}", self.id):
            raise ValueError("'id' must be 1 to 32 letters, digits, hyphens or underscores")
        if len(self.title) > _MAX_TITLE:
            raise ValueError(f"'title' must be no longer than {_MAX_TITLE} characters")
        if self.seats > self.mix.max_seats:
            smallest = min(self.mix.variants, key=lambda variant: variant.max_seats)
            most = f"{smallest.max_seats} for {smallest.name}"
            raise ValueError(f"'seats' must be at most {most}, or the deck would run out")
        for name in self.npc_mix:
            if name not in STRATEGIES:
                raise ValueError(f"'npc_mix' names {name!r}; choose from {', '.join(STRATEGIES)}")
            if name in HOLDEM_ONLY and not self.is_holdem:
                raise ValueError(f"'npc_mix' names {name!r}, which plays only hold'em")
        if not any(self.npc_mix.values()) or min(self.npc_mix.values()) < 0:
            raise ValueError("'npc_mix' needs weights of 0 or more, and at least one above 0")

    def require_admissible(self, player: Player) -> None:
        if self.registered_only and not player.is_registered:
            message = f"{self.id} is for registered players, so you need a password."
            raise Refusal(Code.NOT_ALLOWED, message, hint="'register' keeps your name and chips.")

    @property
    def mix(self) -> Mix:
        return mix_named(self.variant, self.bet_cap)

    @property
    def is_holdem(self) -> bool:
        return all(variant.is_holdem for variant in self.mix.variants)

    @property
    def house_options(self) -> HouseOptions:
        return HouseOptions()

    @property
    def row_fields(self) -> dict[str, Any]:
        """These are the fields that any kind of game gives to its row in the list of games."""
        mix = self.mix
        names = tuple(variant.name for variant in mix.variants)
        variant = {"variant": mix.name, "variant_title": mix.title, "variants": names}
        return variant | {"title": self.title or self.id, "spectators": self.spectators}

    @property
    def table_rules(self) -> TableRules:
        return TableRules(
            mix=self.mix,
            options=self.house_options,
            seats=self.seats,
            action_seconds=self.action_seconds,
            pace=self.pace,
            has_competition_rules=self.has_competition_rules,
            is_fast_fold=self.is_fast_fold,
        )


def check_blinds(blinds: tuple[int, int]) -> None:
    small_blind, big_blind = blinds
    if not 0 <= small_blind <= big_blind or not big_blind:
        raise ValueError("'blinds' must be the small blind, then a big blind at least as large")
    if big_blind > _MAX_BIG_BLIND:
        raise ValueError(f"'blinds' must be no more than {_MAX_BIG_BLIND:,}")
