"""A `[[cash]]` section of the config is read into these settings."""

from attrs import Factory, field, frozen
from attrs.validators import ge, gt, le

from merlion.games.settings import DAY_SECONDS, GameSettings, check_blinds
from merlion.poker import Stakes
from merlion.protocol.amounts import MAX_CHIPS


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

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        check_blinds(self.blinds)
        if not self.blinds[1] <= self.buy_in[0] <= self.buy_in[1] <= MAX_CHIPS:
            raise ValueError(
                f"'buy_in' must be the least, then the most, from the big blind to {MAX_CHIPS:,}"
            )
        if self.npcs > self.seats:
            raise ValueError(f"'npcs' must be no more than the {self.seats} seats")

    @property
    def stakes(self) -> Stakes:
        return Stakes(*self.blinds, ante=self.ante, big_blind_ante=self.big_blind_ante)
