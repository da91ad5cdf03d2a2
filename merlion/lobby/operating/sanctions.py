"""Bans and mutes. Each is of a player, by id, or of an address."""

from collections.abc import Callable

from merlion.store.office import Office

BAN, MUTE = "ban", "mute"


class Sanctions:
    def __init__(self, office: Office, now: Callable[[], float]) -> None:
        self._office = office
        self._now = now
        self._until = {(kind, target): until for kind, target, until in office.sanctions_at_start}

    def is_banned(self, target: int | str) -> bool:
        return self._applies(BAN, target)

    def is_muted(self, player: int) -> bool:
        return self._applies(MUTE, player)

    def impose(self, kind: str, target: int | str, seconds: float | None = None) -> None:
        until = self._until[kind, str(target)] = None if seconds is None else self._now() + seconds
        self._office.impose(kind, str(target), until)

    def lift(self, kind: str, target: int | str) -> bool:
        """False if there was none."""
        applied = self._applies(kind, target)
        self._until.pop((kind, str(target)), None)
        self._office.lift(kind, str(target))
        return applied

    def _applies(self, kind: str, target: int | str) -> bool:
        until = self._until.get((kind, str(target)), 0)
        return until is None or until > self._now()
