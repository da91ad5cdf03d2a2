"""A club's seasons are laid out in time here, and its results are added up into a leaderboard."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import zip_longest
from math import inf, sqrt
from typing import NamedTuple
from zoneinfo import ZoneInfo

from attrs import Factory, define

from merlion.history.club import SeasonRules
from merlion.protocol.clubs import LeaderRow, SeasonLength

_MONTHS = {SeasonLength.MONTH: 1, SeasonLength.QUARTER: 3, SeasonLength.YEAR: 12}


class Season(NamedTuple):
    """This is one season, counted from 1. Until it is ended by hand, it `ends_at` infinity."""

    number: int
    name: str
    starts_at: float
    ends_at: float
    rules: SeasonRules


class TournamentResult(NamedTuple):
    """This is one person's finish. Their `place` counts any NPCs, and `won` includes bounties."""

    game: str
    run: int
    player: int
    name: str
    place: int
    won: int
    spent: int


class CashResult(NamedTuple):
    """This is one person's net at one table."""

    player: int
    name: str
    net: int


def seasons_until(all_rules: Sequence[SeasonRules], now: float) -> list[Season]:
    """Return the seasons that have begun, oldest first."""
    seasons: list[Season] = []
    for rules, following in zip_longest(all_rules, all_rules[1:]):
        earlier_zone = (seasons[-1].rules if seasons else rules).timezone
        until = following.since if following else inf
        for name, starts_at, ends_at in _periods(rules, earlier_zone):
            number = len(seasons) + 1
            seasons.append(
                Season(number, name or f"Season {number}", starts_at, min(ends_at, until), rules)
            )
            if ends_at >= until or ends_at > now:
                break
    return seasons


def _periods(rules: SeasonRules, earlier_zone: str) -> Iterator[tuple[str, float, float]]:
    if rules.length == SeasonLength.MANUAL:
        yield rules.name, rules.since, inf
        return
    zone, months, starts_at = ZoneInfo(rules.timezone), _MONTHS[rules.length], rules.since
    # A season that has begun in the earlier zone must not begin again, hours later, in this one.
    day = max(datetime.fromtimestamp(starts_at, z).date() for z in (zone, ZoneInfo(earlier_zone)))
    while True:
        index = (day.month - 1) // months
        years, month = divmod((index + 1) * months, 12)
        end = datetime(day.year + years, month + 1, 1, tzinfo=zone)
        name = {1: f"{day:%B %Y}", 3: f"Q{index + 1} {day.year}", 12: str(day.year)}[months]
        yield name, starts_at, end.timestamp()
        starts_at, day = end.timestamp(), end.date()


def points_for(place: int, entrants: int, rules: SeasonRules) -> float:
    if rules.points:
        return rules.points[place - 1] if place <= len(rules.points) else 0
    return 10 * sqrt(entrants / place)


@define
class _Tally:
    name: str = ""
    points: list[float] = Factory(list)
    wins: int = 0
    prizes: int = 0
    spent: int = 0
    cash_games: int = 0
    cash_net: int = 0


def leaderboard(
    finishes: Iterable[TournamentResult], nets: Iterable[CashResult], rules: SeasonRules
) -> list[LeaderRow]:
    """Return the rows, best first. Places and entrants count people alone, of whom it takes two."""
    runs: dict[tuple[str, int], list[TournamentResult]] = defaultdict(list)
    tallies: dict[int, _Tally] = defaultdict(_Tally)
    for finish in finishes:
        runs[finish.game, finish.run].append(finish)
    for people in (people for people in runs.values() if len(people) > 1):
        places = sorted(finish.place for finish in people)
        for finish in people:
            tally, place = tallies[finish.player], places.index(finish.place) + 1
            tally.name = finish.name
            tally.points.append(points_for(place, len(people), rules))
            tally.wins += place == 1
            tally.prizes += finish.won
            tally.spent += finish.spent
    for player, name, net in nets:
        tally = tallies[player]
        tally.name, tally.cash_games, tally.cash_net = (
            name,
            tally.cash_games + 1,
            tally.cash_net + net,
        )

    def points(tally: _Tally) -> float:
        return round(sum(sorted(tally.points, reverse=True)[: rules.best or None]), 2)

    ranked = sorted(tallies.values(), key=lambda t: (-points(t), -t.wins, -t.cash_net, t.name))
    first_with: dict[tuple[float, int, int], int] = {}
    return [
        LeaderRow(
            place=first_with.setdefault((points(tally), tally.wins, tally.cash_net), place),
            name=tally.name,
            points=points(tally),
            tournaments=len(tally.points),
            wins=tally.wins,
            prizes=tally.prizes,
            spent=tally.spent,
            cash_games=tally.cash_games,
            cash_net=tally.cash_net,
        )
        for place, tally in enumerate(ranked, start=1)
    ]
