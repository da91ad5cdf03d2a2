import pytest

from tests.support.room import Room, cash, league, tournament

pytestmark = pytest.mark.usefixtures("each_store")


@pytest.mark.parametrize("game", ["main", "cup", "fast"])
def test_standings_are_searched_during_a_run_and_after_it(game):
    room = Room(cash(), tournament(npcs=9, stack=20), league(npcs=9, duration_seconds=5))
    zoe, *_ = room.seat("Zoë", "Chloë", "Ann", game=game)
    room.wait(11)
    for _ in range(2):
        page = zoe.ask({"cmd": "standings", "game": game, "search": " OË", "limit": 1, "offset": 1})
        everyone = [row["name"] for row in zoe.ask(f"standings {game}")["standings"]]
        assert (page["found"], page["total"]) == (2, len(everyone))
        assert [row["name"] for row in page["standings"]] == [n for n in everyone if "oë" in n][1:]
        room.wait(0 if game == "main" else 3000)
    assert page["state"] == ("running" if game == "main" else "finished")


def test_history_is_paged_and_graphed(room):
    ann, bob = room.seat("Ann", "Bob")
    ids = [room.play_hand(ann, bob, move="fold")["hand"] for _ in range(120)]

    def found(client, **fields):
        return [hand["hand"] for hand in client.ask({"cmd": "history", **fields})["hands"]]

    assert found(ann, before=ids[3], limit=2) == [ids[2], ids[1]]
    assert found(ann, hand=ids[3]) == [ids[3]]
    assert found(room.guest("Cat"), hand=ids[3]) == []
    totals = ann.ask("graph main")["big_blinds"]
    assert [abs(total) for total in totals] == [0.5, 0] * 60


def test_everyone_is_told_the_clock_of_the_seat_to_act(room):
    ann, bob = room.seat("Ann", "Bob")
    room.to_act(ann, bob)
    assert ann.last("hand_started")["next_bank_seconds"] == 30
    room.wait(25)
    (cat := room.guest("Cat")).ask("watch main")
    assert (cat.last("table")["next_seconds"], cat.last("table")["next_bank_seconds"]) == (0, 25)
