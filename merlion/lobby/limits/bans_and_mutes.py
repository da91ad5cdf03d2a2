"""Bans and mutes are kept and enforced here. Each is of a player, by id, or of an address."""

from collections.abc import Callable, Iterable

from merlion.lobby.session import Session
from merlion.protocol.errors import Code, Refusal
from merlion.store.accounts import Account
from merlion.store.admin_store import AdminStore

BAN, MUTE = "ban", "mute"
BANNED = "You are banned from this room."
ADDRESS_BANNED = "Your address is banned from this room."


class BansAndMutes:
    """This is a copy in memory of the stored bans and mutes."""

    def __init__(self, admin: AdminStore, now: Callable[[], float]) -> None:
        self._admin_store = admin
        self._now = now
        self._changes = 0
        self._replace_all(admin.sanctions_at_start)

    def require_not_banned(self, account: Account) -> None:
        """Refuse a banned account's sign-in or token."""
        if self._applies(BAN, account.id):
            raise Refusal(Code.NOT_ALLOWED, f"{account.name} is banned from this room.")

    def close_if_banned(self, session: Session, reason: str) -> bool:
        """Close a connection whose address or player is banned. Return True if it was."""
        player = session.player
        if self._applies(BAN, session.address) or (player and self._applies(BAN, player.id)):
            session.close(reason, reconnect=False)
            return True
        return False

    def require_not_muted(self, player: int) -> None:
        if self.is_muted(player):
            raise Refusal(Code.NOT_ALLOWED, "The operator has muted you.")

    def is_banned(self, player: int) -> bool:
        return self._applies(BAN, player)

    def is_muted(self, player: int) -> bool:
        return self._applies(MUTE, player)

    def add_sanction(
        self, kind: str, target: int | str, seconds: float | None = None
    ) -> float | None:
        """Store a ban or a mute, and return when it ends, or None for never."""
        until = None if seconds is None else self._now() + seconds
        self.remember(kind, target, until)
        self._admin_store.add_sanction(kind, str(target), until)
        return until

    def remove_sanction(self, kind: str, target: int | str) -> bool:
        """Remove a ban or a mute. Return False if there was none."""
        applied = self._applies(kind, target)
        self.forget(kind, target)
        self._admin_store.remove_sanction(kind, str(target))
        return applied

    def remember(self, kind: str, target: int | str, until: float | None) -> None:
        self._until[kind, str(target)] = until
        self._changes += 1

    def forget(self, kind: str, target: int | str) -> None:
        self._until.pop((kind, str(target)), None)
        self._changes += 1

    async def reload(self) -> None:
        """Read them from the store again, repeating if one changes during the read."""
        changes = None
        while changes != self._changes:
            changes = self._changes
            rows = await self._admin_store.sanctions()
        self._replace_all(rows)

    def _replace_all(self, rows: Iterable[tuple[str, str, float | None]]) -> None:
        self._until = {(kind, target): until for kind, target, until in rows}

    def _applies(self, kind: str, target: int | str) -> bool:
        until = self._until.get((kind, str(target)), 0)
        return until is None or until > self._now()
