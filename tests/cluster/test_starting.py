"""What stops a node from starting, and what a room brings with it."""

import secrets
import signal
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from merlion.cluster.redis_link import channels
from merlion.sandbox.servers import NodeProcess, free_port
from merlion.store import leases
from merlion.store.database import connect
from merlion.store.postgres import Postgres
from tests.support.cluster import Cluster, RecordingSink, empty_database, get, require
from tests.support.live import BIN, LineSocket, eventually, run, serving, write_config
from tests.support.room import Room, cash, tournament


def complaint(node, *launcher):
    done = run(*launcher or [BIN / "merlion"], "serve", "--config", node.config)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


def test_a_server_that_cannot_be_used_is_named_without_its_password(tmp_path, redis, postgres):
    good, port = {"redis": redis.url, "database": empty_database(postgres)}, free_port()
    for bad, cause in [
        (
            {"redis": f"redis://:hush@127.0.0.1:{port}"},
            f"Redis at 127.0.0.1:{port}: Connection refused",
        ),
        ({"redis": f"redis://:hush@127.0.0.1:{redis.port}"}, "WRONGPASS"),
        ({"redis": "redis://:hush@no..host"}, "not a host name"),
        ({"redis": "http://:hush@127.0.0.1"}, "cluster.redis must look like"),
        (
            {"database": f"postgresql://m:hush@127.0.0.1:{port}/m"},
            f"PostgreSQL at 127.0.0.1:{port}/m",
        ),
        ({"database": f"postgresql://m:hush@127.0.0.1:{postgres.port}/m"}, "authentication failed"),
    ]:
        error = complaint(NodeProcess(tmp_path, "a", good | bad, ""))
        assert cause in error
        assert "hush" not in error


@pytest.fixture
def redis_user(redis):
    """Gives the URL of a new user with these ACL rules."""
    with closing(RecordingSink(redis)) as admin:

        def url(rules, host="127.0.0.1"):
            name = secrets.token_hex(4)
            admin.ask("ACL", "SETUSER", name, "on", ">hush", "resetchannels", *rules.split())
            return f"redis://{name}:hush@{host}:{redis.port}"

        yield url


@pytest.mark.parametrize(
    "rules", ["+@all", "+@all &merlion:*:echo:*", "+@all -publish &*", "+@all -subscribe &*"]
)
def test_a_redis_user_who_may_not_use_the_channels_is_refused(
    tmp_path, redis_user, postgres, rules
):
    urls = {"redis": redis_user(rules), "database": empty_database(postgres)}
    assert "needs the ACL rules" in complaint(NodeProcess(tmp_path, "a", urls, ""))


# Its one name leads to loopback until a file appears, and no name is really looked up.
FAKE_RESOLVER = """
import os, socket
real = socket.getaddrinfo
def getaddrinfo(host, *rest, **options):
    if host == "poker_redis_1" and not os.path.exists({gone!r}):
        return real("127.0.0.1", *rest, **options)
    if host == "127.0.0.1":
        return real(host, *rest, **options)
    raise socket.gaierror(socket.EAI_NONAME, "No such name")
socket.getaddrinfo = getaddrinfo
import merlion.__main__
"""


def test_a_redis_host_may_have_an_underscore_and_a_failure_to_connect_is_logged(
    tmp_path, redis, redis_user, postgres
):
    url, gone = redis_user("+publish +subscribe &merlion:*", "poker_redis_1"), tmp_path / "gone"
    database = empty_database(postgres)
    section = f'[cluster]\nredis = "{url}"\ndatabase = "{database}"\n'
    config = write_config(tmp_path, section, cash(npcs=1, pace=0))
    launcher = sys.executable, "-c", FAKE_RESOLVER.format(gone=str(gone)), "serve"
    with serving(config, launcher) as server, closing(RecordingSink(redis)) as admin:
        with LineSocket(server.ports["tcp"]) as ann:
            ann.ask("guest Ann")
            eventually(lambda: get(server.ports["web"], "/api/games")["games"])
            ann.ask("join main")
            ann.call_down()

        with closing(Postgres(database)) as db:
            room, (node,) = leases.room_id(db), leases.live_nodes(db)
        heard = admin.ask("PUBSUB", "CHANNELS", f"*{room}*")
        assert set(map(bytes.decode, heard)) == set(channels(room, node.name, node.boot))

        gone.touch()
        admin.ask("CLIENT", "KILL", "USER", urlsplit(url).username)
        cause = f"Cannot connect to Redis at poker_redis_1:{redis.port}: [Errno -2] No such name"
        eventually(lambda: cause in server.output)


def test_a_missing_extra_is_named(tmp_path):
    without = "import sys; sys.modules['psycopg'] = None; import merlion.__main__"
    error = complaint(NodeProcess(tmp_path, "a", {}, ""), sys.executable, "-c", without)
    assert 'pip install ".[cluster]"' in error


def test_a_name_in_use_or_a_game_that_differs_is_refused(tmp_path, redis, postgres):
    with Cluster(tmp_path, redis, postgres, cash()) as cluster:
        (tmp_path / "late").mkdir()
        namesake = NodeProcess(tmp_path / "late", "a", cluster.urls, cluster.room)
        assert "a running node is already called a" in complaint(namesake)
        error = complaint(cluster.node("c", cash(seats=9) + cash("side")))
        assert "main.seats is 9 here, and 6 there" in error
        assert "side is defined only here" in error
        cluster.start(cluster.node("c", cash(action_seconds=20.0)))


def test_a_sqlite_room_is_copied_whole_and_goes_on(tmp_path, redis, postgres):
    cup = tournament(start="full", max_players=2)
    (tmp_path / "merlion-data").mkdir()
    room = Room(cash("gone"), cup, db=connect(tmp_path / "merlion-data" / "merlion.db"))
    room.play_hand(*room.seat("Cat", "Dan", game="gone"))
    ann, bob = room.seat("Ann", "Bob", game="cup")
    room.play_hand(ann, bob)
    code = ann.ask("host")["game"]
    room.keyboard().ask("mute Dan")
    places = ann.ask("standings cup")["standings"]
    before = (
        [row | {"connected": row["name"] == "Ann"} for row in places],
        ann.ask("history")["hands"],
    )

    cluster = Cluster(tmp_path, redis, postgres, cup)
    done = cluster.merlion("copy")
    assert done.returncode == 0, done.stderr
    for (table,) in room.db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'"):
        if table != "sqlite_sequence":
            rows = room.db.execute(f"SELECT * FROM {table}")
            columns = ", ".join(column[0] for column in rows.description)
            assert set(cluster.sql(f"SELECT {columns} FROM {table}")) == set(rows), table
    assert "players of its own" in cluster.merlion("copy").stderr

    with cluster:
        again = cluster.connect(cluster.b)
        signed_in = again.ask(f"resume {ann.token}")
        assert (signed_in["games"], signed_in["hosting"]) == (["cup"], [code])
        assert (again.ask("standings cup")["standings"], again.ask("history")["hands"]) == before
        cluster.guest("Eve", cluster.a)
        eventually(lambda: not cluster.sql("SELECT 1 FROM balances WHERE place = 'cash:gone'"))
        cluster.audit()


def test_the_sandbox_opens_a_room_and_stops_everything_on_ctrl_c():
    require("haproxy", "redis-server", "postgres")
    ports = {listener: free_port() for listener in ("web", "tcp", "telnet")}
    flags = [f"--{listener}={port}" for listener, port in ports.items()]
    command = [sys.executable, "-m", "merlion.sandbox", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as sandbox:
        try:
            assert "is open" in sandbox.stdout.readline()
            children = Path(f"/proc/{sandbox.pid}/task/{sandbox.pid}/children").read_text().split()
            with LineSocket(ports["tcp"]) as ann:
                ann.ask("guest Ann")
            eventually(
                lambda: {g["node"] for g in get(ports["web"], "/api/games")["games"]} == {"a", "b"}
            )
        finally:
            sandbox.send_signal(signal.SIGINT)
        assert sandbox.wait(60) == 0
    assert (len(children), [pid for pid in children if Path("/proc", pid).exists()]) == (5, [])


def test_a_free_port_is_not_given_twice_and_can_be_listened_on(monkeypatch):
    taken, real = free_port(), secrets.randbelow
    draws = [taken - 12_000]
    monkeypatch.setattr(secrets, "randbelow", lambda n: draws.pop() if draws else real(n))
    assert free_port() != taken
    socket.create_server(("127.0.0.1", taken)).close()
