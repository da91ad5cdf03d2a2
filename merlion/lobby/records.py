"""What a player can look up about their own past play."""

from merlion.games.ports import Player
from merlion.history.as_seen import as_seen_by, own_finish
from merlion.history.statistics import Tally, statistics_of
from merlion.lobby.directory import Directory
from merlion.protocol import commands as c
from merlion.protocol.replies import PastFinishes, PastHands, Reply
from merlion.store.store import Store


async def look_up(
    store: Store, games: Directory, player: Player, query: c.History | c.Results | c.Stats
) -> Reply:
    if isinstance(query, c.Stats):
        game = None if query.game is None else games.find(query.game).id
        tallies = await store.tallies(player.id)
        total = sum((tally for name, tally in tallies.items() if game in (None, name)), Tally())
        return statistics_of(player.name, game, total)
    limit = min(query.limit, c.MAX_HISTORY)
    if isinstance(query, c.Results):
        results = await store.latest_results(player.id, limit)
        return PastFinishes(results=tuple(map(own_finish, results)))
    hands = await store.latest_hands(player.id, limit)
    return PastHands(hands=tuple(as_seen_by(record, player.id) for record in hands))
