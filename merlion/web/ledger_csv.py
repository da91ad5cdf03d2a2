"""A cash table's ledger is written here as CSV, for a spreadsheet."""

import csv
from io import StringIO

from merlion.protocol.replies import TableLedger

_FIGURES = ("bought_in", "cashed_out", "stack", "net", "corrected")


def ledger_csv(ledger: TableLedger) -> bytes:
    """Return the file. Without its byte-order mark, Excel would not read it as UTF-8."""
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(["name", *_FIGURES])
    for row in ledger.rows:
        writer.writerow([_as_text(row.name), *(getattr(row, figure) for figure in _FIGURES)])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Mark a name that a spreadsheet would take for a formula or a number."""
    return name if name[:1].isalpha() else f"'{name}"
