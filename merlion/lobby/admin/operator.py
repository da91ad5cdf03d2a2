"""An operator's rights are checked here, and `create`, `reload` and `drain` are carried out."""

from contextlib import suppress

from attrs import Factory, frozen

from merlion.games.game import Game
from merlion.lobby.admin.player_admin import PlayerAdmin
from merlion.lobby.admin.room_admin import RoomAdmin
from merlion.lobby.audit_log import AuditLog
from merlion.lobby.auth.names import name_key
from merlion.lobby.cluster import Cluster
from merlion.lobby.game_manager import GameManager
from merlion.lobby.limits.addresses import KEYBOARD
from merlion.lobby.node_command_handler import NodeCommandHandler
from merlion.lobby.node_commands import CloseGame, OpenGame, ReloadConfig
from merlion.lobby.session import Session
from merlion.protocol import commands as c
from merlion.protocol.dispatch import HandlerTable, handler_table, handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Done, Error, Reply
from merlion.store.store import Store


@frozen(eq=False)
class Operator:
    """This runs operators' commands. Each handler is given the operator's name, for the log.

    No command reads a table, so none can show a card.
    """

    _store: Store
    log: AuditLog
    _players: PlayerAdmin
    _room: RoomAdmin
    _game_manager: GameManager
    _cluster: Cluster
    _nodes: NodeCommandHandler
    handlers: HandlerTable = Factory(
        lambda s: handler_table(s, s._players, s._room, s.log), takes_self=True
    )

    async def name_of(self, session: Session) -> str | None:
        """Return the name to log for the session, or None if it is not an operator's.

        The account is read afresh, so that `merlion admin` applies at once.
        """
        if session.address == KEYBOARD:
            return KEYBOARD
        if (player := session.player) is None:
            return None
        with suppress(Refusal):  # While the store is failing, its last word stands.
            account = await self._store.accounts.named(name_key(player.name))
            session.was_admin = bool(account and account.is_admin)
        return f"admin {player.name}" if session.was_admin else None

    async def execute(self, session: Session, command: c.OperatorCommand) -> Reply:
        operator = await self.name_of(session)
        if operator is None:
            code = Code.NOT_ALLOWED if session.player else Code.NOT_SIGNED_IN
            raise Refusal(code, "Only the room's operator can do that.")
        outcome = self.handlers[type(command)](operator, command)
        reply: Reply = outcome if isinstance(outcome, Reply) else await outcome
        return reply

    async def close_listed_game(self, game: Game) -> None:
        self._cluster.require_all_reachable()
        told = self._cluster.broadcast(CloseGame(game.id))
        self._game_manager.close(game)
        await told

    @handles(c.Create)
    async def _create(self, operator: str, command: c.Create) -> Done:
        self._cluster.require_all_reachable()
        made = self._game_manager.create(command.kind, command.game, command.settings)
        await self._cluster.broadcast(OpenGame(made))
        await self._cluster.wait_until_open(made.id)
        keys = " ".join(f"{key}={value}" for key, value in command.settings.items())
        action = f"Created {made.id}, with {keys or 'the defaults'}."
        return await self.log.record_and_commit(operator, action)

    @handles(c.Drain)
    async def _drain(self, operator: str, command: c.Drain) -> Done:
        node = await self._cluster.drain(command.node)
        return self.log.record(operator, f"Draining node {node}.")

    @handles(c.Reload)
    async def _reload(self, operator: str, command: c.Reload) -> Done:
        self._cluster.require_all_reachable()
        reread = ReloadConfig(self._game_manager.games_in_use)
        changes = self._nodes.reload(reread).text
        lines = ["Reloaded the config.", changes]
        for node, reply in (await self._cluster.broadcast(reread)).items():
            if isinstance(reply, Error):
                lines.append(f"Node {node} has not: {reply.message}")
            elif isinstance(reply, Done) and reply.text != changes:
                lines.append(f"Node {node}'s file differs: {reply.text or 'no game changed.'}")
        return self.log.record(operator, " ".join(filter(None, lines)))
