"""The parts of the config that describe the room itself."""

from attrs import field, frozen
from attrs.validators import ge, le

from merlion.games.cash.settings import CashSettings
from merlion.games.league.settings import LeagueSettings
from merlion.games.match.settings import MatchSettings
from merlion.games.tournament.settings import TournamentSettings
from merlion.lobby.homes.settings import HomeSettings
from merlion.protocol.amounts import MAX_CHIPS


@frozen(kw_only=True)
class AccountSettings:
    starting_chips: int = field(default=10_000, validator=[ge(0), le(MAX_CHIPS // 1000)])


@frozen(kw_only=True)
class Limits:
    """0 lifts a limit."""

    connections_per_address: int = field(default=50, validator=ge(0))
    commands_per_second: float = field(default=20, validator=ge(0))
    sign_ups_per_address_hour: int = field(default=60, validator=ge(0))
    wrong_codes_per_address_minute: int = field(default=10, validator=ge(0))


@frozen(kw_only=True)
class RoomSettings:
    accounts: AccountSettings = AccountSettings()
    limits: Limits = Limits()
    home: HomeSettings = field(factory=HomeSettings)
    cash: tuple[CashSettings, ...] = ()
    tournament: tuple[TournamentSettings, ...] = ()
    fastfold: tuple[LeagueSettings, ...] = ()
    match: tuple[MatchSettings, ...] = ()

    def __attrs_post_init__(self) -> None:
        seen = set()
        for section in ("cash", "tournament", "fastfold", "match"):
            for game in getattr(self, section):
                if game.id.casefold() in seen:
                    raise ValueError(f"'{section}.{game.id}.id' is used by more than one game")
                seen.add(game.id.casefold())
