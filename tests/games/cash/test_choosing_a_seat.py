"""A player chooses their seat and their buy-in."""

import pytest

from tests.support.room import Room, cash


def test_seats_offers_what_join_then_takes(room):
    ann = room.guest("Ann")
    assert ann.ask({"cmd": "join", "game": "main", "chips": 75, "seat": 4})["seat"] == 4
    assert (ann.row()["stack"], ann.chips()) == (75, 9925)
    offer = room.guest("Bob").ask("seats main")
    assert (offer["free"], offer["buy_in"]) == ([1, 2, 3, 5, 6], [40, 200])


@pytest.mark.parametrize(
    ("seat", "message"),
    [(1, "Seat 1 is taken. Free: 2, 3."), (4, "Seat 4 is not at this table. Free: 2, 3.")],
)
def test_a_seat_that_cannot_be_had_costs_nothing(seat, message):
    room = Room(cash(seats=3))
    room.seat("Ann")
    bob = room.guest("Bob")
    error = bob.refusal(f"join main seat {seat}")
    assert (error["message"], error["field"]) == (message, "seat")
    assert (bob.chips(), bob.ask("me")["games"]) == (10_000, [])


def test_of_two_who_choose_one_seat_at_once_the_second_is_refused(room):
    ann, bob = room.guest("Ann"), room.guest("Bob")
    room.worker.is_held = True
    for client in (ann, bob):
        client.send("join main seat 3")
    room.worker.release()
    assert (ann.last("join")["seat"], bob.last("error")["field"]) == (3, "seat")
    assert bob.chips() == 10_000


def test_a_winner_who_comes_back_is_offered_the_stack_that_they_must_bring(room):
    ann, bob = room.seat("Ann", "Bob")
    room.play_hand(ann, bob, move="fold")
    winner = max(ann, bob, key=lambda client: client.row()["stack"])
    winner.ask("leave")
    assert winner.ask("seats main")["buy_in"] == [201, 201]


@pytest.mark.parametrize(("is_own_seat", "must_wait"), [(True, False), (False, True)])
def test_coming_back_to_another_seat_does_not_skip_the_blinds(room, is_own_seat, must_wait):
    players = room.seat("Ann", "Bob", "Cat", "Dan")
    for _ in players:
        room.play_hand(*players, move="fold")
    ann = players[0]
    ann.ask("leave")
    ann.ask(f"join main seat {ann.seat if is_own_seat else 6}")
    assert ("awaiting_big_blind" in [notice["topic"] for notice in ann.all("notice")]) == must_wait
