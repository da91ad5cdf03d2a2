"""A player's `history`, `results`, `stats` and `graph` are looked up here."""

from functools import partial
from itertools import accumulate

from attrs import frozen

from merlion.history.as_seen import as_seen_by, own_finish
from merlion.history.record import HandRecord
from merlion.history.statistics import Tally, statistics_of, tally_of
from merlion.lobby.home_games.registry import HomeGames
from merlion.lobby.session import Session
from merlion.protocol import commands as c
from merlion.protocol.dispatch import handles
from merlion.protocol.replies import PastFinishes, PastHands, ResultsGraph, Statistics
from merlion.store.store import Store
from merlion.table.context import Player


@frozen
class PlayerRecords:
    """This answers a player's questions about their own hands and finishes."""

    _store: Store
    _homes: HomeGames

    @handles(c.Stats)
    async def _stats(self, session: Session, player: Player, query: c.Stats) -> Statistics:
        game = query.game and self._homes.id_meant(query.game)
        tallies = await self._store.tallies(player.id)
        total = sum((tally for name, tally in tallies.items() if game in (None, name)), Tally())
        return statistics_of(player.name, game, total)

    @handles(c.Graph)
    async def _graph(self, session: Session, player: Player, query: c.Graph) -> ResultsGraph:
        """Read a page at a time, so that other players' reads get a turn."""

        def outcome(record: HandRecord) -> tuple[str, float]:
            return record.id, tally_of(record, player.id).big_blinds

        game = query.game and self._homes.id_meant(query.game)
        read_page = partial(self._store.latest_hands, player.id, c.MAX_HISTORY, outcome, game=game)
        results: list[float] = []
        before = None
        while len(results) < c.MAX_GRAPH_HANDS:
            hands = await read_page(before=before)
            results += [big_blinds for _, big_blinds in hands]
            if len(hands) < c.MAX_HISTORY:
                break
            before = hands[-1][0]
        totals = tuple(round(total, 2) for total in accumulate(reversed(results)))
        return ResultsGraph(game=game, big_blinds=totals)

    @handles(c.Results)
    async def _results(self, session: Session, player: Player, query: c.Results) -> PastFinishes:
        results = await self._store.latest_results(player.id, min(query.limit, c.MAX_HISTORY))
        return PastFinishes(results=tuple(map(own_finish, results)))

    @handles(c.History)
    async def _history(self, session: Session, player: Player, query: c.History) -> PastHands:
        hands = await self._store.latest_hands(
            player.id,
            min(query.limit, c.MAX_HISTORY),
            lambda record: as_seen_by(record, player.id),
            game=query.game and self._homes.id_meant(query.game),
            before=query.before,
            only=query.hand,
        )
        return PastHands(hands=tuple(hands))
