"""A room that the release stored can have clubs, and `merlion copy` carries them."""

from contextlib import closing

import pytest

from merlion.store.database import connect
from merlion.store.postgres import Postgres
from merlion.store.sqlite_to_postgres import copy_room, upgraded_copy
from tests.cluster.test_released_room import GAMES, restored
from tests.store.test_database import stored_by_schema
from tests.support.clubs import founded, open_games
from tests.support.cluster import empty_database
from tests.support.room import START_OF_TIME, Room
from tests.support.tournaments import rows


@pytest.fixture(params=["sqlite", "postgresql"])
def released(request):
    if request.param == "sqlite":
        yield stored_by_schema(4)
    else:
        with restored(empty_database(request.getfixturevalue("postgres"))) as db:
            yield db


def test_a_released_room_keeps_its_players_and_games_and_can_found_a_club(released):
    queries = ["SELECT id, name FROM players", "SELECT id FROM hands", "SELECT id FROM made_games"]
    before = [set(released.execute(query)) for query in queries]
    room = Room(*GAMES, db=released)
    assert all(before)
    assert [set(released.execute(query)) for query in queries] == before
    ann, bob = room.connect(), room.connect()
    ann.token = ann.ask("login Ann secret")["token"]
    assert bob.ask("login Bob secret")["games"] == ["cup"]
    ((home,),) = before[2]
    assert bob.ask(f"info {home}")["club"] is None

    bob.ask(f"enrol {ann.ask('found Riverside')['invitation']}")
    bob.ask(f"join {ann.ask('host club')['game']}")
    room = room.after_a_crash()
    assert rows(room.resume(ann).ask("season"), "name", "cash_games") == [("Bob", 1)]
    room.audit()


def test_a_copy_to_postgresql_has_the_clubs_their_games_and_the_invitations(tmp_path, postgres):
    room, ann, bob = founded(Room(db=connect(tmp_path / "merlion.db")))
    code = ann.ask("host club auto_start=on")["game"]
    for each in (ann, bob):
        each.ask(f"join {code}")
    room.play_hand(ann, bob, move="fold")
    ann.ask("close")
    ann.ask("schedule start=Fri 09:00")
    invitation = room.keyboard().ask("invite")["invitation"]["code"]
    before = ann.ask("club"), ann.ask("season")
    assert sorted(rows(before[1], "cash_net")) == [(-1,), (1,)]
    room.db.close()

    with (
        upgraded_copy(tmp_path / "merlion.db") as source,
        closing(Postgres(empty_database(postgres))) as db,
    ):
        copy_room(source, db)
        room = Room(db=db, now=START_OF_TIME + 60, seed=2)
        ann, bob = room.resume(ann), room.resume(bob)
        assert (ann.ask("club"), ann.ask("season")) == before
        assert room.connect().ask(f"invitation {invitation}")["kind"] == "room"
        room.wait(3600)
        assert len(open_games(bob)) == 1
