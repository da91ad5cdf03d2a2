"""Every club is kept in memory here, so that a game can check its members without waiting."""

from collections.abc import Callable, Collection, Iterable, Iterator

from msgspec.structs import replace

from merlion.history.club import Club
from merlion.protocol.clubs import MANAGERS, MEMBERS, Role
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import plain, quoted


def require_role(club: Club, player: int, roles: Collection[Role]) -> None:
    if club.role_of(player) not in roles:
        who = "an owner or a manager" if Role.MANAGER in roles else "an owner"
        raise Refusal(Code.NOT_ALLOWED, f"Only {who} of {club.name} can do that.")


def _named(clubs: list[Club], name: str | None) -> list[Club]:
    """Return the club with this id, or else those with this name. No name means them all."""
    wanted = plain(name or "").strip('"').casefold()
    return [club for club in clubs if club.id.casefold() == wanted] or [
        club for club in clubs if wanted in ("", club.name.casefold())
    ]


class ClubDirectory:
    """This has the latest version of each club. `observers` are given the old and the new."""

    def __init__(self, clubs: Iterable[Club]) -> None:
        self.observers: list[Callable[[Club | None, Club], None]] = []
        self._clubs: dict[str, Club] = {}
        self._roles: dict[str, dict[int, Role]] = {}
        self._disbanded: set[str] = set()  # so that news that comes late cannot revive one
        for club in clubs:
            self.apply(club)

    def __iter__(self) -> Iterator[Club]:
        return iter(list(self._clubs.values()))

    def __len__(self) -> int:
        return len(self._clubs)

    @property
    def players(self) -> set[int]:
        return {member.id for club in self for member in club.with_role(*MEMBERS, Role.PENDING)}

    def get(self, club: str) -> Club | None:
        return self._clubs.get(club)

    def apply(self, club: Club) -> None:
        old = self._clubs.get(club.id)
        if club.id in self._disbanded or (old and old.version >= club.version):
            return
        self._clubs[club.id] = club
        self._roles[club.id] = {member.id: member.role for member in club.members}
        if not club.members:
            del self._clubs[club.id], self._roles[club.id]
            self._disbanded.add(club.id)
        for observer in self.observers:
            observer(old, club)

    def catch_up(self, known: Iterable[Club], stored: Collection[Club]) -> None:
        """Take what is stored. Any other that was `known` before the reading is disbanded."""
        ids = {club.id for club in stored}
        gone = (replace(c, members=(), version=c.version + 1) for c in known if c.id not in ids)
        for club in [*stored, *gone]:
            self.apply(club)

    def role_of(self, club: str, player: int) -> Role | None:
        return self._roles.get(club, {}).get(player)

    def is_member(self, club: str, player: int) -> bool:
        return self.role_of(club, player) in MEMBERS

    def is_manager(self, club: str, player: int) -> bool:
        return self.role_of(club, player) in MANAGERS

    def of_player(self, player: int, roles: Collection[Role] = MEMBERS) -> list[Club]:
        return [club for club in self if self.role_of(club.id, player) in roles]

    def ids_of(self, player: int) -> list[str]:
        return [club.id for club in self.of_player(player)]

    def with_invitation(self, code: str) -> Club | None:
        return next((club for club in self if club.invitation == code), None)

    def meant(self, player: int, name: str | None, roles: Collection[Role] = MEMBERS) -> Club:
        """Return one of a player's own clubs. Nothing is learnt of any other."""
        found = _named(self.of_player(player, roles), name)
        if len(found) > 1:
            names = ", ".join(f"{club.name} ({club.id})" for club in found)
            hint = f"Give the name or id of one of {names}."
            raise Refusal(Code.BAD_COMMAND, "More than one club could be meant.", hint=hint)
        if not found:
            if asked := _named(self.of_player(player, [Role.PENDING]), name):
                raise Refusal(Code.NOT_ALLOWED, f"A manager of {asked[0].name} must let you in.")
            which = f" {quoted(name)}" if name else ""
            raise Refusal(
                Code.NOT_FOUND, f"You are in no club{which}.", hint="'clubs' lists yours."
            )
        return found[0]
