"""Crashes, bugs and a failing disk must cost nobody a chip."""

from merlion.npc import strategies
from merlion.store import hands, ledger
from tests.support.room import Room, cash


def stacks(event):
    return [row["stack"] for row in event["seats"]]


def test_a_result_is_announced_only_once_it_is_committed(room):
    players = room.seat("Ann", "Bob")
    button = room.to_act(*players)
    room.worker.is_held = True
    button.send("fold")
    room.wait(60)
    assert button.all("hand_finished") == []
    assert button.row()["stack"] == 199
    room.worker.release()
    assert sorted(stacks(button.last("hand_finished"))) == [199, 201]


def test_while_the_disk_is_full_a_result_waits_and_then_play_goes_on(room):
    ann, bob = room.seat("Ann", "Bob")
    room.worker.is_broken = True
    room.to_act(ann, bob).send("fold")
    room.wait(600)
    assert "storage_failed" in [notice["topic"] for notice in ann.all("notice")]
    assert (ann.all("hand_finished"), ann.all("hand_voided")) == ([], [])
    assert (ann.refusal("me")["code"], room.lobby.trouble) == ("unavailable", "storage")
    room.worker.is_broken = False
    assert [room.play_hand(ann, bob)["hand"] for _ in range(2)] == ["1", "2"]
    assert (room.audit().hands, room.lobby.trouble) == (2, None)


def test_a_hand_that_the_ledger_refuses_is_void_and_play_goes_on(room, faults, monkeypatch):
    players = room.seat("Ann", "Bob")
    with monkeypatch.context() as patch:
        patch.setattr(hands, "cash_changes", lambda record: {ledger.HOUSE: 1})
        room.to_act(*players).send("fold")
        room.run_until(lambda: players[0].all("hand_voided"))
    assert stacks(players[0].last("hand_voided")) == [200, 200]
    assert room.play_hand(*players)["hand"] == "2"
    assert room.audit().hands == 1
    assert "do not sum to zero" in faults.pop()


def test_a_cash_out_that_fails_is_tried_again(room):
    (ann,) = room.seat("Ann")
    room.worker.is_broken = True
    ann.ask("leave")
    room.wait(12)
    room.worker.is_broken = False
    room.wait(5)
    assert ann.chips() == 10_000


def test_a_fault_voids_its_hand_and_stays_at_its_table(monkeypatch, faults):
    monkeypatch.setitem(strategies.STRATEGIES, "random", lambda view, rng: 1 / 0)
    room = Room(cash(npcs=1, npc_mix="{ random = 1 }"), cash("sound", npcs=1))
    (ann,), (bob,) = room.seat("Ann"), room.seat("Bob", game="sound")
    if room.run_until(lambda: ann.turn or ann.all("hand_voided")) is ann.turn:
        ann.send("raise 50")
    room.run_until(lambda: ann.all("hand_voided"))
    assert stacks(ann.last("hand_voided")) == [200, 200]
    room.play_hand(bob)
    assert bob.all("hand_voided") == []
    assert len(ann.all("hand_started")) > 1
    assert "ZeroDivisionError" in faults[0]
    faults.clear()


def test_after_a_crash_each_chip_is_in_its_bankroll_as_of_the_last_finished_hand(room):
    players = room.seat("Ann", "Bob")
    finished = room.play_hand(*players, move="fold")
    room.to_act(*players).send("raise 100")
    last_turn = room.to_act(*players).turn

    restarted = room.after_a_crash()
    players = [restarted.resume(player) for player in players]
    assert [player.chips() for player in players] == [9800 + stack for stack in stacks(finished)]
    assert restarted.audit().at_tables == 0

    for player in players:
        player.ask("join main")
    next_turn = restarted.to_act(*players).turn
    assert next_turn["turn"] > last_turn["turn"]
    assert int(next_turn["hand"]) > int(last_turn["hand"])


def test_a_seat_lost_while_its_top_up_is_committed_gives_the_chips_back():
    room = Room(cash(away_seconds=10))
    ann = room.guest("Ann")
    ann.ask("join main 50")
    ann.ask("sitout")
    real_buy_in = room.store.games.buy_in

    def slow_buy_in(*args):
        room.worker.is_held = True
        return real_buy_in(*args)

    room.store.games.buy_in = slow_buy_in
    ann.send("topup")
    room.wait(10)
    room.worker.release()
    assert ann.last("error")["message"] == "You have left main."
    assert ann.chips() == 10_000
