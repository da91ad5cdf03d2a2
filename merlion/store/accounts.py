"""Players and their tokens."""

from hashlib import sha256
from sqlite3 import Connection

from attrs import field, frozen

from merlion.protocol.errors import Code, Refusal
from merlion.store import ledger

_SELECT = "SELECT id, name, password_hash FROM players"


@frozen
class Account:
    id: int
    name: str
    password_hash: str | None = field(repr=False)

    @property
    def is_registered(self) -> bool:
        return self.password_hash is not None


def by_name(db: Connection, name_key: str) -> Account | None:
    row = db.execute(f"{_SELECT} WHERE name_key = ?", (name_key,)).fetchone()
    return Account(*row) if row else None


def by_token(db: Connection, token: str) -> Account | None:
    query = f"{_SELECT} WHERE id = (SELECT player FROM tokens WHERE digest = ?)"
    row = db.execute(query, (_digest(token),)).fetchone()
    return Account(*row) if row else None


def create(
    db: Connection, name: str, name_key: str, password_hash: str | None, chips: int, now: float
) -> Account:
    if by_name(db, name_key):
        raise name_taken(name)
    (player,) = db.execute(
        "INSERT INTO players (name, name_key, password_hash, created_at, signed_in_at) "
        "VALUES (?, ?, ?, ?, ?) RETURNING id",
        (name, name_key, password_hash, now, now),
    ).fetchone()
    ledger.move(db, ledger.Kind.OPENING, ledger.HOUSE, ledger.bankroll(player), chips, now)
    return Account(player, name, password_hash)


def register_guest(db: Connection, guest: Account, password_hash: str) -> Account:
    update = "UPDATE players SET password_hash = ? WHERE id = ? AND password_hash IS NULL"
    if not db.execute(update, (password_hash, guest.id)).rowcount:
        raise name_taken(guest.name)
    return Account(guest.id, guest.name, password_hash)


def note_sign_in(db: Connection, player: int, token: str, now: float) -> None:
    db.execute("UPDATE players SET signed_in_at = ? WHERE id = ?", (now, player))
    db.execute(
        "INSERT INTO tokens VALUES (?, ?, ?) ON CONFLICT DO NOTHING", (_digest(token), player, now)
    )


def name_taken(name: str) -> Refusal:
    return Refusal(Code.NAME_TAKEN, f"The name {name} is taken.")


def _digest(token: str) -> bytes:
    # A token is long and random, so unlike a password it needs no slow hash.
    return sha256(token.encode()).digest()
