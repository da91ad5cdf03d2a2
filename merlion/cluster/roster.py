"""One game's entries in the switchboard, kept so that they can be sent whole, or replaced."""

from collections import Counter
from collections.abc import Iterable

from merlion.cluster.news import Place
from merlion.lobby.switchboard import Switchboard
from merlion.protocol.rows import Address


class Roster:
    def __init__(self, game: str, switchboard: Switchboard) -> None:
        self._game = game
        self._switchboard = switchboard
        self._places: Counter[Place] = Counter()

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(self._places.elements())

    @property
    def players(self) -> list[int]:
        return list(dict.fromkeys(place.player for place in self._places))

    def move(self, place: Place, is_in: bool) -> None:
        board = self._switchboard
        if place.table is None:
            (board.enrol if is_in else board.release)(
                place.player, self._game, place.run, playing=place.is_playing
            )
        else:
            address = Address(game=self._game, run=place.run, table=place.table)
            (board.attach if is_in else board.detach)(
                place.player, address, seated=place.is_playing
            )
        self._places[place] += 1 if is_in else -1
        if not self._places[place]:
            del self._places[place]

    def replace(self, places: Iterable[Place]) -> None:
        for place in self.places:
            self.move(place, False)
        for place in places:
            self.move(place, True)
