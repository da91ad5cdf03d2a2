"""One game's entries in the switchboard, kept so that they can be sent whole, or replaced."""

from collections import Counter
from collections.abc import Iterable

from merlion.cluster.messages import Place
from merlion.lobby.event_router import EventRouter
from merlion.lobby.session import Session
from merlion.protocol.rows import Address


class Roster:
    def __init__(self, game: str, event_router: EventRouter[Session]) -> None:
        self._game = game
        self._event_router = event_router
        self._places: Counter[Place] = Counter()

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(self._places.elements())

    @property
    def players(self) -> list[int]:
        return list(dict.fromkeys(place.player for place in self._places))

    def move(self, place: Place, is_in: bool) -> None:
        router = self._event_router
        if place.table is None:
            (router.add_to_game if is_in else router.remove_from_game)(
                place.player, self._game, place.run, playing=place.is_playing
            )
        else:
            address = Address(game=self._game, run=place.run, table=place.table)
            (router.add_to_table if is_in else router.remove_from_table)(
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
