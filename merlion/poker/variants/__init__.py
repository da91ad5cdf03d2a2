"""This is the one registry of variants and mixes. Nothing outside this package lists them."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import frozen

from merlion.poker.variants import draw, holdem, omaha, small_games, stud
from merlion.poker.variants.custom import Definition, custom_variant
from merlion.poker.variants.variant import FixedLimit, Variant

_REGISTRY = (
    holdem.NoLimitHoldem,
    holdem.FixedLimitHoldem,
    holdem.ShortDeckHoldem,
    omaha.PotLimitOmaha,
    omaha.PotLimitFiveCardOmaha,
    omaha.PotLimitOmahaHiLo,
    omaha.FixedLimitOmahaHiLo,
    stud.SevenCardStud,
    stud.SevenCardStudHiLo,
    stud.Razz,
    draw.SingleDraw,
    draw.TripleDraw,
    draw.Badugi,
    small_games.Kuhn,
    small_games.Leduc,
)
_HORSE = ("flhe", "flo8", "razz", "stud", "stud8")
_MIXES = {
    "horse": ("HORSE", _HORSE),
    "eight_game": ("Eight-game mix", ("triple_draw", *_HORSE, "nlhe", "plo")),
}

VARIANTS: dict[str, Variant] = {kind.name: kind() for kind in _REGISTRY}
NAMES = (*VARIANTS, *_MIXES)
OWN_MIX = "mix"
MAX_MIX = 20


class UnknownVariant(ValueError):
    """This is raised for a name that is not in the registry. The message lists those that are."""

    def __init__(self, name: str, choices: Sequence[str]) -> None:
        super().__init__(f"'variant' must be one of {', '.join(choices)}, not {name[:40]!r}")


@frozen
class Mix:
    """These are the variants that a table plays in turn. Most tables have a mix of one."""

    name: str
    title: str
    short_title: str
    variants: tuple[Variant, ...]

    @classmethod
    def of(cls, variant: Variant) -> "Mix":
        return cls(variant.name, variant.title, variant.short_title, (variant,))

    @property
    def max_seats(self) -> int:
        return min(variant.max_seats for variant in self.variants)

    @property
    def house_options(self) -> tuple[str, ...]:
        """These are the options that any of the variants takes. Each applies only to those."""
        return tuple(dict.fromkeys(key for each in self.variants for key in each.house_options))


def variant_named(
    name: str, caps: Sequence[int] | None = None, definition: Definition | None = None
) -> Variant:
    """Return the variant of this name, or raise UnknownVariant.

    `caps` are fixed limit's bets allowed on each street. A custom game needs its `definition`.
    """
    if definition:
        return custom_variant(definition)
    if name not in VARIANTS:
        raise UnknownVariant(name, list(VARIANTS))
    variant = VARIANTS[name]
    if caps and isinstance(variant, FixedLimit):
        return type(variant)(caps[0] if len(set(caps)) == 1 else tuple(caps))
    return variant


@lru_cache(maxsize=256)
def mix_named(names: str | tuple[str, ...], bet_cap: int | None = None) -> Mix:
    """Return what a `variant` setting means: a variant, a named mix, or a list of either.

    Raises ValueError. `bet_cap` is for the fixed-limit variants that have no cap of their own.
    """
    names = (names,) if isinstance(names, str) else names
    if unknown := [name for name in names if name not in NAMES]:
        raise UnknownVariant(unknown[0], NAMES)
    played = [each for name in names for each in (_MIXES[name][1] if name in _MIXES else [name])]
    if not 1 <= len(played) <= MAX_MIX:
        raise ValueError(f"'variant' must list 1 to {MAX_MIX} variants, not {len(played)}")
    caps, usual_cap = [bet_cap] if bet_cap else [], FixedLimit().caps[0]
    variants = tuple(
        variant_named(name, caps if usual_cap in (VARIANTS[name].caps or ()) else None)
        for name in played
    )
    if len(variants) == 1:
        return Mix.of(variants[0])
    if len(names) == 1:
        title = _MIXES[names[0]][0]
        return Mix(names[0], title, title.removesuffix(" mix"), variants)
    return Mix(OWN_MIX, f"Mix of {', '.join(v.short_title for v in variants)}", "Mix", variants)
