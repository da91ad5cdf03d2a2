"""Whole runs among NPCs, with a few people who fold, drop and come back."""

from collections import Counter
from random import Random

import pytest

from merlion.table.table import Table
from tests.support.room import Room, league


class Inspector:
    """Follows every table's public events, as its players would."""

    def __init__(self):
        self.next_to_act = {}
        self.hands = Counter()
        self.big_blinds = Counter()
        self.early_folds = 0
        self.latest_table = {}

    def see(self, table, event):
        if event.channel == "hand_started":
            for seat in table._seats.values():
                self.note_deal(table, seat.occupant.name)
            self.big_blinds[table._seats[event.posts[-1].seat].occupant.name] += 1
        elif event.channel == "action":
            assert event.seat == self.next_to_act[event.hand], "an action showed before its turn"
            if self.latest_table[event.name] is not table:
                assert event.action == "fold", "someone played two live hands"
                self.early_folds += 1
        elif event.channel in ("shown", "mucked"):
            assert self.latest_table[event.name] is table
        elif event.channel == "hand_finished":
            winners = [share.seat for pot in event.pots for share in pot.winners]
            assert all(self.latest_table[table._seats[s].occupant.name] is table for s in winners)
        self.next_to_act[event.hand] = getattr(event, "next", None)

    def note_deal(self, table, name):
        self.latest_table[name] = table
        self.hands[name] += 1


def misbehave(room, people, rng):
    for index, person in enumerate(people):
        roll = rng.random()
        if roll < 0.02:
            person.drop()
        elif roll < 0.1:
            people[index] = room.resume(person)
        elif roll < 0.2:
            person.send(rng.choice(["leave", "sitout", *["join fast"] * 6]))
        else:
            person.send(rng.choice(["fold", "fold", "call", "allin"]))


@pytest.mark.parametrize(("size", "seconds"), [(2, 600), (7, 600), (60, 600), (2000, 100)])
def test_the_pool_stays_fair(size, seconds, monkeypatch):
    inspector, publish = Inspector(), Table.publish
    monkeypatch.setattr(Table, "publish", lambda *args: (inspector.see(*args), publish(*args)))
    room, rng = Room(league(npcs=size, duration_seconds=seconds), seed=size), Random(size)
    people = room.seat(*(f"P{n}" for n in range(min(3, size - 1))), game="fast")
    for _ in range(seconds):
        misbehave(room, people, rng)
        room.wait(1)
    room.wait(600)

    reader = room.connect()
    pages = [reader.ask(f"standings fast:1 {offset} 1000") for offset in range(0, size + 3, 1000)]
    standings = [row for page in pages for row in page["standings"]]
    assert (pages[0]["state"], sum(row["score"] for row in standings)) == ("finished", 0)
    assert {row["name"]: row["hands"] for row in standings if row["hands"]} == inspector.hands
    assert room.audit().hands > 30
    assert inspector.early_folds > 0 or size == 2
    if size >= 60:
        # Within a tenth of their due, give or take two: the first draws are all random ties.
        for name, hands in inspector.hands.items():
            assert abs(inspector.big_blinds[name] - hands / 6) <= 2 + hands / 60, (name, hands)
