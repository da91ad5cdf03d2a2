"""Bans and mutes. Each is of a player, by id, or of an address."""

from collections.abc import Callable, Iterable

from merlion.store.admin_store import AdminStore

BAN, MUTE = "ban", "mute"


class Sanctions:
    def __init__(self, admin: AdminStore, now: Callable[[], float]) -> None:
        self._admin_store = admin
        self._now = now
        self._changes = 0
        self._know(admin.sanctions_at_start)

    def is_banned(self, target: int | str) -> bool:
        return self._applies(BAN, target)

    def is_muted(self, player: int) -> bool:
        return self._applies(MUTE, player)

    def impose(self, kind: str, target: int | str, seconds: float | None = None) -> float | None:
        """Returns when it ends."""
        until = None if seconds is None else self._now() + seconds
        self.note(kind, target, until)
        self._admin_store.impose(kind, str(target), until)
        return until

    def lift(self, kind: str, target: int | str) -> bool:
        """False if there was none."""
        applied = self._applies(kind, target)
        self.forget(kind, target)
        self._admin_store.lift(kind, str(target))
        return applied

    def note(self, kind: str, target: int | str, until: float | None) -> None:
        self._until[kind, str(target)] = until
        self._changes += 1

    def forget(self, kind: str, target: int | str) -> None:
        self._until.pop((kind, str(target)), None)
        self._changes += 1

    async def read_again(self) -> None:
        """Until a reading is made that no change has overtaken."""
        changes = None
        while changes != self._changes:
            changes = self._changes
            rows = await self._admin_store.sanctions()
        self._know(rows)

    def _know(self, rows: Iterable[tuple[str, str, float | None]]) -> None:
        self._until = {(kind, target): until for kind, target, until in rows}

    def _applies(self, kind: str, target: int | str) -> bool:
        until = self._until.get((kind, str(target)), 0)
        return until is None or until > self._now()
