"""Telling a tournament's story through its clients."""

from merlion.games.table_link import TableLink
from merlion.poker import parse_cards
from merlion.poker.positions import clockwise_from
from merlion.table import new_hand

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"]

_WINNER = "AsAd"
_LOSERS = ["2s3d", "2d3h", "2h3c", "2c3s", "4s5d", "4d5h", "4h5c"]
_BOARD = "Kc Qd 9h 8s 8c"


def started(room, count):
    """That many people in `cup`, holding their first cards."""
    players = room.seat(*NAMES[:count], game="cup")
    room.run_until(lambda: players[0].all("level"))
    room.wait(0)
    return players


def always_wins(monkeypatch, *names):
    """The first of `names` at each table is dealt aces, and everyone else rags.

    The name "npc" stands for any computer player.
    """
    deal = TableLink.deal

    def rigged(link, order):
        seated = [link.players[n] for n in clockwise_from(order.positions.button, order.seats)]
        named = (p for name in names for p in seated if name == (p.name if p.id else "npc"))
        winner = next(named, seated[0])
        losers = iter(_LOSERS)
        cards = [_WINNER if player is winner else next(losers) for player in seated]
        monkeypatch.setattr(
            new_hand, "shuffled_deck", lambda *_: parse_cards("".join(cards) + _BOARD)
        )
        deal(link, order)

    monkeypatch.setattr(TableLink, "deal", rigged)


def shove(room, players, *shovers):
    """One hand, in which the `shovers` go all in and everyone else folds."""
    witness = shovers[0]
    hand = room.run_until(lambda: _hand_in_play(witness))

    def step():
        while player := next((p for p in players if p.turn and p.turn["hand"] == hand), None):
            player.send("allin" if player in shovers else "fold")
        return any(event["hand"] == hand for event in witness.all("hand_finished"))

    room.run_until(step)
    room.wait(0)


def _hand_in_play(client):
    finished = {event["hand"] for event in client.all("hand_finished")}
    return next((e["hand"] for e in client.all("hole_cards") if e["hand"] not in finished), None)


def exits(client):
    return [(event["name"], event["place"]) for event in client.all("eliminated")]


def listed(client):
    return [(game["run"], game["state"], game["players"]) for game in client.ask("list")["games"]]


def rows(page, *fields):
    return [tuple(row[field] for field in fields) for row in page["standings"]]
