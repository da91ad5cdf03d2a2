"""A host changes a cash game, and the table takes the change up between hands."""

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


def next_hand(room, *clients):
    """Finish any hand in play, and return `hand_started` for the next."""
    if any(client.turn for client in clients):
        room.play_hand(*clients)
    room.to_act(*clients)
    return clients[0].last("hand_started")


def table(client):
    client.ask("look")
    return client.last("table")


def npcs(client):
    return [row for row in table(client)["seats"] if row["npc"]]


def test_new_stakes_wait_for_the_hand_and_everyone_is_told_them():
    room, ann, bob = mid_hand()
    ann.ask("edit 5/10 ante=1")
    assert notices(bob, "edited") == [
        "Ann has changed these settings: blinds, ante, buy in. The blinds are 5/10 ante 1. "
        "The buy-in is 200 to 1,000, from your bankroll. Any hand in play ends as it began."
    ]
    assert table(bob)["blinds"] == [1, 2]
    started = next_hand(room, ann, bob)
    assert (started["blinds"], started["ante"]) == ([5, 10], 1)
    assert (bob.last("table")["blinds"], listed(bob)["buy_in"]) == ([5, 10], [200, 1000])
    room.audit()


@pytest.mark.parametrize(
    ("before", "after", "dealt"),
    [
        ("nlhe", "plo", ["plo"] * 3),
        ("nlhe", "single draw", ["single_draw"] * 3),
        ("horse", "plo razz", ["plo", "plo", "razz"]),
        ("stud", "horse", ["flhe", "flhe", "flo8"]),
    ],
)
def test_a_new_variant_or_mix_starts_with_the_next_hand(before, after, dealt):
    room, ann, bob = mid_hand(before)
    ann.ask(f"edit {after}")
    for _ in range(4):
        room.play_hand(ann, bob)
    assert [hand["variant"] for hand in ann.ask("history 3")["hands"]][::-1] == dealt


def test_fewer_seats_move_people_down_with_their_chips():
    room, ann = hosted("npcs 3 own_chips=on", friends=())
    bob = room.guest("Bob")
    bob.ask(f"join {ann.code} 100 {bob.ask(f'seats {ann.code}')['free'][-1]}")
    ann.ask("start")
    room.to_act(ann, bob)
    bob.ask("topup 20")
    ann.ask("edit seats 3 npcs 1")
    room.play_hand(ann, bob, move="fold")
    shown = table(bob)
    assert (shown["size"], [row["seat"] for row in shown["seats"]]) == (3, [1, 2, 3])
    assert 110 < bob.row()["stack"] == ledger(ann)["Bob"][2]
    assert len(next_hand(room, ann, bob)["seats"]) == 3
    room.audit()


def test_a_newcomer_cannot_take_a_seat_that_someone_is_about_to_need():
    room, ann = hosted(friends=())
    bob = room.guest("Bob")
    bob.ask(f"join {ann.code} seat 9")
    ann.ask("start")
    room.to_act(ann, bob)
    ann.ask("edit seats 2")
    assert room.guest("Cat").ask(f"join {ann.code}")["waiting"] == 1
    assert [row["name"] for row in next_hand(room, ann, bob)["seats"]] == ["Ann", "Bob"]


def test_someone_who_sits_down_while_their_seat_is_being_closed_gets_their_chips_back():
    room, ann, bob, cat = hosted("approve=on", friends=("Bob", "Cat"))
    ann.ask("approve Bob")
    room.worker.is_held = True
    ann.send("edit seats 2")
    room.keyboard().send(f"approve Cat {ann.code}")
    room.worker.release()
    room.wait(5)
    assert notices(cat, "withdrawn") == ["The table no longer has your seat."]
    assert (cat.chips(), cat.ask("me")["games"], table(bob)["size"]) == (10_000, [], 2)


def test_options_and_clocks_change():
    room, ann, bob, cat = mid_hand("straddle", friends=("Bob", "Cat"))
    for client in (ann, bob, cat):
        client.ask("straddle on")
    ann.ask("edit straddle off twice fast time_bank_seconds=90 bomb 2")
    started = next_hand(room, ann, bob, cat)
    assert (len(started["posts"]), started["bomb_pot"]) == (2, 0)
    assert (table(bob)["action_seconds"], started["next_bank_seconds"]) == (12, 90)
    bob.ask("twice on")
    assert next_hand(room, ann, bob, cat)["bomb_pot"]


def test_npcs_come_and_go_between_hands():
    room, ann, bob = mid_hand("npcs 3")
    ann.ask("edit npcs 1")
    assert len(npcs(ann)) == 3
    room.play_hand(ann, bob)
    assert len(npcs(ann)) == 1
    room.audit()


def test_spectators_are_put_out_but_for_the_host():
    room, ann, bob = hosted()
    cat = room.guest("Cat")
    ann.ask("leave")
    for client in (ann, cat):
        client.ask(f"watch {ann.code}")
    ann.ask("edit spectators=off")
    assert "no spectators" in cat.refusal(f"watch {ann.code}")["message"]
    bob.ask("say before")
    ann.ask("handover Bob")
    bob.ask("say after")
    assert ([chat["text"] for chat in ann.all("chat")], cat.all("chat")) == (["before"], [])


@pytest.mark.usefixtures("each_store")
def test_an_edit_in_a_hand_that_a_crash_voids_still_holds():
    room, ann, bob = mid_hand("npcs 5 own_chips=on")
    next_hand(room, ann, bob)
    stacks = ledger(ann)
    ann.ask("edit plo 5/10 seats 4 npcs 0 title=Late night")
    room, ann, bob = restarted(room, ann, bob)
    assert (listed(bob)["title"], listed(bob)["seats"], npcs(bob)) == ("Late night", 4, [])
    assert ledger(ann) == stacks
    started = next_hand(room, ann, bob)
    assert (started["blinds"], started["cards_each"]) == ([5, 10], 4)
    ann.ask("edit 10/20")
    assert listed(restarted(room, ann)[1])["blinds"] == [10, 20]


def test_an_edit_during_a_slow_buy_in_is_taken_up_before_play_starts():
    room, ann, bob = hosted("approve=on")
    room.worker.is_held = True
    ann.send("edit 5/10")
    room.keyboard().send(f"approve Bob {ann.code}")
    room.worker.release()
    room.wait(5)
    assert table(bob)["blinds"] == [5, 10]


def test_a_higher_buy_in_takes_nothing_from_those_who_wait():
    room, ann, bob, cat = hosted("seats 2", friends=("Bob", "Cat"))
    ann.ask("edit buy_in=9000/9000 seats 3")
    assert "now starts at 9,000" in notices(cat, "withdrawn")[0]
    assert (cat.chips(), cat.ask("me")["games"], bob.row()["stack"]) == (10_000, [], 200)
    room.audit()


def test_a_lower_buy_in_holds_for_those_who_wait():
    _, ann, bob = hosted("approve=on")
    ann.ask("edit buy_in=50/80")
    assert listed(ann)["requests"][0]["chips"] == 80
    ann.ask("approve Bob")
    assert bob.row()["stack"] == 80


def test_an_empty_value_goes_back_to_the_default():
    _, ann, _ = hosted("plo 5/10 seats 4 npcs 1 ante=1 title=Friday")
    ann.ask("edit variant= blinds= seats= npcs= ante= title=")
    usual = {"variant": "nlhe", "blinds": [1, 2], "seats": 9, "players": 2, "ante": 0}
    assert listed(ann).items() >= (usual | {"title": "Ann's table"}).items()


@pytest.mark.parametrize(
    ("words", "field", "cause"),
    [
        ("seats 2", "seats", "at least 3, for the people who are seated"),
        ("own_chips=on", "own_chips", "cannot change"),
        ("tournament", "kind", "cannot change"),
        ("10/5", "blinds", "the small blind, then"),
        ("500/1000", "blinds", "let a new player buy in"),
        ("stud straddle", "straddle", "with a flop"),
        ("1/2", None, "would change nothing"),
        ("rebuys=2", None, "not a setting of a home cash game"),
        ("antes=2", None, "Did you mean 'ante'?"),
    ],
)
def test_a_bad_edit_changes_nothing(words, field, cause):
    _, ann, *_ = hosted(friends=("Bob", "Cat"))
    before = ann.ask(f"info {ann.code}")
    error = ann.refusal(f"edit {words}")
    assert (error["field"], cause in error["message"]) == (field, True), error
    assert ann.ask(f"info {ann.code}") == before


def test_only_the_host_edits_and_not_while_the_disk_fails():
    room, ann, bob = hosted()
    assert bob.refusal(f"edit {bob.code} 5/10")["code"] == "not_allowed"
    break_the_disk(room)
    assert (ann.refusal("edit 5/10")["code"], listed(ann)["blinds"]) == ("unavailable", [1, 2])


def test_against_the_house_blinds_last_an_orbit_from_their_first_hand():
    room, ann = hosted("npcs 2", friends=())
    ann.ask("edit 2/4")
    ann.ask("start")
    room.run_until(lambda: ann.all("hand_started"))
    assert "Hands to go: 2" in ann.refusal("edit 1/2")["message"]
    ann.ask("edit 1/2 npcs 0")
    assert ann.refusal("edit npcs 2")["field"] == "blinds"
    ann.ask("edit 2/4 npcs 2")
    for _ in range(3):
        room.play_hand(ann, move="fold")
    ann.ask("edit 1/2")
