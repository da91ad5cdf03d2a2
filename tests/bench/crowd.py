"""A tournament on real sockets with storage on: large against small, and both against a relay."""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from tests.bench.trial import try_relay, try_room
from tests.bench.verdicts import Verdicts

KIB, MIB = 1024, 1024**2
SOAK_PLAYERS = 1000
PARTS = ("load", "soak", "winner")


def describe(name, trial):
    report = trial.report
    print(
        f"{name:<8}{report['players']:>7,} players {report['seconds']:>4.0f} s "
        f"{report['actions']:>10,} actions  {1e6 * trial.cpu_per_action:>5,.0f} us each  "
        f"p50 {report['p50_ms']:.1f} ms  p99 {report['p99_ms']:.1f} ms  "
        f"stall {1000 * trial.longest_stall:.0f} ms "
        f"(sign-up {1000 * trial.longest_sign_up_stall:.0f})  "
        f"{trial.memory_per_player / KIB:.1f} KiB a player",
        flush=True,
    )
    if report["hands"]:
        counts = ("hands", "eliminated", "resumes", "standings", "time_outs")
        print(" " * 8, *(f"{key} {report[key]:,}" for key in counts), report["errors"] or "")
    return trial


def load(verdicts, folder, players, seconds):
    """Compare two fields and the relay, whose cost is steady and so needs less time to measure."""
    keys, brief = {"level_seconds": seconds / 5}, min(seconds, 60)
    describe("Relay", try_relay(folder / "small-relay", players // 10, seconds=brief))
    relay = describe("Relay", try_relay(folder / "relay", players, seconds=brief))
    small = describe("Merlion", try_room(folder / "small", players // 10, keys, seconds=seconds))
    large = describe("Merlion", try_room(folder / "large", players, keys, seconds=seconds))
    for name, figure, most in (
        ("Errors and time-outs", small.faults + large.faults, 0),
        ("CPU per action over the relay's", large.cpu_per_action / relay.cpu_per_action, 2.5),
        ("CPU per action, large over small", large.cpu_per_action / small.cpu_per_action, 1.3),
        ("Longest stall, large over small", large.longest_stall / small.longest_stall, 3),
        ("KiB a player", large.memory_per_player / KIB, 40),
    ):
        verdicts.report(f"{name}: {figure:.3g} (target: {most} at most)", figure <= most)


def soak(verdicts, folder, hands):
    """Check that memory levels off. Stacks are so deep that nobody goes out."""
    keys = {"pace": 0, "stack": 10**9, "levels": [[1, 2]], "level_seconds": 10**6}
    options = {"think": 0, "shoves": 0, "hands": hands, "seconds": 3600}
    trial = describe("Soak", try_room(folder / "soak", SOAK_PLAYERS, keys, **options))
    memory = [sample.memory for sample in trial.in_play]
    size = len(memory) // 5
    fifths = [median(memory[n * size : (n + 1) * size]) / MIB for n in range(5)]
    verdicts.report(
        f"MiB in each fifth of the soak: {' '.join(f'{mib:.1f}' for mib in fifths)} "
        "(target: the last within 2% of the second)",
        fifths[-1] <= 1.02 * fifths[1] and not trial.faults and trial.report["hands"] >= hands,
    )


def winner(verdicts, folder, players):
    keys = {"pace": 0.02, "levels": "turbo", "level_seconds": 20}
    options = {"think": 0.05, "shoves": 0.03, "seconds": 3600}
    trial = describe("Fast", try_room(folder / "winner", players, keys, **options))
    verdicts.report(
        "Played to its winner, with a clean audit", trial.report["finished"] and not trial.faults
    )


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--players", default=10_000, help="The small field has a tenth as many.")
@click.option("--seconds", default=600, help="Of play, at each size.")
@click.option("--hands", default=100_000, help="In the soak.")
def main(parts, players, seconds, hands):
    verdicts = Verdicts()
    # Not in /tmp, which may be memory, where a commit would cost nothing.
    with TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as name:
        folder = Path(name)
        runs = {
            "load": lambda: load(verdicts, folder, players, seconds),
            "soak": lambda: soak(verdicts, folder, hands),
            "winner": lambda: winner(verdicts, folder, players),
        }
        for part in parts or PARTS:
            runs[part]()
    sys.exit(verdicts.exit_status)


if __name__ == "__main__":
    main()
