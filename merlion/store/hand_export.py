"""This turns stored hands into the text of a hand history file, a page at a time."""

from collections.abc import Iterator
from functools import cache

from attrs import evolve

from merlion.history.export import Format
from merlion.history.export.view import Placing, RecordView
from merlion.history.record import HandRecord
from merlion.store import hands
from merlion.store.database import Connection


def text_page(
    db: Connection, wanted: hands.HandFilter, form: Format, after: int, size: int
) -> tuple[list[str], int | None]:
    """Return each hand's text, and the `after` of the next page if there may be one."""
    page, tournaments, room = hands.page(db, wanted, after, size), _Tournaments(db), _room_key(db)
    texts = []
    for record in page.records:
        if wanted.player is None:
            view = RecordView.with_all_cards(record)
        else:
            view = RecordView.of_player(record, wanted.player)
        if record.level is not None:
            view = evolve(view, room=room, placings=tuple(tournaments.placings(record)))
        texts.append(form.text(view))
    return texts, page.after


def _room_key(db: Connection) -> str:
    """Return the time of the ledger's first transfer, which no other room shares."""
    first = db.execute("SELECT made_at FROM transfers ORDER BY id LIMIT 1").fetchone()
    return repr(first[0]) if first else ""


class _Tournaments:
    """This finds the hand with which each entrant of a finished tournament took their place."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._last_hand = cache(self._find_last_hand)

    def placings(self, record: HandRecord) -> Iterator[Placing]:
        """Yield the places of those for whom this was the last hand, worst first."""
        key = record.game, record.run
        names = []
        for row in record.seats:
            if row.player is None:  # An NPC's hands are not listed, but it never re-enters.
                is_last = not row.finishing_stack or self._last_hand(*key, None) == record.id
            else:
                is_last = self._last_hand(*key, row.player) == record.id
            if is_last:
                names.append(row.name)
        if names:
            rows = self._db.execute(
                "SELECT name, place, prize FROM finishes WHERE game = ? AND run = ? "
                f"AND name IN ({', '.join('?' * len(names))}) ORDER BY position DESC",
                (*key, *names),
            )
            yield from (Placing(*row) for row in rows)

    def _find_last_hand(self, game: str, run: int, player: int | None) -> str | None:
        """Return the id of a player's last hand in a run, or with None of the run's own."""
        last = "SELECT MAX(number) FROM hands WHERE game = ? AND run = ?"
        if player is None:
            rows = self._db.execute(f"SELECT id FROM hands WHERE number = ({last})", (game, run))
        else:
            rows = self._db.execute(
                "SELECT id FROM hand_players JOIN hands ON number = hand "
                f"WHERE player = ? AND hand_game = ? AND run = ? AND hand <= ({last}) "
                "ORDER BY hand DESC LIMIT 1",
                (player, game, run, game, run),
            )
        return next((str(hand) for (hand,) in rows.fetchall()), None)
