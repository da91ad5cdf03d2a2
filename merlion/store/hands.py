"""Every finished hand."""

from collections import Counter
from sqlite3 import Connection

import msgspec

from merlion.history.record import HandRecord
from merlion.store import ledger, results

decode_record = msgspec.json.Decoder(HandRecord).decode


def cash_changes(record: HandRecord) -> dict[ledger.Purse, int]:
    """What a cash hand did to each purse that it changed."""
    changes: Counter[ledger.Purse] = Counter()
    for row in record.seats:
        purse = ledger.HOUSE if row.player is None else ledger.stack(row.player, record.game)
        changes[purse] += row.finishing_stack - row.starting_stack
    return {purse: amount for purse, amount in changes.items() if amount}


def save_cash_hand(db: Connection, record: HandRecord) -> None:
    transfer = ledger.transfer(db, ledger.Kind.HAND, cash_changes(record), record.finished_at)
    save(db, record, transfer)


def save(db: Connection, record: HandRecord, transfer: int | None = None) -> None:
    if transfer is None:
        results.note_run(db, record.game, record.run)
    text = msgspec.json.encode(record).decode()
    (number,) = db.execute(
        "INSERT INTO hands (id, game, run, finished_at, transfer, record) "
        "VALUES (?, ?, ?, ?, ?, ?) RETURNING number",
        (record.id, record.game, record.run, record.finished_at, transfer, text),
    ).fetchone()
    players = [(row.player, number) for row in record.seats if row.player is not None]
    db.executemany("INSERT INTO hand_players VALUES (?, ?)", players)


def latest(db: Connection, player: int, limit: int) -> list[HandRecord]:
    rows = db.execute(
        "SELECT record FROM hand_players JOIN hands ON number = hand "
        "WHERE player = ? ORDER BY hand DESC LIMIT ?",
        (player, limit),
    )
    return [decode_record(text) for (text,) in rows]
