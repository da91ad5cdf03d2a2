"""This module runs Redis, PostgreSQL, HAProxy and the nodes as child processes."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

import psycopg

from merlion.cluster import redis_link
from merlion.cluster.settings import RedisAddress

HOST = "127.0.0.1"
LISTENERS = ("web", "tcp", "telnet")

_TIMEOUT_SECONDS = 40
_PACKAGES = {"initdb": "postgresql", "postgres": "postgresql"}
_reservations: list[socket.socket] = []


class CannotStart(Exception):
    """A server could not be started. The message gives the cause."""


def free_port() -> int:
    """Return an unused port. On Linux it is reserved until we exit, so it is not picked twice."""
    while True:
        port, holder = 12_000 + secrets.randbelow(20_000), socket.socket()
        try:
            holder.bind((HOST, port))
        except OSError:
            holder.close()
            continue
        if sys.platform == "linux":
            # Set only now, it lets a server listen there, while another bind like ours fails.
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            _reservations.append(holder)
        else:
            holder.close()
        return port


def program(name: str) -> str:
    """Return a program's path.

    Debian keeps PostgreSQL's servers, and HAProxy, off a user's PATH.
    """
    postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [os.environ.get("PATH", ""), "/usr/sbin", *map(str, postgres)]
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return found
    raise CannotStart(f"{name} is missing. On Debian: apt install {_PACKAGES.get(name, name)}")


class Server:
    """Runs one child process, which can be started again once it has stopped.

    `probe` raises OSError until the process is ready.
    """

    def __init__(
        self,
        command: Sequence[object],
        log: Path,
        probe: Callable[[], object],
        stop_signal: int = signal.SIGTERM,
        **options: Any,
    ) -> None:
        self.log = log
        self.process: subprocess.Popen[bytes] | None = None
        self._command = [str(word) for word in command]
        self._probe = probe
        self._stop_signal = stop_signal
        self._options = options
        self._is_stopping = False

    def launch(self) -> None:
        self._is_stopping = False
        with self.log.open("ab") as log:
            # In a session of its own, so that Ctrl-C reaches only us, and they stop in order.
            self.process = subprocess.Popen(
                self._command,
                cwd=self.log.parent,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self._options,
            )

    def await_ready(self) -> None:
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while self.process and self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError, psycopg.OperationalError):
                self._probe()
                return
            time.sleep(0.05)
        raise CannotStart(f"{self.log.stem} did not start:\n{self.log.read_text()[-2000:]}")

    def start(self) -> None:
        self.launch()
        self.await_ready()

    def signal(self, number: int) -> None:
        if self.process:
            self.process.send_signal(number)

    def ask_to_stop(self) -> None:
        if not self._is_stopping:  # A second signal would hurry a node.
            self._is_stopping = True
            self.signal(signal.SIGCONT)
            self.signal(self._stop_signal)

    def stop(self) -> None:
        if self.process:
            self.ask_to_stop()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(_TIMEOUT_SECONDS)
            self.process.kill()
            self.process.wait()


class Redis(Server):
    """Runs a Redis server that needs a password and saves nothing."""

    def __init__(self, folder: Path) -> None:
        self.port = free_port()
        self.password = password = secrets.token_hex(12)
        self.url = f"redis://:{password}@{HOST}:{self.port}/0"
        config = folder / "redis.conf"
        write_privately(config, f'bind {HOST}\nport {self.port}\nsave ""\nrequirepass {password}\n')
        address = RedisAddress(HOST, self.port, None, password)
        command = [program("redis-server"), config]
        super().__init__(command, folder / "redis.log", lambda: redis_link.check(address))


class PostgresServer(Server):
    """Runs a new PostgreSQL server.

    It refuses to run as root, and so then runs as nobody, who must be able to enter `folder`.
    """

    def __init__(self, folder: Path, *settings: str) -> None:
        self.port, password = free_port(), secrets.token_hex(12)
        self.url = f"postgresql://merlion:{password}@{HOST}:{self.port}/postgres"
        home, user = folder / "postgres", dict[str, Any]()
        home.mkdir(mode=0o700)
        write_privately(home / "password", password)
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            folder.chmod(0o711)
            for path in (home, home / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        initdb = [program("initdb"), "-Ddata", "-Umerlion", "--pwfile=password", "--no-sync"]
        initdb += ["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"]
        made = subprocess.run(initdb, cwd=home, capture_output=True, text=True, check=False, **user)
        if made.returncode:
            raise CannotStart(f"initdb failed:\n{made.stderr}")
        settings += (f"listen_addresses={HOST}", f"port={self.port}", "unix_socket_directories=")
        command = [program("postgres"), "-Ddata", *(f"--{setting}" for setting in settings)]
        log = home / "postgres.log"
        super().__init__(command, log, self._connect, stop_signal=signal.SIGINT, **user)

    def _connect(self) -> None:
        psycopg.connect(self.url, connect_timeout=3).close()


class NodeProcess(Server):
    """Runs one Merlion node. `room` is the rest of its config, starting at a section's heading."""

    def __init__(
        self,
        folder: Path,
        name: str,
        urls: Mapping[str, str],
        room: str,
        *,
        is_proxied: bool = True,
        launcher: Sequence[object] = (sys.executable, "-m", "merlion"),
    ) -> None:
        self.name, self.config = name, folder / f"{name}.toml"
        self.ports = {listener: free_port() for listener in LISTENERS}
        # The web port takes plain HTTP, so that its health and its metrics can be asked for.
        prefixes = {key: "haproxy:" * (is_proxied and key != "web") for key in LISTENERS}
        lines = ["shutdown_seconds = 5", "[cluster]", f'node = "{name}"']
        lines += [f'{key} = "{url}"' for key, url in urls.items()]
        lines += ["[listen]", f'trusted_proxies = ["{HOST}"]']
        lines += [
            f'{key} = "{prefixes[key]}tcp:{port}:interface={HOST}"'
            for key, port in self.ports.items()
        ]
        write_privately(self.config, "\n".join([*lines, room]))
        command = [*launcher, "serve", "--config", self.config]
        super().__init__(command, folder / f"{name}.log", lambda: check_health(self.ports["web"]))


class LoadBalancer(Server):
    """Runs HAProxy in front of the nodes."""

    def __init__(
        self, folder: Path, nodes: Sequence[NodeProcess], ports: Mapping[str, int]
    ) -> None:
        self.ports = ports

        def server_line(node: NodeProcess, key: str) -> str:
            is_web = key == "web"
            check = f"cookie {secrets.token_hex(4)} check" if is_web else f"track web/{node.name}"
            return f"server {node.name} {HOST}:{node.ports[key]} {check}"

        servers = {
            f"{key}_servers": "\n    ".join(server_line(node, key) for node in nodes)
            for key in LISTENERS
        }
        binds = {key: f"{HOST}:{port}" for key, port in ports.items()}
        template = files(__package__).joinpath("haproxy.cfg").read_text("utf-8")
        (config := folder / "haproxy.cfg").write_text(template.format(**binds, **servers))
        command = [program("haproxy"), "-db", "-dR", "-f", config]
        super().__init__(command, folder / "haproxy.log", lambda: check_health(ports["web"]))


def check_health(port: int) -> None:
    build_opener(ProxyHandler({})).open(f"http://{HOST}:{port}/healthz", timeout=10).close()


def write_privately(path: Path, text: str) -> None:
    path.touch(mode=0o600)
    path.write_text(text)
