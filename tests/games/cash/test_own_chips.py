"""A table's own chips touch no bankroll, and its host can correct them."""

import pytest

from merlion.store import table_ledgers
from tests.games.cash.hosting import (
    break_the_disk,
    hosted,
    ledger,
    mid_hand,
    notices,
    restarted,
    stack_off,
)
from tests.support.room import PlantedFault, Room, cash

OWN = "own_chips=on"


def bankroll_transfers(room):
    query = "SELECT DISTINCT kind FROM transfers JOIN entries ON id = transfer WHERE place = ''"
    return {kind for (kind,) in room.db.execute(query)}


def chips_in_play(room):
    query = "SELECT owner, chips FROM balances WHERE place != ''"
    return room.db.execute(query).fetchall()


@pytest.mark.usefixtures("each_store")
def test_an_evening_at_any_stakes_touches_no_bankroll_through_a_crash_and_the_close():
    room, ann, bob = mid_hand(f"{OWN} 5000/10000 npcs 1")
    assert ann.row()["stack"] > 900_000
    room.play_hand(ann, bob)
    room.to_act(ann, bob)
    before = ledger(ann)
    room, ann, bob = restarted(room, ann, bob)
    assert ledger(ann) == before
    assert bob.row()["stack"] == before["Bob"][2]
    ann.ask("close")
    assert (ann.chips(), bob.chips(), ann.all("bankroll")) == (10_000, 10_000, [])
    assert bankroll_transfers(room) == {"opening"}
    assert {owner for owner, _ in chips_in_play(room)} <= {0}
    assert (room.audit().at_tables, ann.ask(f"ledger {ann.code}")["own_chips"]) == (0, True)


@pytest.mark.usefixtures("each_store")
def test_a_config_table_takes_its_chips_back_after_a_crash():
    room = Room(cash(own_chips=True, buy_in=[50_000, 50_000]))
    ann, bob = room.seat("Ann", "Bob")
    room.play_hand(ann, bob, move="fold")
    room, ann, bob = restarted(room, ann, bob)
    assert sorted(ledger(ann, "main").values()) == [(50_000, 49_999, 0, -1), (50_000, 50_001, 0, 1)]
    assert (chips_in_play(room), bankroll_transfers(room)) == ([], {"opening"})
    room.audit()


@pytest.mark.usefixtures("each_store")
def test_they_neither_put_off_a_refill_nor_are_refused_to_someone_with_nothing():
    room = Room(cash(buy_in=[10_000, 10_000]), cash("free", own_chips=True, buy_in=[50_000] * 2))
    ann, bob = room.seat("Ann", "Bob")
    assert (ann.chips(), ann.ask("join free")["seat"], bob.ask("join free")["seat"]) == (0, 1, 2)
    for client in (ann, bob):
        client.ask("sitout @free")
    while all(row[2] for row in ledger(ann, "main").values()):
        room.play_hand(ann, bob, move="allin")
    assert sorted([ann.chips(), bob.chips()]) == [0, 10_000]  # The winner's are on the table.
    room.audit()


@pytest.mark.usefixtures("each_store")
def test_a_correction_is_told_to_the_table_and_listed_and_changes_no_net():
    room, ann, bob = hosted(OWN)
    ann.ask("correct \uff22ob +50")
    ann.ask("correct ann -30")
    assert notices(bob, "corrected") == [
        "Ann added 50 chips to the stack of Bob.",
        "Ann took 30 chips from the stack of Ann.",
    ]
    assert (bob.row()["stack"], ann.row()["stack"]) == (250, 170)
    assert ledger(bob) == {"Ann": (200, 30, 170, 0), "Bob": (250, 0, 250, 0)}
    reply = bob.ask("ledger")
    assert [row["corrected"] for row in reply["rows"]] == [-30, 50]
    made = [(each["host"], each["name"], each["chips"]) for each in reply["corrections"]]
    assert made == [("Ann", "Bob", 50), ("Ann", "Ann", -30)]
    room.audit()


@pytest.mark.parametrize(
    ("options", "command", "cause"),
    [
        ("", "correct Bob +1", "Only a table's own"),
        (OWN, "correct Bob -201", "from -200 to +999,999,800"),
        (OWN, "correct Bob +0", "but not 0"),
        (OWN, "correct Bob +1000m", "to +999,999,800"),
        (OWN, "correct Bob 50", "Write +50"),
        (OWN, "correct Zed +5", "No person called 'Zed'"),
        (f"{OWN} approve=on", "correct Bob +5", "no seat yet"),
    ],
)
def test_a_bad_correction_is_explained(options, command, cause):
    _, ann, _ = hosted(options)
    assert cause in ann.refusal(command)["message"]


def test_only_the_host_corrects():
    _, _, bob = hosted(OWN)
    assert bob.refusal(f"correct Bob +50 {bob.code}")["code"] == "not_allowed"


@pytest.mark.parametrize("chips", [50, -50])
@pytest.mark.parametrize("then", ["", "leave", "close"])
def test_a_correction_in_a_hand_waits_for_its_end(chips, then):
    room, ann, bob = mid_hand(OWN)
    behind = bob.row()["stack"]
    ann.ask(f"correct Bob {chips:+}")
    assert (bob.row()["stack"], notices(bob, "corrected")) == (behind, [])
    if then:
        (bob if then == "leave" else ann).ask(then)
    room.play_hand(ann, bob, move="fold")
    room.wait(0)
    bought_in, cashed_out, stack, net = ledger(ann, ann.code)["Bob"]
    assert (bought_in, abs(net) <= 2) == (200 + max(0, chips), True)
    assert (stack, cashed_out + stack) == (0 if then else 200 + net + chips, bought_in + net)
    assert [made["chips"] for made in ann.ask(f"ledger {ann.code}")["corrections"]] == [chips]
    room.audit()


def test_no_more_is_taken_than_the_hand_has_left():
    room, ann, bob = mid_hand(OWN)
    for name in ("Ann", "Bob"):
        ann.ask(f"correct {name} -200")
    room.play_hand(ann, bob, move="fold")
    assert sorted(ledger(ann).values()) == [(200, 199, 0, -1), (200, 200, 1, 1)]
    room.audit()


def test_corrections_that_wait_count_towards_the_limits():
    _, ann, _ = mid_hand(OWN)
    ann.ask("correct Bob +900m")
    assert "Bob has 900,000,200" in ann.refusal("correct Bob +900m")["message"]


def test_a_correction_puts_a_broke_player_back_in():
    room, ann, bob = mid_hand(OWN)
    _, loser = stack_off(room, ann, bob)
    ann.ask(f"correct {loser.name} +100")
    room.to_act(ann, bob)
    assert {row["stack"] for row in loser.last("hand_started")["seats"]} == {400, 100}


def test_chips_added_while_their_player_leaves_go_back():
    room, ann, bob = hosted(OWN)
    room.worker.is_held = True
    ann.send("correct Bob +50")
    bob.ask("leave")
    room.worker.release()
    assert ledger(ann)["Bob"] == (250, 250, 0, 0)
    room.audit()


def test_a_crash_before_the_hand_ends_keeps_added_chips_once():
    room, ann, bob = mid_hand(OWN)
    ann.ask("correct Bob +50")
    room, ann, bob = restarted(room, ann, bob)
    assert (bob.row()["stack"], ledger(ann)["Bob"]) == (250, (250, 0, 250, 0))
    room.audit()


def test_a_correction_is_refused_while_the_disk_fails():
    room, ann, _ = hosted(OWN)
    break_the_disk(room)
    assert ann.refusal("correct Bob +50")["code"] == "unavailable"
    room.worker.is_broken = False
    room.wait(2)
    assert ledger(ann)["Bob"] == (200, 0, 200, 0)


def test_chips_taken_off_are_stored_once_after_a_fault(monkeypatch):
    def fail_once(*_):
        monkeypatch.undo()
        raise PlantedFault

    room, ann, bob = hosted(OWN)
    monkeypatch.setattr(table_ledgers, "correct", fail_once)
    ann.ask("correct Bob -50")
    assert notices(bob, "corrected") == []
    room.wait(5)
    assert (len(notices(bob, "corrected")), ledger(ann)["Bob"]) == (1, (200, 50, 150, 0))
    room.audit()
