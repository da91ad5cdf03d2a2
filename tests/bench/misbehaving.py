"""An honest table alone, and then beside every kind of misbehaving client, at the default limits.

The clients pipeline HTTP and ping a WebSocket without reading, drip headers, host tournaments of
NPCs, download in parallel, log in together, and chat at a crowded table. It needs Linux.
"""

import asyncio
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from merlion.runtime import raise_open_file_limit
from tests.bench.bad_clients import CROWDED, PRACTICE, BadClients
from tests.bench.trial import probed
from tests.bench.verdicts import Verdicts
from tests.support.live import LineSocket, write_config
from tests.support.room import cash

MIB = 1024**2
PARTS = 5
DEEP = {"blinds": [1, 2], "buy_in": [5000, 5000]}


def play(port, name, seconds):
    """Call down against NPCs, and return the hands a second."""
    with LineSocket(port) as player:
        player.ask(f"guest {name}")
        player.ask("join honest")
        player.call_down()
        hands, start = 0, time.monotonic()
        while (elapsed := time.monotonic() - start) < seconds:
            player.call_down()
            hands += 1
        player.ask("quit")
    return hands / elapsed


async def measure(ports, spectators, seconds):
    """Return each phase's start, end and hands a second, and what the bad clients counted."""
    bad = BadClients(ports, spectators)
    # In a process of its own, so that the bad clients do not delay the honest one's answers.
    with ProcessPoolExecutor(1) as pool:

        async def phase(name, seconds):
            start = time.time()
            rate = await asyncio.wrap_future(pool.submit(play, ports["tcp"], name, seconds))
            return start, time.time(), rate

        await bad.prepare()
        alone = await phase("Ann", seconds / PARTS)
        await bad.gather_crowd()
        misbehaving = asyncio.create_task(bad.run())
        beside = await phase("Bob", seconds)
    if not misbehaving.cancel():
        misbehaving.result()  # Raises what stopped them early.
    return alone, beside, bad.counts


def describe(name, phase, samples):
    start, end, rate = phase
    first, *_, last = during = [sample for sample in samples if start <= sample.time <= end]
    print(
        f"{name:<7}{rate:>7.1f} hands a second  "
        f"{(last.cpu - first.cpu) / (last.time - first.time):.2f} cores  "
        f"stall {1000 * max(sample.stall for sample in during):.0f} ms  "
        f"{max(sample.memory for sample in during) / MIB:.0f} MiB"
    )
    return rate, [sample.memory / MIB for sample in during]


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--seconds", default=300, help="Beside them. The table has a fifth as long alone.")
@click.option("--spectators", default=3000, help="At the crowded table.")
@click.option("--pace", default=0.01, help="Of the honest table. With 0 it takes a whole core.")
def main(seconds, spectators, pace):
    raise_open_file_limit()
    games = (
        cash("honest", npcs=5, pace=pace, npc_mix="{ caller = 1 }", **DEEP),
        cash(PRACTICE, npcs=1, pace=0, seats=7, **DEEP),
        cash(CROWDED, npcs=5),
    )
    # Not in /tmp, which may be memory, where a commit would cost nothing.
    with TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as name:
        command = "merlion.cli.main", "serve", "--config", write_config(Path(name), *games)
        with probed(Path(name), *command) as (server, samples):
            *phases, counts = asyncio.run(measure(server.ports, spectators, seconds))
    alone, _ = describe("Alone", phases[0], samples)
    beside, memory = describe("Beside", phases[1], samples)
    print(", ".join(f"{kind} {number:,}" for kind, number in sorted(counts.items())))

    size = len(memory) // PARTS
    peaks = [max(memory[n * size : (n + 1) * size]) for n in range(PARTS)]
    verdicts = Verdicts()
    verdicts.report(
        f"The honest table's pace beside them: {beside / alone:.2f} (target: more than 0.5)",
        beside > alone / 2,
    )
    verdicts.report(
        f"Peak MiB in each fifth: {' '.join(f'{mib:.0f}' for mib in peaks)} "
        "(target: the last within 10% of the second)",
        peaks[-1] <= 1.1 * peaks[1],
    )
    verdicts.report(
        f"Correct logins refused: {counts['logins refused']} (target: 0)",
        counts["logins"] > 0 and not counts["logins refused"],
    )
    sys.exit(verdicts.exit_status)


if __name__ == "__main__":
    main()
