"""Chips move only here, by entries that sum to zero."""

from collections.abc import Container, Mapping
from enum import StrEnum
from typing import NamedTuple

from merlion.history.money import CashTable
from merlion.protocol.errors import Code, Refusal
from merlion.store.database import Connection

REFILL_INTERVAL_SECONDS = 3600

_CASH_TABLE = "cash:"
_OWN_CHIPS = "own:"
_ENTRY = "entry:"
_ADD_TO_TOTALS = (
    "INSERT INTO table_totals "
    "(game, bought_in, cashed_out, corrected, last_transfer, player, name) "
    "SELECT ?, ?, ?, ?, ?, id, name FROM players WHERE id = ? "
    "ON CONFLICT (game, player) DO UPDATE SET last_transfer = excluded.last_transfer, "
    "bought_in = table_totals.bought_in + excluded.bought_in, "
    "cashed_out = table_totals.cashed_out + excluded.cashed_out, "
    "corrected = table_totals.corrected + excluded.corrected"
)


class Kind(StrEnum):
    """This is the reason for a transfer. Its values are stored."""

    OPENING = "opening"
    REFILL = "refill"
    BUY_IN = "buy_in"
    CASH_OUT = "cash_out"
    CORRECTION = "correction"
    HAND = "hand"
    ENTRY = "entry"
    REFUND = "refund"
    PRIZES = "prizes"
    RECOVERY = "recovery"
    GRANT = "grant"
    TAKEN = "taken"  # by the operator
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


def stack(player: int | None, table: CashTable) -> LedgerAccount:
    """Return the account of a player's chips at a table, or with None that of its NPCs."""
    if table.has_own_chips:
        return LedgerAccount(player or 0, _OWN_CHIPS + table.game)
    return HOUSE if player is None else LedgerAccount(player, _CASH_TABLE + table.game)


def funds(player: int, table: CashTable) -> LedgerAccount:
    """Return the account that a player's buy-in comes from, and that their stack goes back to."""
    return stack(None, table) if table.has_own_chips else bankroll(player)


def entry(player: int, game: str, run: int) -> LedgerAccount:
    """Return the account that holds a player's fees until the run ends, so they can be refunded."""
    return LedgerAccount(player, f"{_ENTRY}{game}:{run}")


def game_at(place: str) -> str:
    return place.split(":")[1]


def _table_at(account: LedgerAccount) -> CashTable | None:
    """Return the table at which an account is a player's stack, if it is one."""
    if account.owner and account.place.startswith((_CASH_TABLE, _OWN_CHIPS)):
        return CashTable(game_at(account.place), account.place.startswith(_OWN_CHIPS))
    return None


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
        if chips < 0 and account.owner != HOUSE.owner:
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
) -> int | None:
    """Move chips between two accounts, and keep a table's totals in step with a stack's."""
    if not chips:
        return None
    transfer_id = transfer(db, kind, {source: -chips, target: chips}, now)
    for account, amount in ((source, -chips), (target, chips)):
        if table := _table_at(account):
            totals = max(0, amount), max(0, -amount), amount * (kind == Kind.CORRECTION)
            db.execute(_ADD_TO_TOTALS, (table.game, *totals, transfer_id, account.owner))
    return transfer_id


def require(db: Connection, player: int, least: int) -> int:
    """Return the player's bankroll, or refuse if it is less than `least`."""
    chips = balance(db, bankroll(player))
    if chips < least:
        raise Refusal(Code.NOT_ENOUGH_CHIPS, f"That takes {least:,} chips, and you have {chips:,}.")
    return chips


def buy_in(db: Connection, player: int, table: CashTable, least: int, most: int, now: float) -> int:
    """Move as much of `most` as the player has to their stack, and return how much."""
    chips = most if table.has_own_chips else min(require(db, player, least), most)
    move(db, Kind.BUY_IN, funds(player, table), stack(player, table), chips, now)
    return chips


def refill(
    db: Connection, player: int, below: int, target: int, playing: Container[str], now: float
) -> None:
    """Bring a player with fewer than `below` chips everywhere up to `target`, hourly at most.

    A tournament fee counts only while they are `playing` in that game, and a table's own never do.
    """
    balances = db.execute("SELECT place, chips FROM balances WHERE owner = ?", (player,))
    total = sum(
        chips
        for place, chips in balances
        if not place.startswith(_OWN_CHIPS)
        and (not place.startswith(_ENTRY) or game_at(place) in playing)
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


def cash_stacks(db: Connection, game: str | None) -> dict[CashTable, list[tuple[int, str, int]]]:
    """Return each seated player's id, name and chips, by table, for one game or all."""
    stacks: dict[CashTable, list[tuple[int, str, int]]] = {}
    query = (
        "SELECT place, id, name, chips FROM balances JOIN players ON id = owner "
        "WHERE place != '' AND (place LIKE ? OR place LIKE ?) ORDER BY id"
    )
    patterns = [prefix + (game or "%") for prefix in (_CASH_TABLE, _OWN_CHIPS)]
    for place, player, name, chips in db.execute(query, patterns):
        if table := _table_at(LedgerAccount(player, place)):
            stacks.setdefault(table, []).append((player, name, chips))
    return stacks


def chips_in_play(db: Connection, game: str | None) -> list[tuple[LedgerAccount, int]]:
    """Return the stacks and entry fees of one game, or of all."""
    query = (
        "SELECT owner, place, chips FROM balances WHERE place != '' AND place LIKE ? AND owner != 0"
    )
    patterns = (
        ["%"] if game is None else [_CASH_TABLE + game, _OWN_CHIPS + game, f"{_ENTRY}{game}:%"]
    )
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
    db: Connection, game: str | None, kept_places: Container[str], now: float
) -> None:
    """Move stacks and entry fees back to where they came from, except in the places kept."""
    for account, chips in chips_in_play(db, game):
        if account.place not in kept_places:
            table = _table_at(account)
            target = funds(account.owner, table) if table else bankroll(account.owner)
            move(db, Kind.RECOVERY, account, target, chips, now)
