"""A change to a club is stored, sent to every node, and told to those whom it affects here."""

from collections.abc import Callable

from merlion.clock import Clock
from merlion.history.club import Club
from merlion.history.saved import CreatedGame
from merlion.lobby.club_directory import ClubDirectory
from merlion.lobby.cluster import Cluster
from merlion.lobby.limits.rate_limit import MINUTE, RateLimit
from merlion.lobby.node_commands import UpdateClub
from merlion.protocol.clubs import MANAGERS, MEMBERS, Role
from merlion.protocol.events import RoomNotice
from merlion.store.club_store import ClubStore
from merlion.table.context import Player

CHANGES_PER_MINUTE = 60

_NEWS = {
    Role.OWNER: "You are now an owner of {}.",
    Role.MANAGER: "You are now a manager of {}.",
    Role.MEMBER: "You are now a member of {}.",
    Role.REMOVED: "A manager has removed you from {}.",
}


class ClubUpdates:
    """This is the one way in which a club is changed."""

    def __init__(
        self, clubs: ClubDirectory, store: ClubStore, cluster: Cluster, clock: Clock
    ) -> None:
        self._changes = RateLimit(CHANGES_PER_MINUTE, MINUTE, clock.seconds)
        self._clubs = clubs
        self._store = store
        self._cluster = cluster
        clubs.observers.append(self._tell_players_here)

    async def create(self, club: Club) -> None:
        self._cluster.require_all_reachable()
        await self._store.create(club)
        await self._publish(club)

    async def change_for(self, player: Player, club: Club, change: Callable[[Club], Club]) -> Club:
        """Make a change that a player has asked for, and count it against their limit."""
        self._changes.require(player.id, "You have changed clubs too often. Wait a minute.")
        return await self.change(club, change)

    async def change(
        self, club: Club, change: Callable[[Club], Club], game: CreatedGame | None = None
    ) -> Club:
        # A node that missed a removal would go on letting that player into the club's games.
        self._cluster.require_all_reachable()
        changed = await self._store.change(club.id, change, game)
        if changed.version != club.version:
            await self._publish(changed)
        return changed

    async def _publish(self, club: Club) -> None:
        self._clubs.apply(club)
        await self._cluster.broadcast(UpdateClub(club))

    def _tell_players_here(self, old: Club | None, club: Club) -> None:
        if old is None:
            return
        had = {member.id: member.role for member in old.members}
        for member in club.members:
            if member.role == Role.PENDING and member.id not in had:
                text = f"{member.name} asks to join {club.name}."
                hint = f"Type 'admit {member.name}' or 'expel {member.name}'."
                for manager in club.with_role(*MANAGERS):
                    self._tell(manager.id, "club_request", text, hint)
            elif member.role == Role.REMOVED and had.get(member.id) == Role.PENDING:
                self._tell(member.id, "club", f"Your request to join {club.name} was turned down.")
            elif member.role != had.get(member.id, member.role) and member.role in _NEWS:
                self._tell(member.id, "club", _NEWS[member.role].format(club.name))
        for member in () if club.members else old.with_role(*MEMBERS):
            self._tell(member.id, "club", f"{club.name} has been disbanded.")

    def _tell(self, player: int, topic: str, text: str, hint: str | None = None) -> None:
        self._cluster.event_router.tell(player, RoomNotice(topic=topic, text=text, hint=hint))
