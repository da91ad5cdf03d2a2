"""Running counts of each player's hands, brought up to date when they are asked for."""

import msgspec

from merlion.history.statistics import Tally, tally_of
from merlion.store.database import Connection, insert_rows
from merlion.store.hands import decode_record

# Few enough that the hands waiting to be saved behind it are not held up.
HANDS_AT_A_TIME = 200


def catch_up(db: Connection, player: int) -> dict[str, Tally] | None:
    """Counts some more of the player's hands. Once all are counted, the tally for each game."""
    stored = db.execute("SELECT game, last_hand, tally FROM tallies WHERE player = ?", (player,))
    tallies, counted = {}, 0
    for game, last_hand, text in stored:
        tallies[game], counted = msgspec.json.decode(text, type=Tally), max(counted, last_hand)
    fresh = db.execute(
        "SELECT number, record FROM hand_players JOIN hands ON number = hand "
        "WHERE player = ? AND hand > ? ORDER BY hand LIMIT ?",
        (player, counted, HANDS_AT_A_TIME),
    ).fetchall()
    changed = {}
    for number, text in fresh:
        record = decode_record(text)
        tallies[record.game] = tallies.get(record.game, Tally()) + tally_of(record, player)
        changed[record.game] = number
    insert_rows(
        db,
        "INSERT INTO tallies VALUES {} ON CONFLICT (player, game) "
        "DO UPDATE SET last_hand = excluded.last_hand, tally = excluded.tally",
        [
            (player, game, last, msgspec.json.encode(tallies[game]).decode())
            for game, last in changed.items()
        ],
    )
    return tallies if len(fresh) < HANDS_AT_A_TIME else None
