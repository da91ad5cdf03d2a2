"""Which nodes are alive, and which of them owns each game. Only PostgreSQL's clock is trusted."""

from collections.abc import Sequence

from attrs import frozen

from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import quoted
from merlion.store import ledger
from merlion.store.database import Connection

LEASE_SECONDS = 8

_EXPIRY = f"clock_timestamp() + interval '{LEASE_SECONDS} s'"
_ALIVE = "expires_at > clock_timestamp()"


@frozen
class NodeRecord:
    """A node that is alive."""

    name: str
    boot: str
    is_draining: bool
    expires_at: float


@frozen
class Lease:
    """There is no `boot` if it has been given up, or its node has died."""

    game: str
    number: int
    boot: str | None
    was_handed_over: bool
    is_made: bool  # by a host or an operator, and not yet closed

    def is_current(self, db: Connection) -> bool:
        """If so, it cannot be taken until this transaction has ended."""
        query = "SELECT 1 FROM leases WHERE game = ? AND number = ? AND boot = ? FOR SHARE"
        return db.execute(query, (self.game, self.number, self.boot)).fetchone() is not None

    def give_up(self, db: Connection) -> None:
        db.execute("UPDATE leases SET boot = NULL WHERE game = ?", (self.game,))

    def end(self, db: Connection) -> None:
        """For a game that has closed."""
        db.execute("DELETE FROM progress WHERE game = ?", (self.game,))
        db.execute("DELETE FROM leases WHERE game = ?", (self.game,))


def room_id(db: Connection) -> str:
    return str(db.execute("SELECT id FROM room").fetchone()[0])


def members(db: Connection) -> list[NodeRecord]:
    query = (
        "SELECT name, boot, is_draining, extract(epoch FROM expires_at)::float "
        f"FROM nodes WHERE {_ALIVE} ORDER BY name"
    )
    return [NodeRecord(*row) for row in db.execute(query)]


def heirs(nodes: Sequence[NodeRecord], name: str) -> list[NodeRecord]:
    return [node for node in nodes if node.name != name and not node.is_draining]


def drain(db: Connection, name: str) -> str:
    """Raises a Refusal unless there is such a node, and another to take its games."""
    nodes = members(db)
    node = next((node for node in nodes if node.name.casefold() == name.strip().casefold()), None)
    if node is None:
        running = ", ".join(node.name for node in nodes) or "none"
        raise Refusal(Code.NOT_FOUND, f"There is no node {quoted(name)}. Running: {running}.")
    if not heirs(nodes, node.name):
        raise Refusal(Code.NOT_ALLOWED, f"No other node could take the games of {node.name}.")
    ask_to_drain(db, node.boot)
    return node.name


def terms_of(db: Connection, name: str) -> str:
    return str(db.execute("SELECT terms FROM nodes WHERE name = ?", (name,)).fetchone()[0])


def enlist(db: Connection, name: str, boot: str, terms: str) -> None:
    db.execute("DELETE FROM nodes WHERE name = ?", (name,))
    insert = f"INSERT INTO nodes (name, boot, terms, expires_at) VALUES (?, ?, ?, {_EXPIRY})"
    db.execute(insert, (name, boot, terms))
    db.execute("DELETE FROM commits WHERE made_at < now() - interval '30 days'")


def renew(db: Connection, boot: str, terms: str | None) -> bool:
    """False if another process has taken its name."""
    update = f"UPDATE nodes SET expires_at = {_EXPIRY}, terms = COALESCE(?, terms) WHERE boot = ?"
    return bool(db.execute(update, (terms, boot)).rowcount)


def resign(db: Connection, boot: str) -> None:
    db.execute("DELETE FROM nodes WHERE boot = ?", (boot,))


def ask_to_drain(db: Connection, boot: str) -> None:
    db.execute("UPDATE nodes SET is_draining = TRUE WHERE boot = ?", (boot,))


def all_leases(db: Connection) -> list[Lease]:
    query = (
        "SELECT game, number, nodes.boot, was_handed_over, made_games.id IS NOT NULL FROM leases "
        f"LEFT JOIN nodes ON nodes.boot = leases.boot AND {_ALIVE} "
        "LEFT JOIN made_games ON made_games.id = game"
    )
    return [Lease(*row) for row in db.execute(query)]


def claim(db: Connection, boot: str, games: Sequence[str]) -> None:
    """Those that no living node holds. It waits for any write that has passed the old lease."""
    db.execute(
        "INSERT INTO leases (game, boot) SELECT unnest(?::text[]), ? ON CONFLICT (game) DO UPDATE "
        "SET boot = excluded.boot, number = nextval('lease_numbers'), "
        "was_handed_over = leases.boot IS NULL AND leases.number > 0 "
        f"WHERE NOT EXISTS (SELECT 1 FROM nodes WHERE boot = leases.boot AND {_ALIVE})",
        (sorted(games), boot),
    )


def list_games_with_remains(db: Connection) -> None:
    """So that one which no config defines any longer is claimed, and refunded."""
    games = {game for (game,) in db.execute("SELECT DISTINCT game FROM progress")}
    games |= {ledger.game_at(purse.place) for purse, _ in ledger.chips_in_play(db, None)}
    insert = "INSERT INTO leases (game, number) SELECT unnest(?::text[]), 0 ON CONFLICT DO NOTHING"
    db.execute(insert, (sorted(games),))
    # The whole room has been stopped, so its players need their full time to come back.
    db.execute("UPDATE leases SET number = 0 WHERE boot IS NULL")
