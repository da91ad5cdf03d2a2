"""A tournament's levels, prizes, offers and deals are put into text here."""

from collections.abc import Iterator

from merlion.protocol.rows import DealRow, GameState, OfferRow, Structure, TournamentRow
from merlion.protocol.text import phrases
from merlion.protocol.text.colour import YELLOW, marked
from merlion.protocol.text.layout import columns, filled_columns

_LEVELS_SHOWN = 15


def level_lines(structure: Structure) -> Iterator[str]:
    levels = zip(structure.levels, structure.lengths, structure.breaks, strict=True)
    rows = [
        (
            str(number),
            *(f"{chips:,}" for chips in stakes),
            phrases.duration(seconds),
            f"a break of {phrases.duration(pause)}" if pause else "",
        )
        for number, (stakes, seconds, pause) in enumerate(levels, start=1)
    ]
    heading = ("Level", "Small", "Big", "Ante", "Length", "Then")
    yield from filled_columns([heading, *rows[:_LEVELS_SHOWN]], ">>>>><")


def run_lines(run: TournamentRow) -> Iterator[str]:
    """Say what a run's row in the list has no room for."""
    if run.state in (GameState.FINISHED, GameState.CANCELLED):
        return
    name = f"{run.id}:{run.run}"
    if run.opens_at:
        yield f"Entry to {name} opens on {phrases.moment(run.opens_at)}."
    elif run.state == GameState.REGISTERING:
        entered = phrases.counted(run.players, "person has", "people have")
        npcs = f" {phrases.counted(run.npcs, 'NPC')} will join them." if run.npcs else ""
        yield f"{entered} entered {name}, with {run.connected:,} online.{npcs}"
    if run.late_until:
        yield f"Late entry is open until {phrases.moment(run.late_until)}."
    if run.rebuys_until:
        yield f"Rebuys are open until {phrases.moment(run.rebuys_until)}."
    if run.pool:
        yield phrases.prizes(run.pool, run.prizes, run.places_paid)


def offer_line(offer: OfferRow, game: str) -> str:
    command = {"entry": f"join {game}", "rebuy": "rebuy", "addon": "addon"}[offer.kind]
    when = "" if offer.seconds is None else f", for {phrases.duration(offer.seconds)} more"
    line = f"'{command}' buys {offer.chips:,} chips for {offer.price:,}{when}."
    return f"You are out of chips. {line} 'leave' declines." if offer.is_last_chance else line


def deal_lines(deal: DealRow) -> Iterator[str]:
    rows = [
        (row.name, f"{row.stack:,}", f"{row.prize:,}", "accepts" * row.accepted)
        for row in deal.shares
    ]
    if rows:
        yield from columns([("Player", "Stack", "Prize", ""), *rows], "<>><")
    if deal.seconds is not None and not all(row.accepted for row in deal.shares):
        yield marked(YELLOW, f"> deal accept | deal decline, in {phrases.duration(deal.seconds)}")
