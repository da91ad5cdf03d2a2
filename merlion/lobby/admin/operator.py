"""Checking who may give an operator's command, carrying it out, and logging it."""

from collections.abc import Callable, Collection
from contextlib import suppress

from twisted.logger import Logger

from merlion.games.game import Game, RunControl
from merlion.lobby.admin.player_admin import PlayerAdmin
from merlion.lobby.auth.names import name_key
from merlion.lobby.cluster import Cluster
from merlion.lobby.game_directory import first_run
from merlion.lobby.game_manager import GameManager
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.limits.addresses import KEYBOARD
from merlion.lobby.node_commands import Adopt, Notify, Reread, Shut
from merlion.lobby.session import Session
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import plain
from merlion.protocol.replies import Acts, Done, Error, GameReply, PasswordReset, Reply
from merlion.protocol.rows import ActRow, iso_time
from merlion.store.store import Store
from merlion.table.chat import chat_line

_log = Logger()


class Operator:
    """No command here reads a table, so none can show a card."""

    def __init__(
        self,
        store: Store,
        people: PlayerAdmin,
        game_manager: GameManager,
        homes: HomeGames,
        cluster: Cluster,
        reload: Callable[[Collection[str]], list[str]],
    ) -> None:
        self._store = store
        self._people = people
        self._game_manager = game_manager
        self._homes = homes
        self._cluster = cluster
        self._reload = reload

    async def name_of(self, session: Session) -> str | None:
        """None unless it is an operator's. Read afresh, so that `merlion admin` applies at once."""
        if session.address == KEYBOARD:
            return KEYBOARD
        if (player := session.player) is None:
            return None
        with suppress(Refusal):  # While the store is failing, its last word stands.
            account = await self._store.accounts.named(name_key(player.name))
            session.was_admin = account is not None and account.is_admin
        return f"admin {player.name}" if session.was_admin else None

    async def execute(self, session: Session, command: c.OperatorCommand) -> Reply:
        operator = await self.name_of(session)
        if operator is None:
            code = Code.NOT_ALLOWED if session.player else Code.NOT_SIGNED_IN
            raise Refusal(code, "Only the room's operator can do that.")
        match command:
            case c.Who():
                return await self._people.who(command.search)
            case c.Log():
                acts = await self._store.admin.latest_acts(min(command.limit, c.MAX_HISTORY))
                return Acts(acts=tuple(ActRow(iso_time(at), who, act) for at, who, act in acts))
            case c.Grant():
                return Done(text=_logged(operator, await self._people.grant(command, operator)))
            case c.Reset():
                act, password = await self._people.reset(command, operator)
                return PasswordReset(text=_logged(operator, act), password=password)
        done = Done(text=self._record(operator, await self._act(command)))
        # These leave something that a crash must not undo once they have been answered.
        if isinstance(command, c.Mute | c.Unmute | c.Ban | c.Unban | c.Create):
            await self._store.wait_for_writes()
        return done

    async def manage(self, operator: str, game: Game, command: c.HostCommand) -> GameReply:
        """A host's command, for any game."""
        reply = GameReply(game=game.id, run=command.run or first_run(game))
        if home := self._homes.get(game):
            await self._homes.manage(home, command, None)
        elif isinstance(command, RunControl):
            await game.control(command)
        elif isinstance(command, c.Remove):
            raise Refusal(Code.NOT_ALLOWED, "That is for a home game. Here, 'kick' or 'ban'.")
        else:
            self._cluster.require_all_within_reach()
            told = self._cluster.order(Shut(game.id))
            self._game_manager.close(game)
            await told
        what = type(command).__name__.lower()
        which = game.id if command.run is None else f"{game.id}:{command.run}"
        whom = f" {command.player} from" if isinstance(command, c.Remove) else ""
        self._record(operator, f"{what.capitalize()}{whom} {which}.")
        return reply

    async def _act(self, command: c.OperatorCommand) -> str:
        match command:
            case c.Kick():
                return await self._people.kick(command)
            case c.Mute():
                return await self._people.mute(command)
            case c.Ban():
                return await self._people.ban(command)
            case c.Unmute() | c.Unban():
                return await self._people.lift(command)
            case c.Broadcast():
                text = chat_line(command.text)
                await self._people.everywhere(Notify(None, "broadcast", text))
                return f"Broadcast: {text}"
            case c.Create():
                self._cluster.require_all_within_reach()
                made = self._game_manager.create(command.kind, command.game, command.settings)
                await self._cluster.order(Adopt(made))
                await self._cluster.bring_up(made.id)
                keys = " ".join(f"{key}={value}" for key, value in command.settings.items())
                return f"Created {made.id}, with {keys or 'the defaults'}."
            case c.Reload():
                return await self._reload_everywhere()
            case c.Drain():
                return f"Draining node {await self._cluster.drain(command.node)}."
        raise TypeError(f"nothing handles {command!r}")

    async def _reload_everywhere(self) -> str:
        self._cluster.require_all_within_reach()
        in_use = self._game_manager.games_in_use
        changes = " ".join(self._reload(in_use))
        lines = ["Reloaded the config.", changes]
        for node, reply in (await self._cluster.order(Reread(in_use))).items():
            if isinstance(reply, Error):
                lines.append(f"Node {node} has not: {reply.message}")
            elif isinstance(reply, Done) and reply.text != changes:
                lines.append(f"Node {node}'s file differs: {reply.text or 'no game changed.'}")
        return " ".join(filter(None, lines))

    def _record(self, operator: str, act: str) -> str:
        self._store.admin.note(operator, plain(act))
        return _logged(operator, plain(act))


def _logged(operator: str, act: str) -> str:
    # As a warning, so that it is kept at every level of logging.
    _log.warn("Operator ({operator}): {act}", operator=operator, act=act)
    return act
