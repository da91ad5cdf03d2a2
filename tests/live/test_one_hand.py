"""These tests play a hand on a real server, on each storage. `make lower-bounds` runs them."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.cluster import empty_database, get
from tests.support.live import LineSocket, WebSocket, eventually, serving, write_config
from tests.support.room import cash


@pytest.fixture(params=["sqlite", "cluster"])
def storage(request):
    if request.param == "sqlite":
        return ""
    redis, postgres = map(request.getfixturevalue, ("redis", "postgres"))
    return f'[cluster]\nredis = "{redis.url}"\ndatabase = "{empty_database(postgres)}"\n'


def test_a_hand_is_played_and_stored_over_tcp_and_websocket(tmp_path, storage):
    with (
        serving(write_config(tmp_path, storage, cash(pace=0))) as server,
        LineSocket(server.ports["tcp"]) as ann,
        WebSocket(server.ports["web"]) as bob,
    ):
        eventually(lambda: get(server.ports["web"], "/api/games")["games"])
        assert b"merlion_hands_total" in get(server.ports["web"], "/metrics", bytes)

        def play(client, signing_in):
            client.ask(signing_in)
            client.ask("join main")
            hand = client.call_down()["hand"]
            return hand in [row["hand"] for row in client.ask("history")["hands"]]

        with ThreadPoolExecutor(2) as pool:
            assert all(pool.map(play, (ann, bob), ("guest Ann", "register Bob secret")))
