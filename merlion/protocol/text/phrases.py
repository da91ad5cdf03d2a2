"""Wording that events and replies share."""

from collections.abc import Iterator, Mapping, Sequence

from rich.cells import cell_len

from merlion.poker import Move
from merlion.poker.cards import Cards
from merlion.protocol.rows import PotRow

VARIANT_TITLES = {
    "nlhe": "No-limit hold'em",
    "flhe": "Fixed-limit hold'em",
    "plo": "Pot-limit Omaha",
}


def cards(held: Cards) -> str:
    return " ".join(held)


def player(name: str, npc: bool) -> str:
    return f"{name} (NPC)" if npc else name


def stakes(blinds: tuple[int, int], ante: int) -> str:
    return f"{blinds[0]:,}/{blinds[1]:,}" + (f" ante {ante:,}" if ante else "")


def move(action: Move, amount: int, added: int) -> str:
    if action in (Move.FOLD, Move.CHECK):
        return f"{action}s"
    return f"raises to {amount:,}" if action == Move.RAISE else f"{action}s {added:,}"


def winnings(pots: Sequence[PotRow], names: Mapping[int, str]) -> Iterator[str]:
    for number, pot in enumerate(pots):
        source = f" from side pot {number}" if number else " from the main pot"
        ending = (source if len(pots) > 1 else "") + (f" ({pot.won_with})" if pot.won_with else "")
        for share in pot.winners:
            yield f"{names[share.seat]} wins {share.amount:,}{ending}."


def columns(rows: Sequence[Sequence[str]], alignment: str) -> Iterator[str]:
    """`alignment` has a < or > for each column. Names in wide scripts line up too."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for cell, width, side in zip(row, widths, alignment, strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(cell + padding if side == "<" else padding + cell)
        yield "  ".join(cells).rstrip()
