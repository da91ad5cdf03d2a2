"""A host's `host`, `preview`, `edit` and `handover` are checked and carried out here."""

from contextlib import suppress
from typing import Any

from attrs import evolve
from msgspec.structs import asdict, replace

from merlion.clock import Clock
from merlion.games.cash.settings import CashSettings, HomeCashSettings
from merlion.games.schedule import Trigger
from merlion.games.settings import DAY_SECONDS
from merlion.games.summary import summary_of
from merlion.games.tournament import reports
from merlion.games.tournament.duration import likely_seconds
from merlion.games.tournament.payouts import pool_of_entries, prizes_for
from merlion.games.tournament.settings import TournamentSettings
from merlion.lobby.club_directory import ClubDirectory, require_role
from merlion.lobby.cluster import Cluster
from merlion.lobby.home_games.home_game import HomeGame
from merlion.lobby.home_games.host_limits import (
    has_small_house_stake,
    require_small_house_stake,
    require_within_limits,
)
from merlion.lobby.home_games.host_options import (
    USUAL_MAX_PLAYERS,
    HomeGameSettings,
    SettingsReader,
    bad_setting,
    keys_of,
    read_schedule,
    with_changes,
)
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.limits.addresses import KEYBOARD
from merlion.lobby.limits.rate_limit import MINUTE, RateLimit
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.protocol import commands as c
from merlion.protocol.clubs import MANAGERS
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.parsing import build_command
from merlion.protocol.replies import Hosted, Previewed
from merlion.protocol.rows import iso_time
from merlion.table.context import Player

CHECKS_PER_MINUTE = 120

_NEWCOMER = Player(0, "The host", is_registered=False)
_USUAL_ENTRY = 100
_PACE_OF_PEOPLE = 3  # NPCs at this pace deal about as many hands an hour as people do.


class Hosting:
    """This turns what a host asks for into settings that are within the operator's limits."""

    def __init__(
        self,
        homes: HomeGames,
        clubs: ClubDirectory,
        reader: SettingsReader,
        cluster: Cluster,
        clock: Clock,
    ) -> None:
        self._homes = homes
        self._clubs = clubs
        self._reader = reader
        self._cluster = cluster
        self._clock = clock
        self._checks = RateLimit(CHECKS_PER_MINUTE, MINUTE, clock.seconds)

    def configure(self, settings: RoomSettings) -> None:
        self._room = settings

    @handles(c.Host)
    async def _host(self, session: Session, player: Player, command: c.Host) -> Hosted:
        options = await self.checked_options(player, command)
        if options.club:
            self._homes.require_room_in(options.club)
        else:
            self._homes.require_room_for(player)
        code = await self._homes.create(player, options)
        return Hosted(game=code, run=1, kind=options.kind, club=options.club)

    async def checked_options(self, player: Player, command: c.Host) -> c.Host:
        self._count_check(player.id)
        options = await self._options(player, command)
        self._checked(player, options)
        return options

    @handles(c.Preview)
    async def _preview(self, session: Session, command: c.Preview) -> Previewed:
        """Answer even before sign-in, since a new host fills in the form before taking a name."""
        player = session.player or _NEWCOMER
        self._count_check(player.id or session.address)
        settings = await self._previewed(session, player, command)
        kind = "cash" if isinstance(settings, CashSettings) else "tournament"
        reply = Previewed(kind=kind, summary=summary_of(settings), settings=keys_of(settings))
        if not isinstance(settings, TournamentSettings):
            return reply
        players = max(2, settings.starting_size(min(command.people, settings.max_players)))
        prizes = prizes_for(settings, players, pool_of_entries(settings, players))
        return replace(
            reply,
            structure=reports.structure(settings),
            players=players,
            pool=sum(prizes),
            prizes=prizes[: c.MAX_STANDINGS],
            likely_seconds=round(likely_seconds(evolve(settings, pace=_PACE_OF_PEOPLE), players)),
        )

    async def _previewed(
        self, session: Session, player: Player, command: c.Preview
    ) -> CashSettings | TournamentSettings:
        if command.listed:
            if not (session.was_admin or session.address == KEYBOARD):
                raise Refusal(Code.NOT_ALLOWED, "Only the room's operator can do that.")
            keys = command.settings | {"id": "new"}
            if command.kind == "cash":
                return self._reader.read_settings(CashSettings, keys)
            return self._reader.read_settings(TournamentSettings, keys)
        if command.game is None:
            return self._checked(player, await self._options(player, command))
        if (home := self._homes.with_code(command.game)) and home.may_direct(player.id):
            return self._checked(player, self._changed(player, home.options, command.settings))
        raise Refusal(Code.NOT_ALLOWED, "Only a home game's host can preview a change to it.")

    async def edit(self, home: HomeGame, sender: Player, changes: dict[str, Any]) -> None:
        self._cluster.require_all_reachable()
        self._count_check(sender.id)
        options, saved = self._changed(home.host, home.options, changes), home.saved
        before = home.settings
        old, new = keys_of(before), keys_of(self._checked(sender, options))
        changed = {key: value for key, value in new.items() if value != old[key]}
        if not changed:
            raise Refusal(Code.NOT_ALLOWED, f"That would change nothing in {home.game.id}.")
        if "own_chips" in changed:
            raise bad_setting("own_chips", "cannot change once a game is made; host a new one")
        await home.game.handle(sender, c.Edit(settings=changed))
        await self._homes.revise(home, replace(saved, settings=asdict(options)))
        # Any command makes a game's node send the others its new row, ahead of the news.
        with suppress(Refusal):
            await home.game.handle(sender, c.Edit(settings={}))
        await self._homes.enforce_spectators(home.game, home.members.values())
        self._homes.notify_members(home, "edited", _news_of_edit(sender, before, home.settings))

    async def hand_over(self, home: HomeGame, name: str) -> None:
        self._cluster.require_all_reachable()
        player = home.member_named(name)
        if player.id == home.host.id:
            raise Refusal(Code.NOT_ALLOWED, f"{player.name} is the host already.")
        if club := home.options.club:
            if not self._clubs.is_manager(club, player.id):
                raise Refusal(Code.NOT_ALLOWED, f"{player.name} is not a manager of the club.")
        elif len(self._homes.own_games_of(player.id)) >= self._room.home.games_per_host:
            raise Refusal(Code.NOT_ALLOWED, f"{player.name} hosts as many games as they may.")
        had_host = home.host
        await self._homes.revise(home, replace(home.saved, host=player.id))
        await self._homes.enforce_spectators(home.game, [had_host])
        self._homes.notify_members(
            home, "host", f"{player.name} is now the host of {home.game.id}."
        )

    def may_change_the_clock(self, home: HomeGame) -> bool:
        return has_small_house_stake(home.settings, self._room)

    def require_may_change_the_clock(self, home: HomeGame) -> None:
        require_small_house_stake(home.settings, self._room)

    async def last_options(self, player: Player) -> c.Host | None:
        """Return the options of the open game that a player made last, or else the last closed."""
        if codes := self._homes.hosted_by(player.id):
            return self._homes[codes[-1]].options
        closed = await self._homes.closed_for(player.id)
        own = next((each.game for each in closed if each.game.host == player.id), None)
        return build_command(c.Host, own.settings) if own else None

    async def _options(self, player: Player, command: c.Host) -> c.Host:
        """Return the options to store, with every default that could later change filled in."""
        if command.again:
            if (last := await self.last_options(player)) is None:
                raise Refusal(
                    Code.NOT_FOUND, "You have no game to repeat.", hint="'host' makes one."
                )
            fields, usual = asdict(command), asdict(c.Host())
            typed = ("kind", "variant", "seats", "npcs", "speed", "blinds", "entry", "stack")
            changes = {key: _listed(fields[key]) for key in typed if fields[key] != usual[key]}
            untimed = {key: value for key, value in last.settings.items() if key != "start"}
            club = self._club_id(player, last.club if command.club is None else command.club)
            repeated = replace(last, settings=untimed, club=club)
            return self._changed(player, repeated, changes | command.settings)
        options = c.Host(**{key: getattr(command, key) for key in c.Host.__struct_fields__})
        options = replace(options, settings={}, club=self._club_id(player, command.club))
        return self._changed(player, options, command.settings)

    def _club_id(self, player: Player, name: str | None) -> str | None:
        """Return the id of the club that a game is for, which the player must manage."""
        if name is None:
            return None
        managed = self._clubs.of_player(player.id, MANAGERS)
        club = managed[0] if len(managed) == 1 and not name else self._clubs.meant(player.id, name)
        require_role(club, player.id, MANAGERS)
        return club.id

    def _with_defaults(self, host: Player, options: c.Host) -> c.Host:
        kind = "table" if options.kind == "cash" else "tournament"
        club = self._clubs.get(options.club or "")
        defaults: dict[str, Any] = {
            "title": f"{club.name} {kind}" if club else f"{host.name}'s {kind}"
        }
        if options.kind == "tournament":
            if options.entry is None:
                entry = min(_USUAL_ENTRY, self._room.accounts.starting_chips)
                options = replace(options, entry=entry)
            if self._room.home.max_players != USUAL_MAX_PLAYERS:
                defaults["max_players"] = self._room.home.max_players
        return replace(options, settings=defaults | options.settings)

    def _changed(self, host: Player, options: c.Host, changes: dict[str, Any]) -> c.Host:
        """Apply changes. A new start is stored with its date, since "19:30" comes every day."""
        changed = self._with_defaults(host, with_changes(options, changes))
        start = changed.settings.get("start")
        if start is None or start == options.settings.get("start"):
            return changed
        club = self._clubs.get(options.club or "")
        zone = changed.settings.get("timezone", club.timezone if club else "UTC")
        return with_changes(changed, {"start": self._start_time(start, zone)})

    def _start_time(self, typed: object, zone: object) -> str | None:
        if str(typed).strip().lower() in ("", Trigger.BY_HOST):
            return None
        now, days = self._clock.wall_time(), self._room.home.days_ahead
        starts_at = read_schedule(typed, zone)[0].next_after(now)
        if starts_at is None or starts_at > now + days * DAY_SECONDS:
            raise bad_setting("start", f"must be a time in the next {days:g} days")
        return iso_time(starts_at)

    def _count_check(self, asker: int | str) -> None:
        self._checks.require(asker, "You have tried too many settings. Wait a moment.")

    def _checked(self, player: Player, options: c.Host) -> HomeGameSettings:
        settings = self._homes.settings_of("new", player.id, options)
        require_within_limits(settings, options.settings, self._room)
        return settings


def _news_of_edit(sender: Player, before: HomeGameSettings, after: HomeGameSettings) -> str:
    """Name the settings that have changed, and give the sentences of the summary that are new."""
    old, new = keys_of(before), keys_of(after)
    keys = [key for key in new if new[key] != old[key]]
    if "variant" in keys and "npc_mix" in keys:  # Its default follows the variant.
        keys.remove("npc_mix")
    names = ", ".join(key.replace("_", " ") for key in keys)
    news = [line for line in summary_of(after) if line not in summary_of(before)]
    if isinstance(after, HomeCashSettings) and {"variant", "blinds", "ante"} & {*keys}:
        news.append("Any hand in play ends as it began.")
    return " ".join([f"{sender.name} has changed these settings: {names}.", *news])


def _listed(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value
