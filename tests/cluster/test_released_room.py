"""A room that the release stored in PostgreSQL must open whole, and play on."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from merlion.store import hands
from merlion.store.audit import audit
from merlion.store.copying import TABLES
from merlion.store.database import migrate, migrations
from merlion.store.postgres import Postgres
from tests.support.cluster import Cluster, empty_database
from tests.support.live import eventually
from tests.support.room import cash, league, tournament

DUMP = Path(__file__).parents[1] / "store" / "postgres_schema_1.sql"
GAMES = (
    cash(pace=0),
    tournament(start="full", max_players=2, pace=0),
    tournament("quick", start="full", max_players=2),
    league(seats=2, pace=0),
)


def restored(url):
    db = Postgres(url)
    db.execute(DUMP.read_text())
    db.execute("UPDATE nodes SET expires_at = now()")  # Whatever this machine's date is.
    return closing(db)


def shape(db):
    columns = db.execute(
        "SELECT table_name, column_name, data_type, is_nullable, collation_name "
        "FROM information_schema.columns WHERE table_schema = current_schema() "
        "ORDER BY table_name, ordinal_position"
    )
    indexes = db.execute(
        "SELECT replace(indexdef, schemaname, '') FROM pg_indexes "
        "WHERE schemaname = current_schema() ORDER BY indexname"
    )
    return columns.fetchall(), indexes.fetchall()


def test_an_upgrade_keeps_every_row_and_equals_a_fresh_schema(postgres):
    with (
        restored(empty_database(postgres)) as db,
        closing(Postgres(empty_database(postgres))) as new,
    ):
        before = {}
        for table in TABLES.keys() - {"purchases", "awards"}:
            rows = db.execute(f"SELECT * FROM {table}")
            columns = ", ".join(column.name for column in rows.description)
            before[f"SELECT {columns} FROM {table}"] = set(rows)
        for each in (db, new):
            migrate(each, migrations(each))
        assert {query: set(db.execute(query)) for query in before} == before
        assert shape(db) == shape(new)
        assert db.execute("SELECT 1 FROM awards").fetchone()
        assert audit(db).problems == []


def test_a_released_node_can_still_save_hands_after_another_has_upgraded(postgres):
    with restored(empty_database(postgres)) as db:
        migrate(db, migrations(db))
        (number,) = db.execute("SELECT number FROM hands WHERE game = 'main'").fetchone()
        db.execute("INSERT INTO hand_players VALUES (?, ?)", (99, number))
        assert len(hands.latest(db, 99, 10, "main", None, None)) == 1


def test_every_game_goes_on_from_its_last_hand(tmp_path, redis, postgres):
    cluster = Cluster(tmp_path, redis, postgres, *GAMES)
    with restored(cluster.urls["database"]), cluster:

        def play_on(game, first, second):
            pair = cluster.connect(cluster.a), cluster.connect(cluster.a)
            pair[0].ask(f"login {first} secret")
            eventually(lambda: pair[0].ask("me")["games"] == [game])  # A node has opened it.
            assert pair[1].ask(f"login {second} secret")["games"] == [game]
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(lambda client: client.call_down(), pair))
            latest = pair[0].ask("history")["hands"][0]["hand"]
            ((text,),) = cluster.sql(f"SELECT record FROM hands WHERE id = '{latest}'")
            return pair, {row.name: row.starting_stack for row in hands.decode_record(text).seats}

        (ann, bob), stacks = play_on("cup", "Ann", "Bob")
        assert stacks == {"Ann": 980, "Bob": 1020}
        assert [(row["game"], row["prize"]) for row in bob.ask("results")["results"]] == [
            ("quick", 200)
        ]
        assert (ann.ask("stats")["hands"], ann.ask("graph quick")["big_blinds"]) == (3, [-50])
        bob.send("say hello")
        assert "muted" in bob.next("error")[1]["message"]
        ann.ask("unmute Bob")

        assert play_on("main", "Cat", "Dan")[1] == {"Cat": 198, "Dan": 202}
        assert play_on("9CT356", "Eve", "Fay")[1] == {"Eve": 198, "Fay": 202}
        (gus, _), _ = play_on("fast", "Gus", "Hal")
        assert [row["hands"] for row in gus.ask("standings fast")["standings"]] == [2, 2]
        cluster.audit()
