"""This is the SQL for a cash table's ledger: each player's totals, and the host's corrections."""

from attrs import frozen

from merlion.history.money import CashTable
from merlion.protocol.rows import CorrectionRow, LedgerRow, iso_time
from merlion.store import ledger
from merlion.store.database import Connection

MAX_ROWS = 500
MAX_CORRECTIONS = 100


@frozen
class StoredLedger:
    """These are the rows of the latest players at a table, by id, and its latest corrections.

    It `is_whole` unless there have been more players than that.
    """

    rows: dict[int, LedgerRow]
    corrections: tuple[CorrectionRow, ...]
    is_whole: bool


def correct(db: Connection, player: int, game: str, chips: int, host: str, now: float) -> None:
    """Issue a table's own chips to a stack, or take some back."""
    table = CashTable(game, has_own_chips=True)
    funds, stack = ledger.funds(player, table), ledger.stack(player, table)
    source, target = (funds, stack) if chips > 0 else (stack, funds)
    transfer = ledger.move(db, ledger.Kind.CORRECTION, source, target, abs(chips), now)
    insert = "INSERT INTO corrections (game, transfer, host) VALUES (?, ?, ?)"
    db.execute(insert, (game, transfer, host))


def read(db: Connection, game: str, viewer: int | None) -> StoredLedger:
    places = [ledger.stack(0, CashTable(game, is_own)).place for is_own in (False, True)]
    totals = (
        "SELECT player, name, bought_in, cashed_out, corrected, (SELECT COALESCE(SUM(chips), 0) "
        "FROM balances WHERE owner = player AND place IN (?, ?)) FROM table_totals WHERE game = ?"
    )
    latest = db.execute(
        f"{totals} ORDER BY last_transfer DESC LIMIT ?", (*places, game, MAX_ROWS + 1)
    ).fetchall()
    own = db.execute(f"{totals} AND player = ?", (*places, game, viewer or 0)).fetchall()
    rows = {
        player: LedgerRow(
            name=name,
            bought_in=bought_in,
            cashed_out=cashed_out,
            stack=int(stack),
            net=cashed_out + int(stack) - bought_in,
            corrected=corrected,
        )
        for player, name, bought_in, cashed_out, corrected, stack in [*latest[:MAX_ROWS], *own]
    }
    corrections = db.execute(
        "SELECT made_at, host, name, amount FROM corrections "
        "JOIN transfers ON transfers.id = corrections.transfer "
        "JOIN entries ON entries.transfer = corrections.transfer "
        "JOIN table_totals ON table_totals.game = corrections.game AND player = owner "
        "WHERE corrections.game = ? ORDER BY corrections.transfer DESC LIMIT ?",
        (game, MAX_CORRECTIONS),
    ).fetchall()
    made = tuple(CorrectionRow(iso_time(at), *rest) for at, *rest in reversed(corrections))
    return StoredLedger(rows, made, is_whole=len(latest) <= MAX_ROWS)
