"""What a player can look up about their own past play."""

from itertools import accumulate

from merlion.history.as_seen import as_seen_by, own_finish
from merlion.history.record import HandRecord
from merlion.history.statistics import Tally, statistics_of, tally_of
from merlion.protocol import commands as c
from merlion.protocol.replies import PastFinishes, PastHands, Reply, ResultsGraph, Statistics
from merlion.store.store import Store
from merlion.table.context import Player


async def statistics(store: Store, player: Player, game: str | None) -> Statistics:
    tallies = await store.tallies(player.id)
    total = sum((tally for name, tally in tallies.items() if game in (None, name)), Tally())
    return statistics_of(player.name, game, total)


async def graph(store: Store, player: Player, game: str | None) -> ResultsGraph:
    """Read a page at a time, so that other players' reads get a turn."""

    def outcome(record: HandRecord) -> tuple[str, float]:
        return record.id, tally_of(record, player.id).big_blinds

    results: list[float] = []
    before = None
    while len(results) < c.MAX_GRAPH_HANDS:
        hands = await store.latest_hands(
            player.id, c.MAX_HISTORY, outcome, game=game, before=before
        )
        results += [big_blinds for _, big_blinds in hands]
        if len(hands) < c.MAX_HISTORY:
            break
        before = hands[-1][0]
    totals = tuple(round(total, 2) for total in accumulate(reversed(results)))
    return ResultsGraph(game=game, big_blinds=totals)


async def look_up(store: Store, player: Player, query: c.History | c.Results) -> Reply:
    limit = min(query.limit, c.MAX_HISTORY)
    if isinstance(query, c.Results):
        results = await store.latest_results(player.id, limit)
        return PastFinishes(results=tuple(map(own_finish, results)))
    hands = await store.latest_hands(
        player.id,
        limit,
        lambda record: as_seen_by(record, player.id),
        before=query.before,
        only=query.hand,
    )
    return PastHands(hands=tuple(hands))
