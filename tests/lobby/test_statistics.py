import pytest

from merlion.store import statistics
from tests.support.room import Room, cash

pytestmark = pytest.mark.usefixtures("each_store")


def test_figures_from_two_hands_told_aloud(room, stack_the_deck):
    stack_the_deck("KsKd AsAd 2c7d9hJs3s")
    players = room.seat("Ann", "Bob")
    winner = room.to_act(*players)
    loser = players[players[0] is winner]
    assert winner.ask("stats").items() >= {"hands": 0, "bb_per_100": None, "vpip": None}.items()
    for player, move in [
        (winner, "raise 6"),
        (loser, "call"),
        (loser, "bet 4"),
        (winner, "raise 10"),
    ]:
        room.to_act(player).send(move)
    room.play_hand(*players)
    assert winner.ask("stats")["hands"] == 1
    room.play_hand(*players, move="fold")

    assert winner.ask("stats") == {
        "name": winner.name,
        "game": None,
        "hands": 2,
        "bb_per_100": 425,
        "vpip": 50,
        "pfr": 50,
        "aggression": None,
        "showdowns": 1,
        "showdowns_won": 1,
    }
    lost = {
        "bb_per_100": -425,
        "vpip": 50,
        "pfr": 0,
        "aggression": 1,
        "showdowns": 1,
        "showdowns_won": 0,
    }
    assert loser.ask("stats").items() >= lost.items()


def test_many_hands_are_counted_once_each_by_game_and_survive_a_restart(monkeypatch):
    monkeypatch.setattr(statistics, "HANDS_AT_A_TIME", 2)
    room = Room(cash("one", npcs=1), cash("two", npcs=1))
    ann = room.guest("Ann")
    for game, hands in (("one", 4), ("two", 3)):
        ann.ask(f"join {game}")
        for _ in range(hands):
            room.play_hand(ann, move="fold")
        ann.ask("leave")
    assert [ann.ask(f"stats {game}")["hands"] for game in ("", "ONE", "two", "")] == [7, 4, 3, 7]
    assert room.after_a_crash().resume(ann).ask("stats") == ann.ask("stats")
    assert ann.refusal("stats three")["code"] == "not_found"
