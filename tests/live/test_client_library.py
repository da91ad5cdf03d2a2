"""These tests play `merlion.client` bots against a real server."""

import socket
import time
from contextlib import contextmanager, suppress
from threading import Thread

import pytest

from merlion.client import CALL, Bot, ClientError, play
from merlion.client.loading import load_bot
from tests.support.acpc import answer
from tests.support.live import ANY_PORT, BIN, PROJECT, eventually, run, serving, write_config
from tests.support.room import cash, match, tournament

BOTS = PROJECT / "bots"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    games = (
        cash(npcs=2, pace=0),
        cash("slow", npcs=1, pace=0, npc_mix="{ caller = 1 }"),
        tournament(npcs=4, stack=100, pace=0),
        match(acpc=ANY_PORT, pace=0),
    )
    with serving(write_config(tmp_path_factory.mktemp("room"), *games), last_listener="acpc") as s:
        yield s


@contextmanager
def relay(port):
    """Open a port that leads to the room, with connections that a test can cut."""
    connections = []

    def copy(source, target):
        with source, suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while near := listener.accept()[0]:
                far = socket.create_connection(("127.0.0.1", port))
                connections.append(near)
                for ends in ((near, far), (far, near)):
                    Thread(target=copy, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1], connections


def test_the_link_is_mended_during_a_slow_decision_which_is_made_only_once(server):
    class Slow(Bot):
        """Cuts its own connection during its second decision."""

        def __init__(self):
            self.asked, self.outcomes = [], []

        def act(self, view):
            self.asked.append((view.hand, len(view.actions)))
            if len(self.asked) == 2:
                connections[0].shutdown(socket.SHUT_RDWR)
                eventually(lambda: len(connections) == 2)
                time.sleep(0.3)
            return CALL

        def hand_ended(self, outcome):
            self.outcomes.append(outcome)

    with relay(server.ports["tcp"]) as (port, connections):
        summary = play(bot := Slow(), "slow", port=port, hands=2)
    assert len(set(bot.asked)) == len(bot.asked) == 8
    assert (summary.hands, summary.won) == (2, sum(outcome.won for outcome in bot.outcomes))


def test_in_a_room_a_fault_is_logged_and_costs_only_the_turn(server, caplog):
    class Broken(Bot):
        """Fails when it is asked to act."""

        def act(self, view):
            raise RuntimeError("oops")

    assert play(Broken(), "main", port=server.ports["tcp"], hands=5).hands == 5
    assert "RuntimeError: oops" in caplog.text


@pytest.mark.parametrize(
    ("file", "arguments", "report"),
    [("bluffer.py", ("--hands", "5"), "Hands played: 5"), ("pot_odds.py", ("cup",), "cup: place")],
)
def test_an_example_plays_in_a_room(server, file, arguments, report):
    done = run(BIN / "merlion", "bot", BOTS / file, "--port", str(server.ports["tcp"]), *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    assert report in done.stdout


def test_a_python_bot_challenges_an_acpc_bot_in_the_lobby(server):
    def acpc_bot():
        with suppress(OSError):
            for line in connection.makefile("r"):
                if reply := answer(line.rstrip(), is_limit=False):
                    connection.sendall(f"{reply}\r\n".encode())

    with socket.create_connection(("127.0.0.1", server.ports["acpc"])) as connection:
        connection.sendall(b"VERSION:2.0.0\r\n")
        Thread(target=acpc_bot, daemon=True).start()
        summary = play(load_bot(BOTS / "caller.py"), "duel", port=server.ports["tcp"], hands=10)
        connection.shutdown(socket.SHUT_RDWR)
    assert summary.hands == 10


def test_the_wrong_port_is_explained(server):
    bot = load_bot(BOTS / "caller.py")
    with pytest.raises(ClientError, match="not a Merlion room's port for bots"):
        play(bot, "main", port=server.ports["telnet"])
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(ClientError, match=r"No connection to .* refused"):
            play(bot, "main", port=unused.getsockname()[1])


def test_a_file_must_hold_one_bot_or_choose_among_them(tmp_path):
    file = tmp_path / "two.py"
    two = (BOTS / "caller.py").read_text() + "class Other(Caller): pass\n"
    for text, cause in [("x = 1", "has no subclass"), (two, "has Caller and Other")]:
        file.write_text(text)
        with pytest.raises(ClientError, match=cause):
            load_bot(file)
    file.write_text(two + "bot = Other()")
    assert type(load_bot(file)).__name__ == "Other"
