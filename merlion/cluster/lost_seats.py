"""This node's players whose place in a game was lost, with some news or with its owner."""

from collections.abc import Callable, Sequence

from merlion.cluster import messages as n
from merlion.cluster.codec import pack
from merlion.cluster.node_context import NodeContext
from merlion.cluster.roster import Roster
from merlion.protocol.commands import Watch
from merlion.protocol.events import Notice, SeatChanged
from merlion.protocol.rows import GameRow, SeatState
from merlion.table.context import Player

_ENDLESS_KINDS = ("cash", "match")


class LostSeats:
    """Make it before the roster is replaced, and use it after."""

    def __init__(self, game: str, roster: Roster, node_context: NodeContext) -> None:
        self._game = game
        self._roster = roster
        self._router = router = node_context.event_router
        self._before = [
            (place, player, router.location_of(player.id).seat_numbers.get(place.table or ""))
            for place in roster.places
            if (session := router.sessions.get(place.player)) and (player := session.player)
        ]

    def stand_them_up(self) -> None:
        """A snapshot of their new table would not tell a client that they have left the old one."""
        for place, player, seat in self._lost():
            if place.table and seat:
                left = SeatChanged(
                    game=self._game,
                    run=place.run,
                    table=place.table,
                    seat=seat,
                    name=player.name,
                    npc=False,
                    stack=0,
                    bet=0,
                    state=SeatState.LEFT,
                    in_hand=False,
                    shown=(),
                )
                self._router.tell(player.id, left)

    def tell_them(self, rows: Sequence[GameRow], request: Callable[[n.Play], None]) -> None:
        """After a change of owner, which keeps no watcher and no waiting list."""
        self.stand_them_up()
        topic = "withdrawn" if rows[0].kind in _ENDLESS_KINDS else "removed"
        text = f"{self._game} has moved to another server, and your place in it is gone."
        notice = Notice(game=self._game, run=rows[0].run, topic=topic, text=text)
        for place, player, _ in self._lost():
            if place.table is None and place.is_playing:
                self._router.tell(player.id, notice)
            elif place.table is None:
                request(n.Play(self._game, player, pack(Watch(game=self._game))))

    def _lost(self) -> list[tuple[n.Place, Player, int | None]]:
        now = set(self._roster.places)
        return [row for row in self._before if row[0] not in now]
