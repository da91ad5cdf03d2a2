"""This is the wording that events and replies share."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from textwrap import wrap
from zoneinfo import ZoneInfo

from merlion.poker import Move
from merlion.protocol import rows as r
from merlion.protocol.text.layout import WIDTH, columns, filled_columns

_MONEY = ("Rebuys", "On head", "Bounties", "Prize")
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def player(name: str, npc: bool) -> str:
    return f"{name} (NPC)" if npc else name


def stakes(blinds: tuple[int, int], ante: int) -> str:
    return f"{blinds[0]:,}/{blinds[1]:,}" + (f" ante {ante:,}" if ante else "")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or f'{one}s'}"


def correction(host: str, name: str, chips: int) -> str:
    change = f"added {chips:,} chips to" if chips > 0 else f"took {-chips:,} chips from"
    return f"{host} {change} the stack of {name}."


def prizes(pool: int, top: Sequence[int], places: int) -> str:
    listed = ", ".join(f"{ordinal(place)} {chips:,}" for place, chips in enumerate(top, start=1))
    more = f", and {places - len(top):,} more" if places > len(top) else ""
    return f"The pool is {pool:,}: {listed}{more}." if pool else "There is no prize pool."


def paragraph(text: str) -> list[str]:
    return wrap(text, WIDTH)


def draw(count: int) -> str:
    return f"draws {count}" if count else "stands pat"


def mix(titles: Sequence[str]) -> str:
    return f"The games, in turn: {', '.join(titles)}."


def bomb_pots(options: r.HouseOptions) -> str:
    every, ante = options.bomb_pot_every, options.bomb_pot_ante
    hands = "Every hand" if every == 1 else f"One hand in {every:,}"
    return f"{hands} is a bomb pot: all ante {ante} big blind{'s' * (ante > 1)}, and see the flop."


def duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours:,} h {minutes} min"
    if minutes:
        return f"{minutes} min {seconds} s" if seconds else f"{minutes} min"
    return f"{seconds} s"


def moment(iso_time: str, zone: str = "UTC") -> str:
    local = datetime.fromisoformat(iso_time).astimezone(ZoneInfo(zone))
    return f"{local:%d %b %H:%M %Z}".removeprefix("0")


def with_hint(text: str, hint: str | None) -> str:
    return f"{text} {hint}" if hint else text


def ordinal(place: int) -> str:
    is_teen = place % 100 in (11, 12, 13)
    return f"{place:,}{'th' if is_teen else _ORDINAL_ENDINGS.get(place % 10, 'th')}"


def standings(rows: Sequence[r.RankedRow]) -> Iterator[str]:
    cells = [
        (f"{row.place:,}" if row.place else "-", player(row.name, row.npc), *_figures(row))
        for row in rows
    ]
    if rows and isinstance(rows[0], r.LeagueStandingRow):
        return columns([("Place", "Player", "Score", "Hands"), *cells], "><>>")
    return filled_columns([("Place", "Player", "Stack", *_MONEY), *cells], "><>>>>>")


def _figures(row: r.RankedRow) -> tuple[str, ...]:
    if isinstance(row, r.LeagueStandingRow):
        return f"{row.score:+,}", f"{row.hands:,}"
    stack, money = row.stack if isinstance(row, r.StandingRow) else 0, (0, 0, 0, 0)
    if isinstance(row, r.TournamentStandingRow):
        money = (row.rebuys, row.bounty, row.bounties, row.prize)
    return f"{stack:,}" if stack else "out", *(f"{n:,}" if n else "" for n in money)


def move(action: Move, amount: int, added: int) -> str:
    if action in (Move.FOLD, Move.CHECK):
        return f"{action}s"
    return f"raises to {amount:,}" if action == Move.RAISE else f"{action}s {added:,}"


def winnings(pots: Sequence[r.PotRow], names: Mapping[int, str]) -> Iterator[str]:
    for number, pot in enumerate(pots):
        source = f" from side pot {number}" if number else " from the main pot"
        has_two_boards = any(part.board == 2 for part in pot.parts)
        portions: Sequence[r.PotRow | r.PotPartRow] = pot.parts or [pot]
        for portion in portions:
            ending = source if len(pots) > 1 else ""
            if isinstance(portion, r.PotPartRow) and has_two_boards:
                ending += f" on board {portion.board}"
            ending += f" ({portion.won_with})" if portion.won_with else ""
            for share in portion.winners:
                yield f"{names[share.seat]} wins {share.amount:,}{ending}."
