"""Text is fitted to a terminal's columns here. Names in wide scripts line up too."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, chop_cells, set_cell_size

WIDTH = 79  # Some terminals wrap on reaching their eightieth column.


def columns(rows: Sequence[Sequence[str]], alignment: str) -> Iterator[str]:
    """Yield the rows as aligned lines. `alignment` has a < or > for each column."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for cell, width, side in zip(row, widths, alignment, strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(cell + padding if side == "<" else padding + cell)
        yield "  ".join(cells).rstrip()


def filled_columns(rows: Sequence[Sequence[str]], alignment: str) -> Iterator[str]:
    """Yield a heading and its rows as `columns` does, less any column with nothing under it."""
    kept = [n for n in range(len(alignment)) if len(rows) == 1 or any(row[n] for row in rows[1:])]
    return columns([[row[n] for n in kept] for row in rows], "".join(alignment[n] for n in kept))


def wrapped(line: str, width: int = WIDTH) -> Iterator[str]:
    """Wrap a line, and indent later rows so that nobody's chat can pass for the room's words."""
    if cell_len(line) <= width:
        yield line
        return
    indent = " " * (len(line) - len(line.lstrip()) + 4)
    row = None
    for word in line.split(" "):
        for piece in chop_cells(word, width - len(indent)) or [""]:
            if row is None:
                row = piece
            elif cell_len(f"{row} {piece}") <= width:
                row += f" {piece}"
            elif piece:
                yield row.rstrip()
                row = indent + piece
    yield row or ""


def shortened(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def centred(text: str, width: int) -> str:
    spare = max(0, width - cell_len(text))
    return " " * (spare // 2) + text + " " * (spare - spare // 2)
