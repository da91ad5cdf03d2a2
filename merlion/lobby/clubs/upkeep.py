"""A club's open games follow its changes here, after the change itself has been stored."""

from msgspec.structs import replace
from twisted.internet.defer import Deferred

from merlion.clock import Clock
from merlion.lobby.club_directory import ClubDirectory
from merlion.lobby.home_games.home_game import HomeGame
from merlion.lobby.home_games.registry import HomeGames
from merlion.protocol.clubs import Role
from merlion.protocol.errors import Refusal
from merlion.store.club_store import ClubStore
from merlion.timer import Timer

RETRY_SECONDS = 10


class ClubGameUpkeep:
    """This closes a disbanded club's games, and gives an owner those whose host has stepped down.

    It looks whenever a club changes or one of its games opens, so a crash only delays the work.
    """

    def __init__(
        self, clubs: ClubDirectory, homes: HomeGames, store: ClubStore, clock: Clock
    ) -> None:
        self._clubs = clubs
        self._homes = homes
        self._store = store
        self._due: set[str] = set()
        self._timer = Timer(clock)
        self._is_stopped = False
        clubs.observers.append(lambda old, club: self._look_soon(club.id))
        homes.on_club_game = self._look_soon

    def stop(self) -> None:
        self._is_stopped = True
        self._timer.cancel()

    def _look_soon(self, club: str, seconds: float = 0) -> None:
        self._due.add(club)
        if not self._is_stopped:
            self._timer.start(seconds, self._look)

    def _look(self) -> None:
        due, self._due = self._due, set()
        for club in sorted(due):
            for home in self._homes.of_club(club):
                Deferred.fromCoroutine(self._review(club, home))

    async def _review(self, club_id: str, home: HomeGame) -> None:
        try:
            if (club := self._clubs.get(club_id)) is None:
                # The store is asked, since this node may not yet have heard of a new club.
                if not await self._store.exists(club_id):
                    reason = f"{home.game.id} has closed with its club."
                    await self._homes.close(home, reason, may_refund=False)
            elif not home.may_direct(home.host.id):
                owner, saved = club.with_role(Role.OWNER)[0], home.saved
                members = tuple((dict(saved.members) | {owner.id: owner.name}).items())
                await self._homes.revise(home, replace(saved, host=owner.id, members=members))
        except Refusal:
            self._look_soon(club_id, RETRY_SECONDS)
