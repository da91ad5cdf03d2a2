"""Seeded tournaments with late entries, re-entries, drops, leavers and breaks.

SEEDS=500 runs more of them.
"""

import os
from collections import Counter
from random import Random

import pytest

from merlion.games.tournament.director import Director
from tests.support.room import Room, tournament

WAIT_SECONDS = 20
STACK = 600
PAUSE_BETWEEN_HANDS = 4
ERRANDS = [*["join cup:1"] * 8, *["back"] * 4, "sitout", "look", "standings cup", "watch cup:1"]


class Inspector:
    """Checks the run each time that its director has acted."""

    def __init__(self, run):
        self.run = run
        self.tables = run.director.tables
        self.withdrawn = 0
        self.waiting_since = {}
        self.longest_wait = 0
        self.longest_hand = 0

    def check(self):
        director = self.run.director
        if not self.run.is_in_play or director.eliminations.are_being_saved:
            return
        self.check_places_and_chips()
        self.time_the_waits()
        if not (
            director.is_hand_for_hand and any(t.seats_in_hand for t in self.tables.open.values())
        ):
            self.check_tables()

    def check_places_and_chips(self):
        field = self.run.field
        # The tables' own seats, which the run knows of only through messages.
        seats = [s for table in self.tables.open.values() for s in table._table._seats.values()]
        present = {seat.occupant.name: seat.stack for seat in seats}
        present |= {entrant.name: entrant.stack for entrant in self.tables.waiting}
        assert len(present) == len(seats) + len(self.tables.waiting)
        assert present == {e.name: e.stack for e in field if e.is_in}
        assert sum(present.values()) + self.withdrawn == field.entries * STACK

    def note_exits(self, group):
        for entrant, _ in group:
            assert entrant.is_leaving or not entrant.stack
            self.withdrawn += entrant.stack

    def check_tables(self):
        settings = self.run.settings
        sizes = Counter()
        for entrant in self.run.field:
            if entrant in self.tables.pending:
                assert entrant.is_in_hand
                sizes[self.tables.pending[entrant].table] += 1
            elif entrant.table:
                sizes[entrant.table.number] += 1
        assert max(sizes.values(), default=0) <= settings.seats
        if self.run.field.left <= settings.seats:
            assert list(sizes.values()) == [self.run.field.left]
        if settings.balancing == "seats":
            assert max(sizes.values()) - min(sizes.values()) <= 1
            assert len(sizes) == -(-self.run.field.left // settings.seats)

    def time_the_waits(self):
        now = self.run.director.levels.seconds_played
        waiting = set(self.tables.waiting)
        for table in self.tables.open.values():
            if not table.seats_in_hand and not table.can_deal:
                waiting.update(table.players.values())
        if self.run.field.left == 1:
            waiting = set()
        self.longest_wait = max(
            [self.longest_wait, *(now - t for t in self.waiting_since.values())]
        )
        self.waiting_since = {entrant: self.waiting_since.get(entrant, now) for entrant in waiting}

    def note_hand(self, record):
        self.longest_hand = max(self.longest_hand, record.finished_at - record.started_at)


def misbehave(room, people, rng):
    for index, person in enumerate(people):
        roll = rng.random()
        if person.turn and roll < 0.8:
            person.send(rng.choice(["call", "call", "fold", "fold", "allin"]))
        elif roll > 0.995:
            person.send("leave cup:1 confirm")
        elif roll > 0.98:
            person.drop()
        elif roll > 0.96:
            people[index] = room.resume(person)
        elif roll > 0.88:
            person.send(rng.choice(ERRANDS))


def play(seed, balancing, players, seats, monkeypatch):
    rng = Random(seed)
    game = tournament(
        start="2027-01-15 08:01",
        npcs=players,
        max_players=players + rng.choice([0, 10]),
        seats=seats,
        min_seats=rng.choice([min(3, seats), rng.randint(2, seats)]),
        balancing=balancing,
        wait_seconds=WAIT_SECONDS,
        stack=STACK,
        level_seconds=rng.choice([40, 120]),
        levels=[[10, 20, rng.choice([0, 5])]],
        late_seconds=rng.choice([0, 200, 200]),
        re_entries=2,
        paid_percent=rng.choice([15, 50]),
        break_after_seconds=rng.choice([90, 300]),
        break_seconds=50,
        action_seconds=4,
        time_bank_seconds=3,
        reconnect_seconds=10,
        away_seconds=rng.choice([60, 900]),
    )
    room = Room(game, seed=seed)
    run = room.lobby.games.find("cup").runs[1]
    inspector = Inspector(run)
    put_out = run.field.put_out
    run.field.put_out = lambda group, at: (inspector.note_exits(group), put_out(group, at))
    review, save_hand = Director.review, room.store.games.save_hand
    monkeypatch.setattr(Director, "review", lambda *args: (review(*args), inspector.check()))
    room.store.games.save_hand = lambda record, saved: (
        inspector.note_hand(record) or save_hand(record, saved)
    )

    people = [room.guest(f"P{n}") for n in range(10)]
    for person in people[: rng.randint(0, min(6, players))]:
        person.ask("join cup")
    everyone_goes_home = rng.choice([300, 10**5])
    for second in range(0, 20_000, 2):
        if run.result:
            break
        if second < everyone_goes_home:
            misbehave(room, people, rng)
        room.wait(2)
    return room, run, inspector


def scenarios():
    for seed in range(int(os.environ.get("SEEDS", 27))):
        size = 300 if seed % 50 == 7 else [2, 3, 5, 9, 10, 11, 19, 28, 37, 64][seed % 10]
        yield seed, size, 2 + seed % 9


@pytest.mark.parametrize("balancing", ["seats", "stacks"])
@pytest.mark.parametrize(("seed", "players", "seats"), list(scenarios()))
def test_the_invariants_hold_throughout(seed, balancing, players, seats, monkeypatch):
    room, run, inspector = play(seed, balancing, players, seats, monkeypatch)

    page = room.connect().ask("standings cup:1 0 1000")
    standings = page["standings"]
    assert page["state"] == "finished"
    assert len({row["name"] for row in standings}) == len(standings) == len(run.field) >= players
    assert sum(row["prize"] for row in standings) == 100 * sum(row["entries"] for row in standings)
    places = [row["place"] for row in standings]
    assert all(place == places.index(place) + 1 for place in places)
    assert [bool(row["stack"]) for row in standings] == [True] + [False] * (len(standings) - 1)

    winnings = sum(row["prize"] - 100 * row["entries"] for row in standings if not row["npc"])
    assert (room.audit().in_bankrolls, room.audit().at_tables) == (100_000 + winnings, 0)
    if balancing == "stacks":
        assert inspector.longest_wait <= WAIT_SECONDS + inspector.longest_hand + PAUSE_BETWEEN_HANDS
