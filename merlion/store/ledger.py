"""Chips move only here, by entries that sum to zero."""

from collections.abc import Container, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from merlion.protocol.errors import Code, Refusal
from merlion.store.database import Connection

REFILL_INTERVAL_SECONDS = 3600

_CASH_TABLE = "cash:"
_ENTRY = "entry:"


class Kind(StrEnum):
    """This is the reason for a transfer. Its values are stored."""

    OPENING = "opening"
    REFILL = "refill"
    BUY_IN = "buy_in"
    CASH_OUT = "cash_out"
    HAND = "hand"
    ENTRY = "entry"
    REFUND = "refund"
    PRIZES = "prizes"
    RECOVERY = "recovery"
    GRANT = "grant"
    OLD_HAND = "old_hand"  # a hand whose record has been deleted
    OLD_GUEST = "old_guest"


class LedgerAccount(NamedTuple):
    """This is where an owner's chips lie: in their bankroll, a cash stack or a run's entry fees."""

    owner: int
    place: str


# The house pays for new bankrolls and owns the NPCs' stacks, so it alone can be negative.
HOUSE = LedgerAccount(0, "")


class LedgerError(Exception):
    """A transfer would have made or destroyed chips."""


def bankroll(player: int) -> LedgerAccount:
    return LedgerAccount(player, "")


def stack(player: int, game: str) -> LedgerAccount:
    return LedgerAccount(player, _CASH_TABLE + game)


def entry(player: int, game: str, run: int) -> LedgerAccount:
    """Return the account that holds a player's fees until the run ends, so they can be refunded."""
    return LedgerAccount(player, f"{_ENTRY}{game}:{run}")


def game_at(place: str) -> str:
    return place.split(":")[1]


def balance(db: Connection, account: LedgerAccount) -> int:
    row = db.execute("SELECT chips FROM balances WHERE owner = ? AND place = ?", account).fetchone()
    return int(row[0]) if row else 0


def transfer(db: Connection, kind: Kind, changes: Mapping[LedgerAccount, int], now: float) -> int:
    """Store a transfer, update the balances, and return its id."""
    if sum(changes.values()):
        raise LedgerError(f"{kind} entries do not sum to zero: {changes}")
    insert = "INSERT INTO transfers (kind, made_at) VALUES (?, ?) RETURNING id"
    transfer_id: int = db.execute(insert, (kind.value, now)).fetchone()[0]
    for account, amount in changes.items():
        if not amount:
            continue
        chips = balance(db, account) + amount
        if chips < 0 and account != HOUSE:
            raise LedgerError(f"{kind} would overdraw {account}")
        insert = "INSERT INTO entries (transfer, owner, place, amount) VALUES (?, ?, ?, ?)"
        db.execute(insert, (transfer_id, *account, amount))
        db.execute("DELETE FROM balances WHERE owner = ? AND place = ?", account)
        if chips:
            insert = "INSERT INTO balances (owner, place, chips) VALUES (?, ?, ?)"
            db.execute(insert, (*account, chips))
    return transfer_id


def move(
    db: Connection, kind: Kind, source: LedgerAccount, target: LedgerAccount, chips: int, now: float
) -> None:
    if chips:
        transfer(db, kind, {source: -chips, target: chips}, now)


def require(db: Connection, player: int, least: int) -> int:
    """Return the player's bankroll, or refuse if it is less than `least`."""
    chips = balance(db, bankroll(player))
    if chips < least:
        raise Refusal(Code.NOT_ENOUGH_CHIPS, f"That takes {least:,} chips, and you have {chips:,}.")
    return chips


def buy_in(db: Connection, player: int, game: str, least: int, most: int, now: float) -> int:
    """Move as much of `most` as the player has to their stack, and return how much."""
    chips = min(require(db, player, least), most)
    move(db, Kind.BUY_IN, bankroll(player), stack(player, game), chips, now)
    return chips


def refill(
    db: Connection, player: int, below: int, target: int, playing: Container[str], now: float
) -> None:
    """Bring a player with fewer than `below` chips everywhere up to `target`, hourly at most.

    A tournament fee counts only while they are `playing` in that game.
    """
    balances = db.execute("SELECT place, chips FROM balances WHERE owner = ?", (player,))
    total = sum(
        chips
        for place, chips in balances
        if not place.startswith(_ENTRY) or game_at(place) in playing
    )
    if total >= min(below, target):
        return
    claim = db.execute(
        "UPDATE players SET refilled_at = ? "
        "WHERE id = ? AND (refilled_at IS NULL OR refilled_at <= ?)",
        (now, player, now - REFILL_INTERVAL_SECONDS),
    )
    if claim.rowcount:
        move(db, Kind.REFILL, HOUSE, bankroll(player), target - total, now)


def cash_stacks(db: Connection, game: str | None) -> dict[str, list[tuple[int, str, int]]]:
    """Return each seated player's id, name and chips, by game, for one game or all."""
    stacks: dict[str, list[tuple[int, str, int]]] = {}
    query = (
        "SELECT place, id, name, chips FROM balances JOIN players ON id = owner "
        "WHERE place != '' AND place LIKE ? ORDER BY id"
    )
    for place, player, name, chips in db.execute(query, (_CASH_TABLE + (game or "%"),)):
        stacks.setdefault(game_at(place), []).append((player, name, chips))
    return stacks


def chips_in_play(db: Connection, game: str | None) -> list[tuple[LedgerAccount, int]]:
    """Return the stacks and entry fees of one game, or of all."""
    query = "SELECT owner, place, chips FROM balances WHERE place != '' AND place LIKE ?"
    patterns = ["%"] if game is None else [_CASH_TABLE + game, f"{_ENTRY}{game}:%"]
    rows = [row for pattern in patterns for row in db.execute(query, (pattern,))]
    # To LIKE, an underscore in an id is any character.
    return [
        (LedgerAccount(owner, at), chips)
        for owner, at, chips in rows
        if game in (None, game_at(at))
    ]


def return_unused_entries(db: Connection, game: str, run: int, now: float) -> list[int]:
    """Refund the fees in a settled run that came too late or whose refund failed, and say whose."""
    unused = [(p, chips) for p, chips in chips_in_play(db, game) if p == entry(p.owner, game, run)]
    for account, chips in unused:
        move(db, Kind.REFUND, account, bankroll(account.owner), chips, now)
    return [account.owner for account, _ in unused]


def return_chips_in_play(
    db: Connection, game: str | None, kept: Iterable[tuple[str, int]], now: float
) -> None:
    """Move stacks and entry fees back to their bankrolls, except in the runs `kept`."""
    places = {
        account.place for name, run in kept for account in (entry(0, name, run), stack(0, name))
    }
    for account, chips in chips_in_play(db, game):
        if account.place not in places:
            move(db, Kind.RECOVERY, account, bankroll(account.owner), chips, now)
