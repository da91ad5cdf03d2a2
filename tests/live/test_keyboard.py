"""These tests play from the server's own terminal."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios

import pytest

from tests.support.live import BIN, TIMEOUT, LineSocket, eventually, ports_in, stop, write_config
from tests.support.room import cash


class Console:
    """Runs a server on a pseudo-terminal."""

    def __init__(self, launcher, config):
        self._master, self.terminal = pty.openpty()
        self._modes = termios.tcgetattr(self.terminal)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.terminal)
        self.process = subprocess.Popen(
            [*launcher, "--config", config], cwd=config.parent, start_new_session=True, **streams
        )
        self.screen = ""
        self._read_to = 0

    @property
    def is_as_the_shell_left_it(self):
        return termios.tcgetattr(self.terminal) == self._modes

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
    assert console.is_as_the_shell_left_it
    assert os.get_blocking(console.terminal)


@pytest.mark.parametrize("console", [(BIN / "merlion", "serve")], ids=["serve"], indirect=True)
def test_the_keyboard_edits_lines_and_gives_the_terminal_back(console):
    console.type("gest Op\x01\x1b[Cu\n")
    console.expect("You are Op")
    console.type("\x1b[A")
    console.expect("Command: guest Op")

    fcntl.ioctl(console.terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 20, 0, 0))
    console.type(" and more")
    console.expect("and more")
    console.process.send_signal(signal.SIGWINCH)
    console.expect("Command: <more")

    console.type("\x15editing off\n")
    eventually(lambda: console.is_as_the_shell_left_it)
    console.type("editing on\n")
    eventually(lambda: not console.is_as_the_shell_left_it)
    console.type("\x04")
    console.expect("The keyboard is closed")
    assert console.is_as_the_shell_left_it
