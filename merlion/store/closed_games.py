"""This is the SQL for home games that have closed, which their players can still look up."""

import msgspec
from attrs import frozen
from msgspec.structs import replace

from merlion.history.saved import CreatedGame
from merlion.store.database import Connection

KEPT_SECONDS = 90 * 86_400


@frozen
class ClosedGame:
    """This is a home game as it was when it closed. Its host is the only member that is kept."""

    game: CreatedGame
    closed_at: float


def save(db: Connection, game: CreatedGame, now: float) -> None:
    """Keep a game. Of those that nobody played, a host has only their last, to host it again."""
    db.execute("DELETE FROM closed_games WHERE closed_at <= ?", (now - KEPT_SECONDS,))
    db.execute(
        "DELETE FROM closed_games WHERE host = ? "
        "AND NOT EXISTS (SELECT 1 FROM table_totals WHERE game = closed_games.id) "
        "AND NOT EXISTS (SELECT 1 FROM finishes WHERE game = closed_games.id)",
        (game.host,),
    )
    host = tuple(member for member in game.members if member[0] == game.host)
    record = msgspec.json.encode(replace(game, members=host, removed=())).decode()
    db.execute(
        "INSERT INTO closed_games (id, host, closed_at, record) VALUES (?, ?, ?, ?) "
        "ON CONFLICT (id) DO NOTHING",
        (game.id, game.host, now, record),
    )


def of_player(
    db: Connection, player: int, only: str | None, limit: int, now: float
) -> list[ClosedGame]:
    """Return the games that a player hosted or played in, or `only` one, latest first."""
    rows = db.execute(
        "SELECT record, closed_at FROM closed_games WHERE id IN "
        "(SELECT game FROM table_totals WHERE player = ?"
        " UNION SELECT game FROM finishes WHERE player = ?"
        " UNION SELECT id FROM closed_games WHERE host = ?) "
        "AND id = COALESCE(?, id) AND closed_at > ? ORDER BY closed_at DESC LIMIT ?",
        (player, player, player, only, now - KEPT_SECONDS, limit),
    )
    return [ClosedGame(msgspec.json.decode(text, type=CreatedGame), at) for text, at in rows]
