"""Who is connected, where each player is, and the delivery of events to them."""

from collections import Counter
from collections.abc import Collection
from typing import Generic, Protocol, TypeVar

from attrs import Factory, define

from merlion.lobby.missed_results import MissedResults
from merlion.protocol.events import (
    ActionTaken,
    Event,
    GameEvent,
    HandFinished,
    HandStarted,
    HandVoided,
    HoleCards,
    TableSnapshot,
    YourTurn,
)
from merlion.protocol.rows import Address, RunRow

_ENDS_OF_TURNS = frozenset((ActionTaken, HandFinished, HandVoided))


class EventListener(Protocol):
    """This is a player's connection, or whatever stands in for one."""

    def send(self, event: Event) -> None: ...


L = TypeVar("L", bound=EventListener)


@define
class PlayerLocation:
    """The games that a player has joined or follows, and the tables that they sit at or watch."""

    runs: list[RunRow] = Factory(list)  # those joined
    followed: list[str] = Factory(list)
    seated: dict[str, Address] = Factory(dict)
    watching: dict[str, Address] = Factory(dict)
    hands: dict[str, str] = Factory(dict)  # the last dealt to them at each table where they sit
    seat_numbers: dict[str, int] = Factory(dict)

    @property
    def joined(self) -> list[str]:
        return [row.game for row in self.runs]

    @property
    def games(self) -> list[str]:
        return list(dict.fromkeys(self.joined + self.followed))


class EventRouter(Generic[L]):
    """The games' `Post`. It learns all it knows from their messages."""

    def __init__(self) -> None:
        self.sessions: dict[int, L] = {}
        self.tables_in_play: dict[str, str] = {}  # with their games
        self.published: Counter[type[Event]] = Counter()
        self.missed_results = MissedResults()
        self._locations: dict[int, PlayerLocation] = {}
        self._audiences: dict[str, set[int]] = {}
        self._open_turns: dict[str, tuple[int, YourTurn]] = {}  # by table, with whose it is

    @property
    def players(self) -> set[int]:
        """Everyone who is connected, or in any game."""
        return self.sessions.keys() | self._locations.keys()

    @property
    def is_anyone_in_a_hand(self) -> bool:
        """Anyone connected, that is."""
        audiences = ((table, self.audience(table)) for table in self.tables_in_play)
        return any(
            player in self.sessions and table in self._locations[player].seated
            for table, audience in audiences
            for player in audience
        )

    def location_of(self, player: int) -> PlayerLocation:
        return self._locations.get(player) or PlayerLocation()

    def audience(self, table: str) -> Collection[int]:
        return self._audiences.get(table, ())

    def open_turns(self, player: int) -> list[YourTurn]:
        """The turns that await a player's answer."""
        turns = []
        for table in self.location_of(player).seated:
            if (asked := self._open_turns.get(table)) and asked[0] == player:
                turns.append(asked[1])
        return turns

    def tell(self, player: int, event: Event) -> None:
        if type(event) is YourTurn:
            self._open_turns[event.table] = (player, event)
        elif type(event) is HoleCards:
            self._locations[player].hands[event.table] = event.hand
        elif type(event) is TableSnapshot and event.seat is not None:
            self._note_seat(player, event, event.seat)
        if session := self.sessions.get(player):
            session.send(event)
        else:
            self.missed_results.note(player, event)

    def publish(self, event: GameEvent) -> None:
        kind = type(event)
        self.published[kind] += 1
        if kind is HandStarted:
            self.tables_in_play[event.table or ""] = event.game
        elif kind is HandFinished or kind is HandVoided:
            self.tables_in_play.pop(event.table or "", None)
        self.relay(event)

    def relay(self, event: GameEvent) -> None:
        """As `publish`, but it is not counted, since the table may be another node's."""
        table = event.table or ""
        if type(event) in _ENDS_OF_TURNS:
            self._open_turns.pop(table, None)
        for player in tuple(self._audiences.get(table, ())):
            if session := self.sessions.get(player):
                session.send(event)

    def add_to_table(self, player: int, address: Address, *, seated: bool) -> None:
        where = self._locations.setdefault(player, PlayerLocation())
        (where.seated if seated else where.watching)[address["table"]] = address
        self._audiences.setdefault(address["table"], set()).add(player)

    def remove_from_table(self, player: int, address: Address, *, seated: bool) -> None:
        table, where = address["table"], self._locations[player]
        del (where.seated if seated else where.watching)[table]
        if seated:
            where.hands.pop(table, None)
            where.seat_numbers.pop(table, None)
            if table in self._open_turns and self._open_turns[table][0] == player:
                del self._open_turns[table]
        if table not in where.seated and table not in where.watching:
            self._audiences[table].remove(player)
            if not self._audiences[table]:
                del self._audiences[table]
        self._tidy(player)

    def add_to_game(self, player: int, game: str, run: int, *, playing: bool) -> None:
        where = self._locations.setdefault(player, PlayerLocation())
        if playing:
            where.runs.append(RunRow(game, run))
        else:
            where.followed.append(game)

    def remove_from_game(self, player: int, game: str, run: int, *, playing: bool) -> None:
        where = self._locations[player]
        if playing:
            where.runs.remove(RunRow(game, run))
        else:
            where.followed.remove(game)
        self._tidy(player)

    def _note_seat(self, player: int, snapshot: TableSnapshot, seat: int) -> None:
        where = self.location_of(player)
        if snapshot.table in where.seated:
            where.seat_numbers[snapshot.table] = seat
            if snapshot.hand and snapshot.cards:
                where.hands[snapshot.table] = snapshot.hand

    def _tidy(self, player: int) -> None:
        if self._locations[player] == PlayerLocation():
            del self._locations[player]
