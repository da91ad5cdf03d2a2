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
    OLD_HAND = "old_hand"  # whose record has been cleared away
    OLD_GUEST = "old_guest"


class Purse(NamedTuple):
    owner: int
    place: str


# It pays for new bankrolls and owns the NPCs' stacks, so it alone can be negative.
HOUSE = Purse(0, "")


class LedgerError(Exception):
    """A transfer would have made or destroyed chips."""


def bankroll(player: int) -> Purse:
    return Purse(player, "")


def stack(player: int, game: str) -> Purse:
    return Purse(player, _CASH_TABLE + game)


def entry(player: int, game: str, run: int) -> Purse:
    """Holds a player's fees until the run ends, so that until then they can always be returned."""
    return Purse(player, f"{_ENTRY}{game}:{run}")


def game_at(place: str) -> str:
    return place.split(":")[1]


def balance(db: Connection, purse: Purse) -> int:
    row = db.execute("SELECT chips FROM balances WHERE owner = ? AND place = ?", purse).fetchone()
    return int(row[0]) if row else 0


def transfer(db: Connection, kind: Kind, changes: Mapping[Purse, int], now: float) -> int:
    """Returns the transfer's id."""
    if sum(changes.values()):
        raise LedgerError(f"{kind} entries do not sum to zero: {changes}")
    insert = "INSERT INTO transfers (kind, made_at) VALUES (?, ?) RETURNING id"
    transfer_id: int = db.execute(insert, (kind.value, now)).fetchone()[0]
    for purse, amount in changes.items():
        if not amount:
            continue
        chips = balance(db, purse) + amount
        if chips < 0 and purse != HOUSE:
            raise LedgerError(f"{kind} would overdraw {purse}")
        insert = "INSERT INTO entries (transfer, owner, place, amount) VALUES (?, ?, ?, ?)"
        db.execute(insert, (transfer_id, *purse, amount))
        db.execute("DELETE FROM balances WHERE owner = ? AND place = ?", purse)
        if chips:
            insert = "INSERT INTO balances (owner, place, chips) VALUES (?, ?, ?)"
            db.execute(insert, (*purse, chips))
    return transfer_id


def move(db: Connection, kind: Kind, source: Purse, target: Purse, chips: int, now: float) -> None:
    if chips:
        transfer(db, kind, {source: -chips, target: chips}, now)


def require(db: Connection, player: int, least: int) -> int:
    """The player's bankroll, which must be at least `least`."""
    chips = balance(db, bankroll(player))
    if chips < least:
        raise Refusal(Code.NOT_ENOUGH_CHIPS, f"That takes {least:,} chips, and you have {chips:,}.")
    return chips


def buy_in(db: Connection, player: int, game: str, least: int, most: int, now: float) -> int:
    """Moves as much of `most` as the player has to their stack, and returns how much."""
    chips = min(require(db, player, least), most)
    move(db, Kind.BUY_IN, bankroll(player), stack(player, game), chips, now)
    return chips


def refill(
    db: Connection, player: int, below: int, target: int, playing: Container[str], now: float
) -> None:
    """Brings a player with fewer than `below` chips everywhere up to `target`, hourly at most.

    A tournament fee counts only while they are `playing` in that game.
    """
    purses = db.execute("SELECT place, chips FROM balances WHERE owner = ?", (player,))
    total = sum(
        chips
        for place, chips in purses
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
    """At one game or all, by game: each player's id, name and chips."""
    stacks: dict[str, list[tuple[int, str, int]]] = {}
    query = (
        "SELECT place, id, name, chips FROM balances JOIN players ON id = owner "
        "WHERE place != '' AND place LIKE ? ORDER BY id"
    )
    for place, player, name, chips in db.execute(query, (_CASH_TABLE + (game or "%"),)):
        stacks.setdefault(game_at(place), []).append((player, name, chips))
    return stacks


def chips_in_play(db: Connection, game: str | None) -> list[tuple[Purse, int]]:
    """The stacks and entry fees of one game, or of all."""
    query = "SELECT owner, place, chips FROM balances WHERE place != '' AND place LIKE ?"
    patterns = ["%"] if game is None else [_CASH_TABLE + game, f"{_ENTRY}{game}:%"]
    rows = [row for pattern in patterns for row in db.execute(query, (pattern,))]
    # To LIKE, an underscore in an id is any character.
    return [(Purse(owner, at), chips) for owner, at, chips in rows if game in (None, game_at(at))]


def return_unused_entries(db: Connection, game: str, run: int, now: float) -> list[int]:
    """Refund the fees in a settled run that came too late or whose refund failed, and say whose."""
    unused = [(p, chips) for p, chips in chips_in_play(db, game) if p == entry(p.owner, game, run)]
    for purse, chips in unused:
        move(db, Kind.REFUND, purse, bankroll(purse.owner), chips, now)
    return [purse.owner for purse, _ in unused]


def return_chips_in_play(
    db: Connection, game: str | None, kept: Iterable[tuple[str, int]], now: float
) -> None:
    """Stacks and entry fees go back to their bankrolls, but for those of the runs `kept`."""
    places = {purse.place for name, run in kept for purse in (entry(0, name, run), stack(0, name))}
    for purse, chips in chips_in_play(db, game):
        if purse.place not in places:
            move(db, Kind.RECOVERY, purse, bankroll(purse.owner), chips, now)
