"""This is the SQL for runs in play and for created games, which a restart resumes."""

from collections import defaultdict
from typing import Any

import msgspec

from merlion.history.saved import CreatedGame, Progress, SavedPlayer, SavedRun, SavedTable
from merlion.store import closed_games
from merlion.store.database import Connection, insert_rows

_KINDS: dict[str, type] = {"run": SavedRun, "player": SavedPlayer, "table": SavedTable}


def save(db: Connection, progress: Progress) -> None:
    key = (progress.game, progress.number)
    parts: list[tuple[str, str, object]] = [("run", "", progress.run)]
    parts += [("player", player.name, player) for player in progress.players]
    parts += [("table", str(table.number), table) for table in progress.tables]
    # An update keeps its row's place, and so players come back in the order in which they came.
    insert_rows(
        db,
        "INSERT INTO progress (game, run, part, name, record) VALUES {} "
        "ON CONFLICT (game, run, part, name) DO UPDATE SET record = excluded.record",
        [(*key, part, name, msgspec.json.encode(record).decode()) for part, name, record in parts],
    )
    for name in progress.gone:
        delete = "DELETE FROM progress WHERE game = ? AND run = ? AND part = 'player' AND name = ?"
        db.execute(delete, (*key, name))


def forget(db: Connection, game: str, run: int) -> None:
    db.execute("DELETE FROM progress WHERE game = ? AND run = ?", (game, run))


def load(db: Connection, only: str | None) -> list[Progress]:
    """Return the runs in play of one game or of all, oldest first."""
    runs: dict[tuple[str, int], dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    where, values = ("", ()) if only is None else ("WHERE game = ?", (only,))
    query = f"SELECT game, run, part, record FROM progress {where} ORDER BY run, rowid"
    for game, run, part, record in db.execute(query, values):
        runs[game, run][part].append(msgspec.json.decode(record, type=_KINDS[part]))
    return [
        Progress(game, run, parts["run"][0], tuple(parts["player"]), tuple(parts["table"]))
        for (game, run), parts in runs.items()
    ]


def create_game(db: Connection, game: CreatedGame, now: float) -> None:
    save_game(db, game)
    if game.host and (club := game.settings.get("club")):
        insert = "INSERT INTO club_games (game, club, opened_at) SELECT ?, id, ? FROM clubs"
        db.execute(f"{insert} WHERE id = ?", (game.id, now, club))


def save_game(db: Connection, game: CreatedGame) -> None:
    db.execute(
        "INSERT INTO made_games (id, record) VALUES (?, ?) "
        "ON CONFLICT (id) DO UPDATE SET record = excluded.record",
        (game.id, msgspec.json.encode(game).decode()),
    )


def save_members(db: Connection, game: CreatedGame) -> None:
    """Merge a game's record with what another node has stored, unless it has been closed."""
    for (record,) in list(db.execute("SELECT record FROM made_games WHERE id = ?", (game.id,))):
        save_game(db, msgspec.json.decode(record, type=CreatedGame).merged(game))


def close_game(db: Connection, game: str, now: float) -> None:
    """Delete a created game. A home game is kept among the closed ones."""
    delete = "DELETE FROM made_games WHERE id = ? RETURNING record"
    for (record,) in db.execute(delete, (game,)).fetchall():
        if (made := msgspec.json.decode(record, type=CreatedGame)).host:
            closed_games.save(db, made, now)


def load_games(db: Connection) -> list[CreatedGame]:
    rows = db.execute("SELECT record FROM made_games ORDER BY rowid")
    return [msgspec.json.decode(record, type=CreatedGame) for (record,) in rows]
