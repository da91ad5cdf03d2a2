"""A real server in a process of its own, on loopback ports that the system picks."""

import json
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from websockets.sync.client import connect as connect_websocket

PROJECT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
TIMEOUT = 30
ANY_PORT = "tcp:0:interface=127.0.0.1"

_BANNER = {
    "web": r"Browser: +https?://127.0.0.1:(\d+)",
    "telnet": r"telnet 127.0.0.1 (\d+)",
    "tcp": r"Bots: +127.0.0.1:(\d+)",
    "websocket": r"wss?://127.0.0.1:(\d+)",
    "acpc": r"ACPC: +127.0.0.1:(\d+)",
}


def write_config(folder, *sections, shutdown_seconds=0, **listen):
    listen = {"web": ANY_PORT, "telnet": ANY_PORT, "tcp": ANY_PORT} | listen
    endpoints = "".join(f'{key} = "{endpoint}"\n' for key, endpoint in listen.items())
    path = folder / "room.toml"
    path.write_text(
        f"shutdown_seconds = {shutdown_seconds}\n[listen]\n{endpoints}{''.join(sections)}"
    )
    return path


def ports_in(banner):
    found = {key: re.search(pattern, banner) for key, pattern in _BANNER.items()}
    return {key: int(match[1]) for key, match in found.items() if match}


def eventually(condition):
    deadline = time.monotonic() + TIMEOUT
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return outcome


class Server:
    def __init__(self, process, output, last_listener):
        self.process = process
        self._output = output

        def is_open():
            assert process.poll() is None, self.output
            return last_listener in ports_in(self.output)

        eventually(is_open)
        self.ports = ports_in(self.output)

    @property
    def output(self):
        return self._output.read_text()


@contextmanager
def serving(config, launcher=(BIN / "merlion", "serve"), last_listener="tcp"):
    output = config.with_name("output.txt")
    with output.open("w") as sink:
        process = subprocess.Popen(
            [*launcher, "--config", config],
            cwd=config.parent,
            stdin=subprocess.DEVNULL,
            stdout=sink,
            stderr=sink,
        )
    try:
        yield Server(process, output, last_listener)
    finally:
        stop(process)
    assert "Traceback" not in output.read_text()


def stop(process):
    process.terminate()
    try:
        process.wait(TIMEOUT)
    finally:
        process.kill()


def run(*command, **options):
    return subprocess.run(
        command, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=240, **options
    )


class JsonClient:
    def next(self, *channels):
        """The next message on any of these channels. An unlooked-for error fails the test."""
        while True:
            channel, payload = json.loads(self.receive())["merlion"]
            if channel in channels:
                return channel, payload
            assert channel != "error", payload

    def ask(self, command):
        self.send(command)
        return self.next(command.split()[0])[1]

    def call_down(self):
        """Call until a hand that this client is dealt into ends."""
        self.next("hole_cards")
        while (message := self.next("your_turn", "hand_finished"))[0] == "your_turn":
            self.send("call")
        return message[1]


class LineSocket(JsonClient):
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), TIMEOUT)
        self._lines = self.socket.makefile("rb")

    def send(self, line):
        self.socket.sendall(line.encode() + b"\r\n")

    def receive(self):
        return self._lines.readline()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._lines.close()
        self.socket.close()


class WebSocket(JsonClient):
    def __init__(self, port, **options):
        self._opening = connect_websocket(f"ws://127.0.0.1:{port}/ws", proxy=None, **options)

    def send(self, message, **options):
        self.socket.send(message, **options)

    def receive(self):
        return self.socket.recv(TIMEOUT)

    def __enter__(self):
        self.socket = self._opening.__enter__()
        return self

    def __exit__(self, *error):
        self._opening.__exit__(*error)
