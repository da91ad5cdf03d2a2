"""A `[[cash]]` section of the config is read into these settings."""

from attrs import Factory, field, frozen
from attrs.validators import ge, gt, le

from merlion.games.settings import DAY_SECONDS, GameSettings, check_blinds, usual_seats
from merlion.history.money import CashTable
from merlion.poker import Stakes
from merlion.poker.variants.variant import ForcedBets
from merlion.protocol.amounts import MAX_CHIPS
from merlion.protocol.rows import HouseOptions

# A table's own chips are free, so only a limit keeps a night's totals exact in JavaScript.
MAX_OWN_CHIPS = 10**9


@frozen(kw_only=True)
class CashSettings(GameSettings):
    """These are the keys of one cash game."""

    blinds: tuple[int, int] = (1, 2)
    ante: int = field(default=0, validator=[ge(0), le(MAX_CHIPS)])
    buy_in: tuple[int, int] = Factory(
        lambda game: (20 * game.blinds[1], 100 * game.blinds[1]), takes_self=True
    )
    npcs: int = field(
        default=Factory(lambda game: min(3, game.seats - 1), takes_self=True), validator=ge(0)
    )
    away_seconds: float = field(default=300, validator=[gt(0), le(DAY_SECONDS)])
    own_chips: bool = False
    straddle: bool = False
    run_twice: bool = False
    bomb_pot_every: int = field(default=0, validator=[ge(0), le(1000)])
    bomb_pot_ante: int = field(default=2, validator=[ge(1), le(20)])

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        check_blinds(self.blinds)
        most = MAX_OWN_CHIPS if self.own_chips else MAX_CHIPS
        if not self.blinds[1] <= self.buy_in[0] <= self.buy_in[1] <= most:
            raise ValueError(
                f"'buy_in' must be the least, then the most, from the big blind to {most:,}"
            )
        if self.npcs > self.seats:
            raise ValueError(f"'npcs' must be no more than the {self.seats} seats")
        for key in ("straddle", "run_twice", "bomb_pot_every"):
            if getattr(self, key) and key not in self.mix.house_options:
                games = "no-limit and pot-limit games" if key == "straddle" else "games"
                raise ValueError(f"'{key}' is for {games} with a flop, not {self.mix.name}")
        has_blinds = any(each.forced_bets is ForcedBets.BLINDS for each in self.mix.variants)
        for key in ("ante", "big_blind_ante"):
            if getattr(self, key) and not has_blinds:
                reason = "whose antes are worked out from 'blinds'"
                raise ValueError(f"'{key}' cannot be set for {self.mix.name}, {reason}")

    @property
    def has_big_blinds(self) -> bool:
        """False if every hand is stud, has only antes, or is a bomb pot."""
        return any(
            variant.forced_bets is ForcedBets.BLINDS
            and not (variant.has_flop and self.bomb_pot_every == 1)
            for variant in self.mix.variants
        )

    @property
    def house_options(self) -> HouseOptions:
        return HouseOptions(
            straddle=self.straddle,
            run_twice=self.run_twice,
            bomb_pot_every=self.bomb_pot_every,
            bomb_pot_ante=self.bomb_pot_ante if self.bomb_pot_every else 0,
        )

    @property
    def stakes(self) -> Stakes:
        return Stakes(*self.blinds, ante=self.ante, big_blind_ante=self.big_blind_ante)

    @property
    def cash_table(self) -> CashTable:
        return CashTable(self.id, self.own_chips)

    @property
    def stakes_house_chips(self) -> bool:
        """True when NPCs play for bankroll chips, which the house then wins or loses."""
        return bool(self.npcs) and not self.own_chips


@frozen(kw_only=True)
class HomeCashSettings(CashSettings):
    """These are the keys of a cash game that has a `host`, who may `approve` every buy-in."""

    seats: int = usual_seats(9)
    npcs: int = field(default=0, validator=ge(0))
    approve: bool = False
    auto_start: bool = False
    host: int = 0
