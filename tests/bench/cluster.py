"""What the backplane costs: one tournament, with its sockets on its owner and then on another node.

Each figure is microseconds of CPU time for each action, from the last entry on.
"""

import os
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import click

from merlion.sandbox.servers import PostgresServer, Redis
from tests.bench.trial import GAME, big_tournament, swarm
from tests.bench.verdicts import Verdicts
from tests.support.cluster import Cluster, RecordingSink, running


def cpu_seconds(pid):
    """Return a process's CPU time with its children's, since PostgreSQL has one per connection."""
    with suppress(FileNotFoundError, ProcessLookupError):
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))
    return 0


@contextmanager
def sampled(read):
    samples, is_over = [], Event()

    def sample():
        while not is_over.wait(0.25):
            samples.append((time.time(), read()))

    thread = Thread(target=sample)
    thread.start()
    try:
        yield samples
    finally:
        is_over.set()
        thread.join()


def measure(folder, redis, postgres, players, pace, *, is_remote, **options):
    folder.mkdir()
    with Cluster(folder, redis, postgres, big_tournament(players, pace=pace)) as cluster:
        owner, other = cluster.owner_and_other(GAME)
        servers = {"owner": owner, "other": other, "Redis": redis, "PostgreSQL": postgres}
        stats = RecordingSink(redis)

        def read():
            lines = stats.ask("INFO", "stats").decode().split()
            received = dict(line.split(":") for line in lines if ":" in line)[
                "total_net_input_bytes"
            ]
            cpu = {name: 1e6 * cpu_seconds(server.process.pid) for name, server in servers.items()}
            return cpu | {"bytes": int(received)}

        with sampled(read) as samples:
            report = swarm(other if is_remote else owner, players, **options)
        cluster.audit()
    start = report["started_at"]
    first, *_, last = (row for at, row in samples if start <= at <= start + report["seconds"])
    cost = {name: (last[name] - first[name]) / report["actions"] for name in first}
    print(
        f"Sockets on the {'other' if is_remote else 'owner'}:",
        *(f"{name} {cost[name]:,.0f} us;" for name in servers),
        f"{cost['bytes']:,.0f} bytes to Redis;",
        f"p50 {report['p50_ms']} ms, p99 {report['p99_ms']} ms;",
        f"{report['actions']:,} actions in {report['hands']:,} hands",
        flush=True,
    )
    return cost, report


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--players", default=5000)
@click.option("--seconds", default=45, help="Of play, each way.")
@click.option("--think", default=2.0)
@click.option("--pace", default=1.0)
def main(players, pace, **options):
    verdicts = Verdicts()
    with TemporaryDirectory() as name:
        folder = Path(name)
        with running(Redis(folder)) as redis, running(PostgresServer(folder)) as postgres:
            (local, first), (remote, second) = (
                measure(folder / str(way), redis, postgres, players, pace, is_remote=way, **options)
                for way in (False, True)
            )
    added = sum(remote[name] for name in ("owner", "other", "Redis")) - local["owner"]
    print(f"The backplane adds {added:,.0f} us an action, over an owner that holds the sockets")
    share = remote["owner"] / local["owner"]
    verdicts.report(f"Without the sockets, the owner spends {share:.2f} as much", share < 1)
    faults = [report["errors"] or report["time_outs"] for report in (first, second)]
    verdicts.report(f"Errors or time-outs: {faults}", not any(faults))
    sys.exit(verdicts.exit_status)


if __name__ == "__main__":
    main()
