"""Checking who may give an operator's command, carrying it out, and logging it."""

from collections.abc import Callable
from contextlib import suppress

from twisted.logger import Logger

from merlion.games.chat import chat_line
from merlion.games.ports import Game
from merlion.lobby.addresses import KEYBOARD
from merlion.lobby.homes.registry import Homes
from merlion.lobby.names import name_key
from merlion.lobby.operating.people import People
from merlion.lobby.programme import Programme
from merlion.lobby.session import Session
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import plain
from merlion.protocol.replies import Acts, Done, GameReply, PasswordReset, Reply
from merlion.protocol.rows import ActRow, iso_time
from merlion.store.store import Store

_log = Logger()


class Operator:
    """No command here reads a table, so none can show a card."""

    def __init__(
        self,
        store: Store,
        people: People,
        programme: Programme,
        homes: Homes,
        broadcast: Callable[[str, str], None],
        reload: Callable[[], list[str]],
    ) -> None:
        self._store = store
        self._people = people
        self._programme = programme
        self._homes = homes
        self._broadcast = broadcast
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
                return self._people.who(command.search)
            case c.Log():
                acts = await self._store.office.latest_acts(min(command.limit, c.MAX_HISTORY))
                return Acts(acts=tuple(ActRow(iso_time(at), who, act) for at, who, act in acts))
            case c.Grant():
                return Done(text=_logged(operator, await self._people.grant(command, operator)))
            case c.Reset():
                act, password = await self._people.reset(command, operator)
                return PasswordReset(text=_logged(operator, act), password=password)
        return Done(text=self._record(operator, await self._act(command)))

    def manage(self, operator: str, game: Game, command: c.HostCommand) -> GameReply:
        """A host's command, for any game."""
        reply = GameReply(game=game.id, run=command.run or game.summaries()[0].run)
        if home := self._homes.get(game):
            self._homes.manage(home, command, "The operator")
        elif isinstance(command, c.Remove):
            raise Refusal(Code.NOT_ALLOWED, "That is for a home game. Here, 'kick' or 'ban'.")
        elif isinstance(command, c.Close):
            self._programme.close(game)
        else:
            {c.Start: game.start, c.Pause: game.pause, c.Cancel: game.cancel}[type(command)](
                command.run
            )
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
                self._broadcast("broadcast", text := chat_line(command.text))
                return f"Broadcast: {text}"
            case c.Create():
                game = self._programme.create(command.kind, command.game, command.settings)
                keys = " ".join(f"{key}={value}" for key, value in command.settings.items())
                return f"Created {game}, with {keys or 'the defaults'}."
            case c.Reload():
                return " ".join(["Reloaded the config.", *self._reload()])
        raise TypeError(f"nothing handles {command!r}")

    def _record(self, operator: str, act: str) -> str:
        self._store.office.note(operator, plain(act))
        return _logged(operator, plain(act))


def _logged(operator: str, act: str) -> str:
    # As a warning, so that it is kept at every level of logging.
    _log.warn("Operator ({operator}): {act}", operator=operator, act=act)
    return act
