"""This module runs a match at a terminal."""

import json
import signal
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from attrs import evolve
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from twisted.internet import reactor as global_reactor
from twisted.internet.defer import Deferred
from twisted.logger import LogLevel

from merlion.arena import hand_files, report
from merlion.arena.match import Match
from merlion.arena.plan import MatchPlan
from merlion.arena.player_specs import BadPlayer, player_for
from merlion.arena.socket_bot import LaunchOptions
from merlion.cli.options import reporting_write_errors
from merlion.cli.serve import begin_logging
from merlion.clock import Clock
from merlion.history.record import HandRecord
from merlion.protocol.plain_text import plain
from merlion.runtime import raise_gc_threshold

reactor: Any = global_reactor

_STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")]


class MatchSession:
    """Runs one match, with its output files, progress bar, signal handlers and report."""

    def __init__(
        self, plan: MatchPlan, specs: Sequence[str], seconds_by_hand: float, *, is_verbose: bool
    ) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
        launch_options = LaunchOptions(
            reactor=reactor,
            print_status=self._console.print,
            seconds_to_connect=plan.seconds,
            seconds_to_start_by_hand=seconds_by_hand,
            is_verbose=is_verbose,
        )
        players = []
        for spec in specs:
            try:
                players.append(player_for(spec, plan.game, launch_options))
            except BadPlayer as error:
                raise click.ClickException(plain(f"{spec}: {error}")) from error
        if plan.tables > 1 and any(contender.speaks_acpc for contender in players):
            self._console.print("An ACPC bot plays one hand at a time, so one table is used.")
            plan = evolve(plan, tables=1)
        self._match = Match(plan, players, Clock(reactor), self._hand_played)
        self._files: list[hand_files.HandFile] = []
        self._plot: Path | None = None
        self._bar = Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=self._console,
            disable=not self._console.is_terminal,
            transient=True,
        )
        self._task = self._bar.add_task("Hands", total=plan.hands)

    def open_files(self, outputs: Sequence[Path], plot: Path | None, game_name: str) -> None:
        """Open the outputs before play, so that a long match is not lost to a mistyped path."""
        game = self._match.plan.game
        for path in outputs:
            _require_suffix(path, hand_files.SUFFIXES)
            if path.suffix.lower() == hand_files.ACPC_LOG and not game.fits_acpc:
                raise click.ClickException(f"{path}: an ACPC log cannot hold {game.variant.name}")
        if plot:
            _require_suffix(plot, _plotting().SUFFIXES)
        for path in filter(None, [*outputs, plot]):
            with reporting_write_errors(path):
                path.open("a").close()  # None is emptied until all are known to be good.
        self._plot = plot
        for path in dict.fromkeys(outputs):
            with reporting_write_errors(path):
                self._files.append(hand_files.HandFile(path, self._match.plan, game_name))

    def run(self) -> None:
        match = self._match
        interrupt = partial(reactor.callFromThread, match.abandon, "The match was interrupted.")

        def start() -> None:
            # Only now, or the reactor's own handlers would replace these.
            for number in _STOP_SIGNALS:
                if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
                    signal.signal(number, lambda *_: interrupt())
            playing = Deferred.fromCoroutine(match.play())
            playing.addErrback(lambda failure: match.abandon(failure.getTraceback()))
            playing.addBoth(lambda _: reactor.stop())

        raise_gc_threshold()
        begin_logging(sys.stderr, LogLevel.warn)
        reactor.callWhenRunning(start)
        with self._bar:
            reactor.run()

    def report(self, *, as_json: bool) -> None:
        match = self._match
        if as_json:
            click.echo(json.dumps(report.as_object(match)))
        elif match.scores.hands or match.hands_left_out:
            click.echo("\n".join(report.as_lines(match)))
        totals = zip(match.players, match.scores.totals(), strict=True)
        by_name = {contender.name: chips for contender, chips in totals}
        for file in self._files:
            with reporting_write_errors(file.path):
                file.finish(by_name)
        if self._plot:
            with reporting_write_errors(self._plot):
                _plotting().draw(match, self._plot)
        if match.fault:
            raise click.ClickException(str(match.fault))

    def _hand_played(self, record: HandRecord) -> None:
        if not self._bar.disable:
            self._bar.advance(self._task)
        for file in self._files:
            try:
                file.add(record)
            except OSError as error:
                self._match.abandon(f"cannot write {file.path}: {error.strerror}")


def _plotting() -> Any:
    try:
        return import_module("merlion.arena.plot")
    except ImportError as error:
        raise click.ClickException("--plot needs matplotlib: pip install matplotlib") from error


def _require_suffix(path: Path, suffixes: Sequence[str]) -> None:
    if path.suffix.lower() not in suffixes:
        raise click.ClickException(f"{path}: the name must end in one of {', '.join(suffixes)}")
