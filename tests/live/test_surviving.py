"""These tests put a real process under signals, floods and kills. `KILLS=50` runs more kills."""

import json
import os
import signal
import socket
import time
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from threading import Thread

from merlion.client import CALL, Bot, ClientError, play
from merlion.net.output_limit import MAX_BACKLOG_BYTES
from merlion.store.audit import audit
from merlion.store.database import connect
from tests.support.live import BIN, LineSocket, eventually, run, serving, write_config
from tests.support.room import cash, league, tournament

KILLS = int(os.environ.get("KILLS", 4))
MIX = {"npc_mix": "{ caller = 2, textbook = 1 }", "pace": 0.002}


class Caller(Bot):
    """Plays by calling every bet."""

    def act(self, view):
        return CALL


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def test_a_room_killed_at_random_moments_balances_each_time_and_finishes_its_games(tmp_path):
    port, rng, summaries = free_port(), Random(1), []
    rising = {"levels": [[1, 2]], "stack": 10**5, "level_seconds": KILLS / 30}
    games = (
        cash(npcs=2, **MIX),
        tournament(start="full", max_players=3, seats=2, grace_seconds=10, **rising, **MIX),
        tournament("big", npcs=40, seats=5, late_seconds=5, grace_seconds=10, **rising, **MIX),
        league(npcs=6, duration_seconds=KILLS * 0.7, min_hands=1, grace_seconds=10, **MIX),
    )
    config = write_config(tmp_path, *games, tcp=f"tcp:{port}:interface=127.0.0.1")

    def take_part(name, *games):
        with suppress(ClientError):
            summaries.append(play(Caller(), *games, port=port, name=name, reconnect_seconds=20))

    def audited():
        with closing(connect(tmp_path / "merlion-data" / "merlion.db")) as db:
            report = audit(db)
            assert report.problems == []
            return report, db.execute("SELECT COUNT(DISTINCT game) FROM progress").fetchone()[0]

    entrants = [Thread(target=take_part, args=[f"P{n}", "cup", "big", "fast"]) for n in range(3)]
    runs_in_play = []
    for kill in range(KILLS):
        with serving(config) as server:
            if not kill:
                for thread in (
                    *entrants,
                    Thread(target=take_part, args=["C", "main"], daemon=True),
                ):
                    thread.start()
            hands = audited()[0].hands
            eventually(lambda hands=hands: audited()[0].hands > hands + 10)
            time.sleep(rng.random() / 2)
            server.process.kill()
        runs_in_play.append(audited()[1])
    assert sum(map(bool, runs_in_play)) > KILLS / 2

    with serving(config) as server, LineSocket(port) as watcher:
        for thread in entrants:
            thread.join(200)
        for game in ("cup", "big", "fast"):
            eventually(
                lambda game=game: (
                    watcher.ask(f"standings {game}:1")["state"] == "finished" or time.sleep(0.2)
                )
            )
    assert [set(summary.places) for summary in summaries] == [{"cup", "big", "fast"}] * 3
    assert run(BIN / "merlion", "audit", "--config", config).returncode == 0


def test_sigterm_lets_a_hand_finish_and_a_second_signal_does_not(tmp_path):
    config = write_config(tmp_path, cash(npcs=1, **MIX), shutdown_seconds=100)
    for name, is_patient in (("Ann", True), ("Bob", False)):
        with serving(config) as server, LineSocket(server.ports["tcp"]) as client:
            client.ask(f"guest {name}")
            client.ask("join main")
            client.next("your_turn")
            server.process.terminate()
            assert client.next("notice")[1]["topic"] == "paused"
            time.sleep(0.3)
            if is_patient:
                client.send("fold")
            else:
                server.process.send_signal(signal.SIGINT)
            channel, _ = client.next("hand_finished", "closing")
            assert channel == ("hand_finished" if is_patient else "closing")
            assert server.process.wait(20) in (0, -signal.SIGTERM)


def resident_megabytes(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * 4 / 1024


def test_memory_levels_off_and_an_honest_table_plays_on_among_200_bad_clients(tmp_path):
    seconds = float(os.environ.get("FLOOD_SECONDS", 12))
    limits = "[limits]\nconnections_per_address = 0\n"
    config = write_config(tmp_path, limits, cash(npcs=2, **MIX), cash("noisy", npcs=5, pace=0))
    floods = [
        b"help all\n" * 500,
        b"x\n" * 3000,
        json.dumps({"cmd": "list"}).encode() + b"\n",
        b"{" * 999,
    ]

    def misbehave(port, until):
        """Run clients that never read, and that come back as soon as they are dropped."""
        sockets = [None] * 200
        while time.monotonic() < until:
            for number, connection in enumerate(sockets):
                try:
                    if connection is None:
                        connection = sockets[number] = socket.create_connection(
                            ("127.0.0.1", port), 5
                        )
                        connection.setblocking(False)
                        connection.send(f"guest g{number}\nwatch noisy\n".encode())
                    connection.send(floods[number % len(floods)])
                except BlockingIOError:
                    pass
                except OSError:
                    sockets[number] = connection and connection.close()
            time.sleep(0.05)
        for connection in filter(None, sockets):
            connection.close()

    with serving(config) as server, LineSocket(server.ports["tcp"]) as honest:
        honest.ask("guest Ann")
        honest.ask("join main")
        until = time.monotonic() + seconds
        flood = Thread(target=misbehave, args=[server.ports["tcp"], until])
        flood.start()
        sizes, hands = [], 0
        while time.monotonic() < until:
            channel, message = honest.next("your_turn", "hand_finished", "notice")
            if channel == "notice":
                assert message["topic"] == "out_of_chips", message
                honest.send("topup")
            hands += channel == "hand_finished"
            if channel == "your_turn":
                honest.send("fold")
            sizes.append((until - time.monotonic(), resident_megabytes(server.process)))
        flood.join()
    early = max(size for left, size in sizes if left > seconds / 3)
    print(f"Hands: {hands}. MB: {sizes[0][1]:.0f}, {early:.0f} at two thirds, {sizes[-1][1]:.0f}")
    assert hands > 1
    assert sizes[-1][1] - sizes[0][1] < 200 * MAX_BACKLOG_BYTES / 2**20
    if seconds >= 60:  # by when every backlog has filled
        assert sizes[-1][1] < 1.25 * early
