"""This is the SQL for home games that have closed, which their players can still look up."""

from collections.abc import Sequence

import msgspec
from attrs import frozen
from msgspec.structs import replace

from merlion.history.saved import CreatedGame
from merlion.store.database import Connection

KEPT_SECONDS = 90 * 86_400  # A club's are kept for as long as it lasts.

_IN_A_CLUB = "EXISTS (SELECT 1 FROM club_games WHERE game = closed_games.id)"


@frozen
class ClosedGame:
    """This is a home game as it was when it closed. Its host is the only member that is kept."""

    game: CreatedGame
    closed_at: float


def save(db: Connection, game: CreatedGame, now: float) -> None:
    """Keep a game. Of those that nobody played, a host has only their last, to host it again."""
    in_club = "SELECT 1 FROM club_games WHERE game = ?"
    if game.settings.get("club") and not db.execute(in_club, (game.id,)).fetchone():
        return  # Its club has been disbanded.
    db.execute(
        f"DELETE FROM closed_games WHERE closed_at <= ? AND NOT {_IN_A_CLUB}", (now - KEPT_SECONDS,)
    )
    unplayed = db.execute(
        "DELETE FROM closed_games WHERE host = ? "
        "AND NOT EXISTS (SELECT 1 FROM table_totals WHERE game = closed_games.id) "
        "AND NOT EXISTS (SELECT 1 FROM finishes WHERE game = closed_games.id) RETURNING id",
        (game.host,),
    )
    for row in unplayed.fetchall():
        db.execute("DELETE FROM club_games WHERE game = ?", row)
    host = tuple(member for member in game.members if member[0] == game.host)
    record = msgspec.json.encode(replace(game, members=host, removed=())).decode()
    db.execute(
        "INSERT INTO closed_games (id, host, closed_at, record) VALUES (?, ?, ?, ?) "
        "ON CONFLICT (id) DO NOTHING",
        (game.id, game.host, now, record),
    )


def forget_club(db: Connection, club: str) -> None:
    """Delete a club's closed games, which would otherwise open to those whom it had removed."""
    games = "SELECT game FROM club_games WHERE club = ?"
    db.execute(f"DELETE FROM closed_games WHERE id IN ({games})", (club,))


def of_player(
    db: Connection, player: int, clubs: Sequence[str], only: str | None, limit: int, now: float
) -> list[ClosedGame]:
    """Return the games of a player's `clubs`, and any others that they hosted or played in.

    They come latest first, or `only` one does.
    """
    of_clubs = (
        f"SELECT game FROM club_games WHERE club IN ({', '.join('?' * len(clubs)) or 'NULL'})"
    )
    rows = db.execute(
        "SELECT record, closed_at FROM closed_games WHERE id = COALESCE(?, id) "
        f"AND (id IN ({of_clubs}) OR id IN "
        "(SELECT game FROM table_totals WHERE player = ?"
        " UNION SELECT game FROM finishes WHERE player = ?"
        " UNION SELECT id FROM closed_games WHERE host = ?) "
        f"AND closed_at > ? AND NOT {_IN_A_CLUB}) ORDER BY closed_at DESC LIMIT ?",
        (only, *clubs, player, player, player, now - KEPT_SECONDS, limit),
    )
    return [ClosedGame(msgspec.json.decode(text, type=CreatedGame), at) for text, at in rows]
