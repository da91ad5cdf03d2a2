"""These are the parts of the config that describe the room itself."""

import re
from typing import Any, Literal

from attrs import Factory, field, frozen
from attrs.validators import and_, ge, le

from merlion.games.bot_table.settings import BotTableSettings
from merlion.games.cash.settings import CashSettings
from merlion.games.league.settings import LeagueSettings
from merlion.games.run_settings import SECONDS, SOME_SECONDS
from merlion.games.settings import GameSettings
from merlion.games.tournament.settings import TournamentSettings
from merlion.protocol.amounts import MAX_CHIPS

_DAYS: Any = and_(ge(0.0), le(36_500.0))


def _tidy_url(url: str) -> str:
    return re.sub(r"^\w+://[^/]*", lambda origin: origin[0].lower(), url.rstrip("/"))


@frozen(kw_only=True)
class AccountSettings:
    """These are the keys of `[accounts]`."""

    starting_chips: int = field(default=10_000, validator=[ge(0), le(MAX_CHIPS // 1000)])
    token_days: float = field(default=30, validator=_DAYS)
    sign_up: Literal["open", "invite"] = "open"


@frozen(kw_only=True)
class Limits:
    """These are the keys of `[limits]`. A value of 0 lifts a limit."""

    connections: int = field(default=20_000, validator=ge(0))
    connections_per_address: int = field(default=50, validator=ge(0))
    commands_per_second: float = field(default=20, validator=ge(0))
    sign_ups_per_address_hour: int = field(default=60, validator=ge(0))
    chat_per_minute: int = field(default=30, validator=ge(0))
    failed_logins_per_address_hour: int = field(default=30, validator=ge(0))
    sign_in_seconds: float = field(default=300, validator=SECONDS)
    tables_per_player: int = field(default=64, validator=ge(0))
    wrong_codes_per_address_minute: int = field(default=10, validator=ge(0))
    # Enough for everyone who may connect from one address to load the page in the same minute.
    http_requests_per_address_minute: int = field(
        default=Factory(lambda self: 200 * self.connections_per_address, takes_self=True),
        validator=ge(0),
    )
    downloads: int = field(default=64, validator=ge(0))
    downloads_per_account: int = field(default=4, validator=ge(0))
    deliveries_per_table_second: int = field(default=2000, validator=ge(0))


@frozen(kw_only=True)
class HomeSettings:
    """These are the keys of `[home]`."""

    games_per_host: int = field(default=3, validator=ge(0))
    max_games: int = field(default=500, validator=ge(0))
    max_players: int = field(default=100, validator=[ge(2), le(500)])
    days_ahead: float = field(default=7, validator=[ge(0), le(365)])
    idle_seconds: float = field(default=14_400, validator=SOME_SECONDS)
    pace: float = field(default=1.0, validator=[ge(0), le(100)])
    npc_cores: float = field(default=0.33, validator=[ge(0), le(1)])


@frozen(kw_only=True)
class ClubSettings:
    """These are the keys of `[clubs]`."""

    clubs_per_owner: int = field(default=5, validator=ge(0))
    max_clubs: int = field(default=1000, validator=ge(0))
    max_members: int = field(default=500, validator=[ge(2), le(5000)])
    max_recurring: int = field(default=20, validator=[ge(0), le(100)])
    games_per_club: int = field(default=20, validator=ge(1))
    max_games: int = field(default=500, validator=ge(0))


@frozen(kw_only=True)
class Retention:
    """These are the keys of `[retention]`. A value of 0 keeps the records for ever."""

    hands_days: float = field(default=0, validator=_DAYS)
    guest_days: float = field(default=0, validator=_DAYS)


@frozen(kw_only=True)
class RoomSettings:
    """This is all of the config that the lobby reads."""

    public_url: str = field(default="", converter=_tidy_url)
    accounts: AccountSettings = AccountSettings()
    limits: Limits = Limits()
    retention: Retention = Retention()
    home: HomeSettings = field(factory=HomeSettings)
    clubs: ClubSettings = ClubSettings()
    cash: tuple[CashSettings, ...] = ()
    tournament: tuple[TournamentSettings, ...] = ()
    fastfold: tuple[LeagueSettings, ...] = ()
    match: tuple[BotTableSettings, ...] = ()

    def __attrs_post_init__(self) -> None:
        if self.public_url and not re.fullmatch(
            r"https?://([\w.-]+|\[[\da-f:.]+])(:\d{1,5})?(/[^\s?#]*)?", self.public_url
        ):
            raise ValueError("'public_url' must be an address such as https://poker.example")
        seen = set()
        for section in ("cash", "tournament", "fastfold", "match"):
            for game in getattr(self, section):
                if game.id.casefold() in seen:
                    raise ValueError(f"'{section}.{game.id}.id' is used by more than one game")
                seen.add(game.id.casefold())

    def invitation_link(self, code: str) -> str | None:
        return f"{self.public_url}/#/invite/{code}" if self.public_url else None

    @property
    def games(self) -> tuple[GameSettings, ...]:
        return (*self.cash, *self.tournament, *self.fastfold, *self.match)
