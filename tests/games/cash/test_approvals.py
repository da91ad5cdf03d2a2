"""With `approve`, nothing is taken from a guest until the host agrees."""

import pytest

from tests.games.cash.hosting import (
    break_the_disk,
    hosted,
    ledger,
    listed,
    mid_hand,
    notices,
    restarted,
)


def asking(options=""):
    return hosted(f"approve=on {options}")


def seated_with_100(options=""):
    room, ann = hosted(f"approve=on {options}", friends=())
    bob = room.guest("Bob")
    bob.code = ann.code
    bob.ask(f"join {ann.code} 100 seat 5")
    ann.ask("approve bob")
    return room, ann, bob


def test_a_guest_waits_and_the_host_is_asked():
    _, ann, bob = asking()
    assert (bob.last("join")["needs_approval"], bob.seat, bob.chips()) == (True, None, 10_000)
    assert notices(ann, "request") == ["Bob asks for a seat, with 200 chips."]
    assert ann.last("notice")["hint"] == "Type 'approve Bob' or 'deny Bob'."
    assert listed(ann)["requests"] == [{"name": "Bob", "kind": "seat", "chips": 200}]
    assert bob.refusal(f"approve Bob {bob.code}")["code"] == "not_allowed"


def test_approval_gives_the_seat_and_the_chips_that_were_asked_for_once():
    _, ann, bob = seated_with_100()
    assert (bob.row()["seat"], bob.row()["stack"], bob.chips()) == (5, 100, 9900)
    assert notices(bob, "approved") == ["Ann has approved your seat."]
    assert "asked for nothing" in ann.refusal("approve Bob")["message"]


def test_a_guest_who_is_denied_or_leaves_has_no_request():
    room, ann, bob = asking()
    (cat,) = room.seat("Cat", game=ann.code)
    ann.ask("deny Bob")
    cat.ask("leave")
    assert notices(bob, "denied") == ["Ann has turned down your seat."]
    assert (listed(ann)["requests"], bob.ask("me")["games"], list(ledger(ann))) == ([], [], ["Ann"])
    assert "Cat is not at the table" in ann.refusal("approve Cat")["message"]


def test_someone_approved_at_a_full_table_waits_for_a_seat():
    room, ann, bob = asking("seats 2")
    (cat,) = room.seat("Cat", game=ann.code)
    ann.ask("approve Cat")
    ann.ask("approve Bob")
    assert "waiting list" in notices(bob, "approved")[0]
    cat.ask("leave")
    assert bob.row()["stack"] == 200


@pytest.mark.parametrize(("answer", "stack"), [("approve", 160), ("deny", 100)])
def test_a_top_up_waits_for_its_answer(answer, stack):
    _, ann, bob = seated_with_100()
    assert (bob.ask("topup 60")["needs_approval"], bob.chips()) == (True, 9900)
    ann.ask(f"{answer} Bob")
    assert (bob.row()["stack"], bob.chips()) == (stack, 10_000 - stack)


def test_a_top_up_approved_in_a_hand_joins_the_stack_after_it():
    room, ann, bob = seated_with_100()
    ann.ask("start")
    room.to_act(ann, bob)
    bob.ask("topup 60")
    ann.ask("approve Bob")
    assert notices(bob, "approved")[-1].endswith("You add 60 chips when this hand ends.")
    room.play_hand(ann, bob, move="fold")
    assert abs(bob.row()["stack"] - 160) == 1
    room.audit()


def test_a_top_up_never_takes_more_than_was_asked_for():
    _, ann, bob = seated_with_100("own_chips=on")
    bob.ask("topup 10")
    ann.ask("correct Bob -100")
    assert "can no longer top up" in ann.send("approve Bob")[0][1]["message"]
    assert notices(bob, "buy_in_failed") == ["Your top-up failed. It now takes at least 40."]
    assert bob.row()["stack"] == 0


@pytest.mark.parametrize("change", ["edit approve=off", "handover Bob"])
def test_a_request_that_no_longer_needs_an_answer_is_granted(change):
    _, ann, bob = asking()
    ann.ask(change)
    assert (bob.row()["stack"], listed(ann)["requests"]) == (200, [])


def test_a_new_host_or_one_who_reconnects_is_asked_again():
    room, ann, _ = asking()
    cat = room.guest("Cat")
    cat.ask(f"info {ann.code}")
    ann.drop()
    ann = room.resume(ann)
    assert len(notices(ann, "request")) == 1
    ann.ask("handover Cat")
    assert len(notices(cat, "request")) == 1
    cat.ask("approve Bob")


def test_a_request_outlasts_a_failing_disk_but_not_a_restart():
    room, ann, bob = asking()
    break_the_disk(room)
    assert ann.refusal("approve Bob")["code"] == "unavailable"
    assert len(listed(ann)["requests"]) == 1
    room, ann, bob = restarted(room, ann, bob)
    assert (listed(ann)["requests"], bob.chips()) == ([], 10_000)


def test_turning_approval_on_holds_at_once_even_in_a_hand():
    room, ann, _ = mid_hand()
    ann.ask("edit approve=on")
    assert room.guest("Cat").ask(f"join {ann.code}")["needs_approval"]
