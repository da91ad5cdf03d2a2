"""A bot table ranks the bot and its challengers by their results since the room opened."""

from collections import Counter

from merlion.history.record import HandRecord
from merlion.protocol.commands import Standings
from merlion.protocol.replies import LeagueStandings
from merlion.protocol.rows import Address, GameState, LeagueStandingRow


class Scoreboard:
    """This counts chips and hands by player, with None for the bot. NPCs are left out."""

    def __init__(self, address: Address, bot_seat: int) -> None:
        self._address = address
        self._bot_seat = bot_seat
        self._names: dict[int | None, str] = {}
        self._scores: Counter[int | None] = Counter()
        self._hands: Counter[int | None] = Counter()

    def count(self, record: HandRecord) -> None:
        for row in record.seats:
            if row.player is not None or row.seat == self._bot_seat:
                self._names[row.player] = row.name
                self._scores[row.player] += row.finishing_stack - row.starting_stack
                self._hands[row.player] += 1

    def page(self, viewer: int | None, query: Standings) -> LeagueStandings:
        places: dict[int, int] = {}
        rows = {
            player: LeagueStandingRow(
                place=places.setdefault(score, place),
                name=self._names[player],
                npc=player is None,
                score=score,
                hands=self._hands[player],
            )
            for place, (player, score) in enumerate(self._scores.most_common(), start=1)
        }
        found = tuple(row for row in rows.values() if query.wanted in row.name.casefold())
        own = None if viewer is None else rows.get(viewer)
        return LeagueStandings(
            game=self._address["game"],
            run=self._address["run"],
            state=GameState.RUNNING,
            total=len(rows),
            standings=found[query.rows],
            found=len(found),
            place=own.place if own else None,
            own=own,
            seconds_left=None,
        )
