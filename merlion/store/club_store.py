"""Clubs reach the database through this. Each call is one transaction."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace
from twisted.internet.defer import Deferred

from merlion.history.club import Club
from merlion.history.saved import CreatedGame
from merlion.history.seasons import CashResult, Season, TournamentResult, leaderboard
from merlion.protocol.clubs import LeaderRow
from merlion.protocol.errors import Code, Refusal
from merlion.store import closed_games, progress
from merlion.store.committer import Worker
from merlion.store.database import Connection

_LATEST = 1e11  # in seconds, for a season with no end yet


def _load(db: Connection) -> list[Club]:
    rows = db.execute("SELECT record FROM clubs ORDER BY id")
    return [msgspec.json.decode(record, type=Club) for (record,) in rows]


def _encoded(club: Club) -> str:
    return msgspec.json.encode(club).decode()


class ClubStore:
    """This keeps the clubs, and works out their seasons from their games' stored results."""

    def __init__(self, startup_db: Connection, worker: Worker, now: Callable[[], float]) -> None:
        self.clubs_at_start = _load(startup_db)
        self._run = worker.run
        self._now = now

    def load(self) -> Deferred[list[Club]]:
        return self._run(_load, must_commit=True)

    def exists(self, club: str) -> Deferred[bool]:
        query = "SELECT 1 FROM clubs WHERE id = ?"
        return self._run(lambda db: db.execute(query, (club,)).fetchone() is not None)

    def create(self, club: Club) -> Deferred[object]:
        insert = "INSERT INTO clubs (id, record) VALUES (?, ?)"
        return self._run(lambda db: db.execute(insert, (club.id, _encoded(club))))

    def change(
        self, club: str, change: Callable[[Club], Club], game: CreatedGame | None = None
    ) -> Deferred[Club]:
        """Store what `change` makes of a club as it is stored, and with it any new `game`.

        `change` runs on the store's thread, and may raise a Refusal.
        """
        now = self._now()

        def change_and_save(db: Connection) -> Club:
            row = db.execute("SELECT record FROM clubs WHERE id = ?", (club,)).fetchone()
            if row is None:
                raise Refusal(Code.NOT_FOUND, "That club has been disbanded.")
            old = msgspec.json.decode(row[0], type=Club)
            if (changed := change(old)) == old:
                return old
            new = replace(changed, version=old.version + 1)
            if new.members:
                db.execute("UPDATE clubs SET record = ? WHERE id = ?", (_encoded(new), club))
            else:
                closed_games.forget_club(db, club)
                db.execute("DELETE FROM clubs WHERE id = ?", (club,))
            if game:
                progress.create_game(db, game, now)
            return new

        return self._run(change_and_save)

    def leaderboard(self, club: str, season: Season) -> Deferred[list[LeaderRow]]:
        """Add up the tournaments that started in a season, and the tables that opened in it."""
        span = (club, season.starts_at, min(season.ends_at, _LATEST))

        def add_up(db: Connection) -> list[LeaderRow]:
            finishes = db.execute(
                "SELECT game, run, player, name, place, prize + bounties, spent FROM club_games "
                "JOIN runs USING (game) JOIN finishes USING (game, run) "
                "WHERE club = ? AND started_at >= ? AND started_at < ? AND player IS NOT NULL",
                span,
            ).fetchall()
            nets = db.execute(
                "SELECT player, name, cashed_out - bought_in + (SELECT COALESCE(SUM(chips), 0) "
                "FROM balances WHERE owner = player "
                "AND place IN ('cash:' || game, 'own:' || game)) "
                "FROM club_games JOIN table_totals USING (game) "
                "WHERE club = ? AND opened_at >= ? AND opened_at < ?",
                span,
            ).fetchall()
            cash = (CashResult(player, name, int(net)) for player, name, net in nets)
            return leaderboard(map(TournamentResult._make, finishes), cash, season.rules)

        return self._run(add_up, is_read_only=True)
