"""Changes to the list of games are pushed from here to the connections that `subscribe`."""

from msgspec.structs import replace
from twisted.internet.interfaces import IReactorTime

from merlion.lobby.game_directory import GameDirectory
from merlion.lobby.invitations import Invitations
from merlion.lobby.session import Session
from merlion.protocol import commands as c
from merlion.protocol.dispatch import handles
from merlion.protocol.events import GamesChanged
from merlion.protocol.replies import Subscribed
from merlion.protocol.rows import GameRow, RowKey
from merlion.timer import Timer

TICK_SECONDS = 1

_DEADLINES = ("late_until", "rebuys_until", "ends_at")


class GameListFeed:
    """This compares the list with its last state once a tick, for as long as anyone subscribes."""

    def __init__(self, games: GameDirectory, invitations: Invitations, clock: IReactorTime) -> None:
        self._games = games
        self._invitations = invitations
        self._subscribers: dict[Session, None] = {}
        self._rows: dict[RowKey, GameRow] = {}  # as of the last tick
        self._tick = Timer(clock)

    @handles(c.Subscribe)
    def _subscribe(self, session: Session, command: c.Subscribe) -> Subscribed:
        if not command.on:
            self.remove(session)
            return Subscribed(on=False, games=self._games.listing().games)
        if not self._subscribers:
            self._rows = self._current_rows()
            self._tick.start(TICK_SECONDS, self._send_changes)
        self._subscribers[session] = None
        # Newer rows could change back before the next tick, which would then not correct them.
        return Subscribed(on=True, games=tuple(self._rows.values()))

    def remove(self, session: Session) -> None:
        self._subscribers.pop(session, None)
        if not self._subscribers:
            self._tick.cancel()

    def _current_rows(self) -> dict[RowKey, GameRow]:
        return {RowKey(row.id, row.run): row for row in self._games.listing().games}

    def _send_changes(self) -> None:
        self._tick.start(TICK_SECONDS, self._send_changes)
        before, self._rows = self._rows, self._current_rows()
        changed = tuple(row for key, row in self._rows.items() if _differs(before.get(key), row))
        order = None if list(before) == list(self._rows) else tuple(self._rows)
        if not changed and order is None:
            return
        removed = tuple(key for key in before if key not in self._rows)
        event = GamesChanged(changed=changed, removed=removed, order=order)
        for session in list(self._subscribers):
            # A reload may have made the room one by invitation since they subscribed.
            if self._invitations.is_stranger(session):
                self.remove(session)
            else:
                session.send(event)


def _differs(before: GameRow | None, after: GameRow) -> bool:
    """True unless the rows are equal, or a deadline has only moved.

    A deadline slides while play is paused, or a league's last hands are played. When either ends,
    the row's state changes too.
    """
    if before is None or type(before) is not type(after):
        return True
    moved = {
        name: getattr(after, name)
        for name in _DEADLINES
        if getattr(before, name, None) and getattr(after, name)
    }
    return replace(before, **moved) != after
