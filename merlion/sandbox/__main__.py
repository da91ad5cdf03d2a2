"""`make cluster`: two nodes behind HAProxy, with a room that lasts until Ctrl-C."""

import signal
import socket
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from merlion.config import default_room
from merlion.sandbox.servers import (
    HOST,
    CannotStart,
    LoadBalancer,
    NodeProcess,
    PostgresServer,
    Redis,
    Server,
    program,
)

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--web", default=11111, help="HAProxy's ports.")
@click.option("--tcp", default=10001)
@click.option("--telnet", default=10000)
def main(**ports: int) -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, _stop)
    try:
        _require_free(ports)
        with TemporaryDirectory(prefix="merlion-cluster-") as folder, ExitStack() as running:
            nodes = _start(Path(folder), ports, running)
            click.echo(_banner(folder, ports, nodes))
            while True:
                signal.pause()
    except CannotStart as error:
        raise click.ClickException(str(error)) from error


def _stop(*_: object) -> None:
    for number in _STOP_SIGNALS:  # A second would leave the servers running.
        signal.signal(number, signal.SIG_IGN)
    click.echo("\nStopping.")
    sys.exit(0)


def _require_free(ports: dict[str, int]) -> None:
    for port in ports.values():
        try:
            socket.create_server((HOST, port)).close()
        except OSError as error:
            raise CannotStart(f"cannot listen on port {port}: {error.strerror}") from error


def _start(folder: Path, ports: dict[str, int], running: ExitStack) -> list[NodeProcess]:
    def start(*servers: Server) -> None:
        for server in servers:
            running.callback(server.stop)
            server.launch()
        for server in servers:
            running.callback(server.ask_to_stop)
            server.await_ready()

    program("haproxy")  # Found missing before anything has been started.
    redis, postgres = Redis(folder), PostgresServer(folder)
    start(redis, postgres)
    games = default_room()[default_room().index("\n[[") :]
    urls = {"redis": redis.url, "database": postgres.url}
    nodes = [NodeProcess(folder, name, urls, games) for name in "ab"]
    start(*nodes)
    start(LoadBalancer(folder, nodes, ports))
    return nodes


def _banner(folder: str, ports: dict[str, int], nodes: list[NodeProcess]) -> str:
    pids = ", ".join(f"{node.name} is process {node.process.pid}" for node in nodes if node.process)
    return (
        "A cluster of two nodes is open, behind HAProxy.\n"
        f"Browser:    http://{HOST}:{ports['web']}/\n"
        f"Telnet:     telnet {HOST} {ports['telnet']}\n"
        f"Bots:       {HOST}:{ports['tcp']} (JSON lines over TCP)\n"
        f"Nodes:      {pids}\n"
        f"To drain:   merlion drain --config {nodes[0].config}\n"
        f"The configs and logs are in {folder}. Ctrl-C stops it all, and deletes the room."
    )


if __name__ == "__main__":
    main()
