"""These tests reach a real server through its listeners."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.live import (
    ANY_PORT,
    BIN,
    PROJECT,
    LineSocket,
    WebSocket,
    run,
    serving,
    write_config,
)
from tests.support.room import NO_LIMITS, cash, league, tournament


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    games = cash(pace=0.05, npcs=1), cash("bots", pace=0, npcs=3), cash("deep", pace=0, npcs=1)
    games += (tournament(start="full", max_players=3, seats=2, stack=100, pace=0),)
    games += (league(npcs=20, pace=0, duration_seconds=2, min_hands=1),)
    origins = '[web]\nallowed_origins = ["https://club.example"]\n'
    with serving(
        write_config(tmp_path_factory.mktemp("room"), NO_LIMITS, origins, *games)
    ) as server:
        yield server


def get(server, path):
    connection = HTTPConnection("127.0.0.1", server.ports["web"])
    connection.request("GET", path)
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response.status, body


def test_tcp_telnet_and_websocket_players_share_a_hand_with_an_npc(server):
    def until_all_four_have_played(client):
        while len((finished := client.call_down())["seats"]) < 4:
            pass
        client.send("quit")
        return finished

    def follow_the_prompts(telnet):
        telnet.send("display plain")
        story = []
        while line := telnet.receive().decode():
            story.append(line)
            if line.startswith("[main] > "):
                telnet.send("call")
            elif "has left" in line and ("Tess" in line or "Wes" in line):
                telnet.send("quit")
        return "".join(story)

    with (
        LineSocket(server.ports["tcp"]) as tcp,
        LineSocket(server.ports["telnet"]) as telnet,
        WebSocket(server.ports["web"]) as web,
        ThreadPoolExecutor(3) as pool,
    ):
        for client, name in ((tcp, "Tess"), (telnet, "Nell"), (web, "Wes")):
            client.send(f"guest {name}")
            client.send("join main")
        story = pool.submit(follow_the_prompts, telnet)
        over_tcp, over_web = pool.map(until_all_four_have_played, (tcp, web))

    assert over_tcp == over_web
    names = {row["seat"]: row["name"] for row in over_tcp["seats"]}
    assert set(names.values()) > {"Tess", "Nell", "Wes"}
    winner = over_tcp["pots"][0]["winners"][0]
    assert f"{names[winner['seat']]} wins {winner['amount']}" in story.result()


def test_tcp_telnet_and_websocket_players_finish_a_tournament(server):
    def shove_every_hand(client):
        while (message := client.next("your_turn", "game_finished"))[0] == "your_turn":
            client.send("allin")
        return message[1]["place"]

    def follow_the_prompts(telnet):
        telnet.send("display plain")
        while "You finished" not in (line := telnet.receive().decode()):
            assert line
            if "] > " in line:
                telnet.send("all in")
        return int(line.split("You finished ")[1][0])

    with (
        LineSocket(server.ports["tcp"]) as tcp,
        LineSocket(server.ports["telnet"]) as telnet,
        WebSocket(server.ports["web"]) as web,
        ThreadPoolExecutor(3) as pool,
    ):
        for client, name in ((tcp, "Tom"), (web, "Win"), (telnet, "Ned")):
            client.send(f"guest {name}")
            client.send("join cup")
        over_telnet = pool.submit(follow_the_prompts, telnet)
        places = [*pool.map(shove_every_hand, (tcp, web)), over_telnet.result()]

    stored = json.loads(get(server, "/api/games/cup/standings")[1])["standings"]
    assert {row["name"]: row["place"] for row in stored} == dict(
        zip(("Tom", "Win", "Ned"), places, strict=True)
    )
    assert [(row["place"], row["prize"]) for row in stored] == [(1, 300), (2, 0), (3, 0)]


def test_a_websocket_player_folds_through_a_league_to_its_standings(server):
    with WebSocket(server.ports["web"]) as web:
        web.ask("guest Fay")
        web.ask("join fast")
        while (message := web.next("hole_cards", "your_turn", "game_finished", "error"))[
            0
        ] != "game_finished":
            if message[0] != "error":
                web.send(json.dumps({"cmd": "fold", "hand": message[1]["hand"]}))
    stored = json.loads(get(server, "/api/games/fast/standings")[1])["standings"]
    (own,) = [row for row in stored if row["name"] == "Fay"]
    assert (own["place"], own["hands"] > 1) == (message[1]["place"], True)
    assert sum(row["score"] for row in stored) == 0


def test_the_example_bot_plays_and_leaves(server):
    bot = PROJECT / "bots" / "simple_bot.py"
    port = str(server.ports["tcp"])
    result = run(sys.executable, "-S", bot, "--game", "bots", "--hands", "40", "127.0.0.1", port)
    assert (result.returncode, result.stderr, len(result.stdout.splitlines())) == (0, "", 40)


def test_websocket_answers_bad_input_and_closes_on_a_long_message(server):
    with WebSocket(server.ports["web"]) as web:
        web.send(b"\xff\xfe", text=True)
        assert "UTF-8" in web.next("error")[1]["message"]
        web.send("x" * 4097)
        assert "4,096 bytes" in web.next("error")[1]["message"]
        with pytest.raises(ConnectionClosed):
            web.next("nothing")


def test_websocket_sends_replies_larger_than_it_accepts(server):
    with WebSocket(server.ports["web"]) as web:
        web.ask("guest Hist")
        web.ask("join deep")
        for _ in range(100):
            while web.next("your_turn", "hand_finished")[0] == "your_turn":
                web.send("fold")
        assert len(json.dumps(web.ask("history 100"))) > 70_000


def test_websocket_takes_only_its_own_pages_and_allowed_ones(server):
    port = server.ports["web"]
    for origin in (f"http://127.0.0.1:{port}", "https://club.example"):
        with WebSocket(port, origin=origin) as web:
            assert web.next("welcome")
    with pytest.raises(InvalidStatus, match="403"), WebSocket(port, origin="https://other.example"):
        pass


def test_the_http_routes(server):
    assert get(server, "/healthz")[0] == get(server, "/js/main.js")[0] == 200
    assert json.loads(get(server, "/api/games")[1])["games"][0]["id"] == "main"
    page = json.loads(get(server, "/api/games/bots/standings?run=&offset=1&limit=1")[1])
    assert len(page["standings"]) == 1
    for path in (
        "/api/games/none/standings",
        "/api/games/bots/standings?run=2",
        "/js/",
        "/../site.py",
    ):
        assert get(server, path)[0] == 404
    for query in ("limit=x", "offset=-1"):
        assert get(server, f"/api/games/bots/standings?{query}")[0] == 400


def test_with_the_web_listener_off_websocket_still_plays(tmp_path):
    config = write_config(tmp_path, cash(npcs=1, pace=0), web="", websocket=ANY_PORT)
    with serving(config, last_listener="websocket") as server:
        assert "web" not in server.ports
        with WebSocket(server.ports["websocket"]) as web:
            web.ask("guest Wes")
            web.ask("join main")
            assert web.call_down()["pots"]


def test_after_kill_9_a_players_chips_are_as_of_the_last_finished_hand(tmp_path):
    config = write_config(tmp_path, cash(npcs=2, pace=0, npc_mix="{ caller = 1 }"))
    with serving(config) as server, LineSocket(server.ports["tcp"]) as ann:
        ann.ask("register Ann secret")
        ann.ask("join main")
        stack = next(row["stack"] for row in ann.call_down()["seats"] if row["name"] == "Ann")
        ann.next("your_turn")
        ann.send("raise 50")
        ann.next("your_turn")
        server.process.kill()
    with serving(config) as server, LineSocket(server.ports["tcp"]) as ann:
        assert ann.ask("login Ann secret")["chips"] == 9800 + stack
        assert run(BIN / "merlion", "audit", "--config", config).returncode == 0
        server.process.terminate()
        assert ann.next("closing")[1]["reconnect"] is True
        assert server.process.wait() == 0
