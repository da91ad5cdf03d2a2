"""What stops a node from starting, and what a room brings with it."""

import secrets
import signal
import socket
import subprocess
import sys
from pathlib import Path

from merlion.sandbox.servers import Node, free_port
from merlion.store.database import connect
from tests.support.cluster import Cluster, get, require
from tests.support.live import BIN, LineSocket, eventually, run
from tests.support.room import Room, cash, tournament


def complaint(node, *launcher):
    done = run(*launcher or [BIN / "merlion"], "serve", "--config", node.config)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


def test_a_server_that_cannot_be_used_is_named_without_its_password(tmp_path, redis, postgres):
    good, port = {"redis": redis.url, "database": postgres.url}, free_port()
    for bad, cause in [
        (
            {"redis": f"redis://:hush@127.0.0.1:{port}"},
            f"Redis at 127.0.0.1:{port}: Connection refused",
        ),
        ({"redis": f"redis://:hush@127.0.0.1:{redis.port}"}, "WRONGPASS"),
        ({"redis": "http://:hush@127.0.0.1"}, "cluster.redis must look like"),
        (
            {"database": f"postgresql://m:hush@127.0.0.1:{port}/m"},
            f"PostgreSQL at 127.0.0.1:{port}/m",
        ),
        ({"database": f"postgresql://m:hush@127.0.0.1:{postgres.port}/m"}, "authentication failed"),
    ]:
        error = complaint(Node(tmp_path, "a", good | bad, ""))
        assert cause in error
        assert "hush" not in error


def test_a_missing_extra_is_named(tmp_path):
    without = "import sys; sys.modules['psycopg'] = None; import merlion.__main__"
    error = complaint(Node(tmp_path, "a", {}, ""), sys.executable, "-c", without)
    assert 'pip install ".[cluster]"' in error


def test_a_name_in_use_or_a_game_that_differs_is_refused(tmp_path, redis, postgres):
    with Cluster(tmp_path, redis, postgres, cash()) as cluster:
        (tmp_path / "late").mkdir()
        namesake = Node(tmp_path / "late", "a", cluster.urls, cluster.room)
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
    before = ann.ask("standings cup")["standings"], ann.ask("history")["hands"]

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
