"""A `[[fastfold]]` section of the config is read into these settings."""

from attrs import field, frozen
from attrs.validators import ge, le

from merlion.games.run_settings import MAX_FIELD, SECONDS, SOME_SECONDS, RunSettings
from merlion.games.schedule import Schedule, Trigger
from merlion.games.settings import check_blinds
from merlion.poker import Stakes
from merlion.poker.variants.variant import ForcedBets

STACK_BIG_BLINDS = 100

_FOUR_TIMES_A_DAY = Schedule.from_config(["03:00", "09:00", "15:00", "21:00"])


@frozen(kw_only=True)
class LeagueSettings(RunSettings):
    """These are the keys of one fast-fold league."""

    is_fast_fold = True

    start: Schedule = _FOUR_TIMES_A_DAY
    duration_seconds: float = field(default=1800, validator=SOME_SECONDS)
    blinds: tuple[int, int] = (50, 100)
    npcs: int = field(default=60, validator=[ge(0), le(MAX_FIELD)])
    min_hands: int = field(default=20, validator=ge(0))
    short_table_seconds: float = field(default=2, validator=SECONDS)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        check_blinds(self.blinds)
        if [variant.forced_bets for variant in self.mix.variants] != [ForcedBets.BLINDS]:
            raise ValueError("'variant' must be one game with blinds, since a table lasts one hand")
        if self.start.trigger == Trigger.FULL:
            raise ValueError("'start' cannot be \"full\", since a pool has no size to reach")

    @property
    def stakes(self) -> Stakes:
        return Stakes(*self.blinds)
