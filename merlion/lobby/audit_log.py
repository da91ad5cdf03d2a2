"""What operators do is recorded here, in the store and in the server's log."""

from attrs import frozen
from twisted.logger import Logger

from merlion.protocol import commands as c
from merlion.protocol.dispatch import handles
from merlion.protocol.plain_text import plain
from merlion.protocol.replies import Acts, Done
from merlion.protocol.rows import ActRow, iso_time
from merlion.store.store import Store

_log = Logger()


@frozen
class AuditLog:
    """This records an operator's actions, and answers the `log` command."""

    _store: Store

    def record(self, operator: str, action: str) -> Done:
        self._store.admin.log(operator, plain(action))
        return Done(text=write_to_server_log(operator, plain(action)))

    async def record_and_commit(self, operator: str, action: str) -> Done:
        """Record an action that a crash must not undo once it has been answered."""
        done = self.record(operator, action)
        await self._store.wait_for_writes()
        return done

    @handles(c.Log)
    async def _latest(self, operator: str, command: c.Log) -> Acts:
        rows = await self._store.admin.latest_actions(min(command.limit, c.MAX_HISTORY))
        return Acts(acts=tuple(ActRow(iso_time(at), who, action) for at, who, action in rows))


def write_to_server_log(operator: str, action: str) -> str:
    """Log the action as a warning, so that it is kept at every level of logging, and return it."""
    _log.warn("Operator ({operator}): {act}", operator=operator, act=action)
    return action
