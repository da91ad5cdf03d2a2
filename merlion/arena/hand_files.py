"""This module writes a match's hands as they are played, so that an early end loses none."""

from collections.abc import Mapping
from pathlib import Path

from merlion.acpc import log
from merlion.arena.plan import MatchPlan
from merlion.history.export import FORMATS
from merlion.history.export.view import RecordView
from merlion.history.record import HandRecord

ACPC_LOG = ".log"
_EXPORTS = {form.suffix: form for form in FORMATS.values()}
SUFFIXES = (*_EXPORTS, ACPC_LOG)


class HandFile:
    """This is one output file of hands.

    The path's suffix picks the format. Any call may raise OSError.
    """

    def __init__(self, path: Path, plan: MatchPlan, game_name: str) -> None:
        self.path = path
        self._format = _EXPORTS.get(path.suffix.lower())
        self._file = path.open("w", encoding="utf-8")
        if not self._format:
            print(log.header_line(game_name, plan.hands, plan.seed), file=self._file)

    def add(self, record: HandRecord) -> None:
        if self._format:
            self._file.write(self._format.text(RecordView.with_all_cards(record)))
        else:
            print(log.state_line(int(record.id) - 1, record), file=self._file)

    def finish(self, totals: Mapping[str, int]) -> None:
        with self._file:
            if not self._format:
                print(log.score_line(totals), file=self._file)
