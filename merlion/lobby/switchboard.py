"""Who is connected, where each player is, and the delivery of events to them."""

from attrs import Factory, define

from merlion.lobby.session import Session
from merlion.protocol.events import ActionTaken, Event, HandVoided, TableEvent, YourTurn
from merlion.protocol.rows import Address


@define
class Whereabouts:
    """The games that a player has joined, and the tables that they sit at or watch, by id."""

    joined: list[str] = Factory(list)
    seated: dict[str, Address] = Factory(dict)
    watching: dict[str, Address] = Factory(dict)

    @property
    def tables(self) -> dict[str, Address]:
        return self.seated | self.watching

    @property
    def games(self) -> list[str]:
        return list(dict.fromkeys([*self.joined, *(a["game"] for a in self.tables.values())]))


class Switchboard:
    """The games' `Post`. It learns all it knows from their messages."""

    def __init__(self) -> None:
        self.sessions: dict[int, Session] = {}
        self._whereabouts: dict[int, Whereabouts] = {}
        self._audiences: dict[str, set[int]] = {}
        self._open_turns: dict[str, tuple[int, int]] = {}  # table: player, turn

    def whereabouts(self, player: int) -> Whereabouts:
        return self._whereabouts.get(player) or Whereabouts()

    def open_turns(self, player: int) -> dict[int, Address]:
        """The turns that await a player's answer, and their tables."""
        turns = {}
        for table, address in self.whereabouts(player).seated.items():
            asked, turn = self._open_turns.get(table, (None, 0))
            if asked == player:
                turns[turn] = address
        return turns

    def tell(self, player: int, event: Event) -> None:
        if isinstance(event, YourTurn):
            self._open_turns[event.table] = (player, event.turn)
        if session := self.sessions.get(player):
            session.send(event)

    def publish(self, event: TableEvent) -> None:
        if isinstance(event, ActionTaken | HandVoided):
            self._open_turns.pop(event.table, None)
        for player in tuple(self._audiences.get(event.table, ())):
            if session := self.sessions.get(player):
                session.send(event)

    def attach(self, player: int, address: Address, *, seated: bool) -> None:
        self.detach(player, address)
        where = self._whereabouts.setdefault(player, Whereabouts())
        (where.seated if seated else where.watching)[address["table"]] = address
        self._audiences.setdefault(address["table"], set()).add(player)

    def detach(self, player: int, address: Address) -> None:
        table, where = address["table"], self.whereabouts(player)
        if where.seated.pop(table, None) or where.watching.pop(table, None):
            self._audiences[table].remove(player)
            if not self._audiences[table]:
                del self._audiences[table]
            self._tidy(player)

    def enrol(self, player: int, game: str) -> None:
        self._whereabouts.setdefault(player, Whereabouts()).joined.append(game)

    def release(self, player: int, game: str) -> None:
        self._whereabouts[player].joined.remove(game)
        self._tidy(player)

    def _tidy(self, player: int) -> None:
        if not self._whereabouts[player].games:
            del self._whereabouts[player]
