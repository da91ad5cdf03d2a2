"""These tests play from the server's own terminal."""

import os
import pty
import re
import select
import signal
import subprocess
import termios

import pytest

from tests.support.live import BIN, TIMEOUT, LineSocket, ports_in, stop, write_config
from tests.support.room import cash


class Console:
    """Runs a server on a pseudo-terminal."""

    def __init__(self, launcher, config):
        self._master, self.terminal = pty.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.terminal)
        self.process = subprocess.Popen(
            [*launcher, "--config", config], cwd=config.parent, start_new_session=True, **streams
        )
        self.screen = ""
        self._read_to = 0

    def type(self, keys):
        os.write(self._master, keys.encode())

    def expect(self, pattern):
        while not (found := re.compile(pattern).search(self.screen, self._read_to)):
            assert select.select([self._master], [], [], TIMEOUT)[0], self.screen
            self.screen += os.read(self._master, 4096).decode()
        self._read_to = found.end()
        return found[0]

    def close(self):
        stop(self.process)
        os.close(self._master)
        os.close(self.terminal)


@pytest.fixture(
    params=[
        (BIN / "merlion", "serve"),
        (BIN / "twistd", "-n", "merlion"),
        (BIN / "twist", "merlion"),
    ],
    ids=["serve", "twistd", "twist"],
)
def console(request, tmp_path):
    console = Console(request.param, write_config(tmp_path, cash(npcs=1, pace=0.02)))
    try:
        console.expect("Welcome to Merlion")
        yield console
    finally:
        console.close()


def test_the_operator_plays_a_hand_and_the_room_outlives_the_keyboard(console, tmp_path):
    console.type("register Op\n")
    console.expect("Password: ")
    console.type("hunter2\n")
    console.expect("You are Op")
    console.type("join main\n")
    while console.expect(r"> fold|wins \d") == "> fold":
        console.type("call\n")
    console.type("quit\n")
    console.expect("The room stays open")
    assert "hunter2" not in console.screen
    assert "#info" not in console.screen

    console.type("\x04")
    with LineSocket(ports_in(console.screen)["tcp"]) as client:
        assert client.ask("login Op hunter2")["name"] == "Op"
    log = (tmp_path / "merlion-data" / "merlion.log").read_text()
    assert "is open" in log
    assert "Traceback" not in log


def test_stopping_at_a_password_prompt_leaves_the_terminal_as_it_was(console):
    console.type("login Op\n")
    console.expect("Password: ")
    console.process.send_signal(signal.SIGINT)
    console.process.wait(TIMEOUT)
    assert termios.tcgetattr(console.terminal)[3] & termios.ECHO
    assert os.get_blocking(console.terminal)
