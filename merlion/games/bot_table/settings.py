"""A `[[match]]` section of the config is read into these settings."""

import re

from attrs import Factory, field, frozen
from attrs.validators import ge, gt, le

from merlion.acpc.gamedef import GameDef, acpc_variants
from merlion.games.settings import (
    DAY_SECONDS,
    GameSettings,
    VariantOrMix,
    check_blinds,
    default_mix,
)
from merlion.poker import Stakes
from merlion.poker.variants import Mix
from merlion.poker.variants.variant import MAX_PLAYERS, MIN_PLAYERS
from merlion.protocol.amounts import MAX_CHIPS
from merlion.protocol.rows import GameState, MatchRow


def _variant(match: "BotTableSettings") -> str:
    return match.gamedef.variant.name if match.gamedef else "nlhe"


def _seats(match: "BotTableSettings") -> int:
    return len(match.gamedef.stacks) if match.gamedef else 2


def _blinds(match: "BotTableSettings") -> tuple[int, int]:
    if match.gamedef:
        return match.gamedef.stakes.small_blind, match.gamedef.stakes.big_blind
    return match.mix.variants[0].usual_blinds


def _stack(match: "BotTableSettings") -> int:
    return max(match.gamedef.stacks) if match.gamedef else 200 * match.blinds[1]


@frozen(kw_only=True)
class BotTableSettings(GameSettings):
    """These are the keys of one bot table. A `gamedef` file sets those that it covers."""

    has_competition_rules = True

    acpc: str = "tcp:18791:interface=127.0.0.1"
    bot: str = "Bot"
    gamedef: GameDef | None = None
    variant: VariantOrMix = field(default=Factory(_variant, takes_self=True))
    seats: int = field(
        default=Factory(_seats, takes_self=True), validator=[ge(MIN_PLAYERS), le(MAX_PLAYERS)]
    )
    blinds: tuple[int, int] = Factory(_blinds, takes_self=True)
    stack: int = field(default=Factory(_stack, takes_self=True), validator=le(MAX_CHIPS))
    npcs: int = field(
        default=Factory(lambda match: max(0, match.seats - 2), takes_self=True), validator=ge(0)
    )
    npc_mix: dict[str, int] = Factory(default_mix, takes_self=True)
    away_seconds: float = field(default=60, validator=[gt(0), le(DAY_SECONDS)])

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        check_blinds(self.blinds)
        if self.gamedef:
            defined = {"variant": _variant, "seats": _seats, "blinds": _blinds, "stack": _stack}
            for key, from_file in defined.items():
                if getattr(self, key) != from_file(self):
                    raise ValueError(f"'{key}' differs from the game file; leave it out")
        elif len(self.mix.variants) > 1 or not self.game.fits_acpc:
            raise ValueError(
                f"'variant' must be one of {', '.join(acpc_variants())}, since the ACPC protocol "
                f"cannot express {self.mix.name}. Other bots can join a [[cash]] table of it"
            )
        elif self.stack <= self.blinds[1]:
            raise ValueError("'stack' must be more than the big blind")
        if self.npcs >= self.seats:
            raise ValueError(f"'npcs' must leave one of the {self.seats} seats for the bot")
        if not re.fullmatch(r"\w[\w.'-]{0,23}", self.bot):
            raise ValueError("'bot' must be a name: one word of 1 to 24 letters and digits")

    @property
    def mix(self) -> Mix:
        return Mix.of(self.gamedef.variant) if self.gamedef else super().mix

    @property
    def is_holdem(self) -> bool:
        return self.gamedef.is_holdem if self.gamedef else super().is_holdem

    @property
    def stakes(self) -> Stakes:
        return self.game.stakes

    @property
    def game(self) -> GameDef:
        """This is the file's game, or the one that the other keys describe."""
        stacks = (self.stack,) * self.seats
        return self.gamedef or GameDef(self.mix.variants[0], Stakes(*self.blinds), stacks)

    def row(self, state: GameState, players: int, waiting: int, bot_connected: bool) -> MatchRow:
        """Return the table's row in the list of games."""
        return MatchRow(
            id=self.id,
            run=1,
            kind="match",
            state=state,
            players=players,
            **self.row_fields,
            seats=self.seats,
            blinds=self.blinds,
            ante=0,
            registered_only=self.registered_only,
            stack=self.stack,
            waiting=waiting,
            bot=self.bot,
            bot_connected=bot_connected,
        )
