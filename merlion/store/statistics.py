"""This stores each player's statistics, and brings them up to date when they are asked for."""

import msgspec
from attrs import frozen

from merlion.history.statistics import Tally, tally_of
from merlion.store.database import Connection, insert_rows
from merlion.store.hands import decode_record

# This is few enough that the jobs waiting behind a count are not held up.
HANDS_AT_A_TIME = 200


@frozen
class TallyUpdate:
    """This is a player's tally for each game, including `fresh` hands numbered above `after`.

    `last_hands` has the number of the last fresh hand in each game that had any.
    """

    player: int
    tallies: dict[str, Tally]
    after: int
    fresh: int
    last_hands: dict[str, int]

    @property
    def is_complete(self) -> bool:
        return self.fresh < HANDS_AT_A_TIME


def count(db: Connection, player: int) -> TallyUpdate:
    """Add some of the player's uncounted hands to their stored tallies, without writing."""
    stored = db.execute("SELECT game, last_hand, tally FROM tallies WHERE player = ?", (player,))
    tallies, counted = {}, 0
    for game, last_hand, text in stored:
        tallies[game], counted = msgspec.json.decode(text, type=Tally), max(counted, last_hand)
    fresh = db.execute(
        "SELECT number, record FROM hand_players JOIN hands ON number = hand "
        "WHERE player = ? AND hand > ? ORDER BY hand LIMIT ?",
        (player, counted, HANDS_AT_A_TIME),
    ).fetchall()
    last_hands = {}
    for number, text in fresh:
        record = decode_record(text)
        tallies[record.game] = tallies.get(record.game, Tally()) + tally_of(record, player)
        last_hands[record.game] = number
    return TallyUpdate(player, tallies, counted, len(fresh), last_hands)


def save(db: Connection, counted: TallyUpdate) -> None:
    """Store a count, unless it has missed a hand or a later one is stored."""
    # A cluster's nodes may commit hands out of the order of their numbers.
    (hands,) = db.execute(
        "SELECT COUNT(*) FROM hand_players WHERE player = ? AND hand > ? AND hand <= ?",
        (counted.player, counted.after, max(counted.last_hands.values(), default=0)),
    ).fetchone()
    if hands == counted.fresh:
        insert_rows(
            db,
            "INSERT INTO tallies (player, game, last_hand, tally) VALUES {} "
            "ON CONFLICT (player, game) DO UPDATE SET last_hand = excluded.last_hand, "
            "tally = excluded.tally WHERE tallies.last_hand < excluded.last_hand",
            [
                (counted.player, game, last, msgspec.json.encode(counted.tallies[game]).decode())
                for game, last in counted.last_hands.items()
            ],
        )
