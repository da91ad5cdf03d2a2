"""This deletes old hands and idle guests, a few at a time so that play is not held up."""

from collections.abc import Container

from merlion.store import ledger, statistics
from merlion.store.database import Connection

_AT_A_TIME = 100


def delete_old_hands(db: Connection, finished_before: float) -> bool:
    """Delete some old hands, and return True if there may be more.

    The ledger keeps its entries, and statistics their counts.
    """
    # The newest always stays, or its number would be given out again.
    oldest = db.execute(
        "SELECT number, finished_at, transfer FROM hands "
        "WHERE number < (SELECT MAX(number) FROM hands) ORDER BY number LIMIT ?",
        (_AT_A_TIME,),
    )
    old = [(number, paid) for number, at, paid in oldest.fetchall() if at < finished_before]
    for number, transfer in old:
        uncounted = db.execute(
            "SELECT player FROM hand_players AS dealt WHERE hand = ? AND hand > "
            "(SELECT COALESCE(MAX(last_hand), 0) FROM tallies WHERE player = dealt.player)",
            (number,),
        ).fetchall()
        if uncounted:
            statistics.save(db, statistics.count(db, uncounted[0][0]))
            return True
        db.execute("DELETE FROM hand_players WHERE hand = ?", (number,))
        db.execute("DELETE FROM hands WHERE number = ?", (number,))
        db.execute("UPDATE transfers SET kind = ? WHERE id = ?", (ledger.Kind.OLD_HAND, transfer))
    return len(old) == _AT_A_TIME


def delete_idle_guests(
    db: Connection, seen_before: float, spared: Container[int], after: int, now: float
) -> int | None:
    """Delete the idle guests among the next few ids. Return the last id, if more may remain."""
    players = db.execute(
        "SELECT id, password_hash IS NULL AND signed_in_at < ? "
        "AND NOT EXISTS (SELECT 1 FROM balances WHERE owner = id AND place != '') "
        "AND name NOT IN (SELECT name FROM progress WHERE part = 'player') "
        "FROM players WHERE id > ? ORDER BY id LIMIT ?",
        (seen_before, after, _AT_A_TIME),
    ).fetchall()
    for player, is_idle in players:
        if is_idle and player not in spared:
            account = ledger.bankroll(player)
            chips = ledger.balance(db, account)
            ledger.move(db, ledger.Kind.OLD_GUEST, account, ledger.HOUSE, chips, now)
            for table in ("tokens", "tallies", "hand_players"):
                db.execute(f"DELETE FROM {table} WHERE player = ?", (player,))
            db.execute("DELETE FROM players WHERE id = ?", (player,))
    return int(players[-1][0]) if len(players) == _AT_A_TIME else None
