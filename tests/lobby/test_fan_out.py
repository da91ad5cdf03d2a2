"""What a guest can make the room send to everyone at a table."""

import pytest

from merlion.lobby.limits.fan_out import BURST_SECONDS, HOST_ACTS_PER_MINUTE
from tests.support.room import NO_LIMITS, Room, cash

AUDIENCE = 20


@pytest.fixture
def room():
    """Each allowance is of 100 deliveries, which is five messages to the audience."""
    limits = f"{NO_LIMITS}deliveries_per_table_second = {100 // BURST_SECONDS}\n"
    return Room(cash(), cash("quiet"), limits=limits)


def watching(room, count, game="main"):
    spectators = [room.guest(f"{game}{n}") for n in range(count)]
    for spectator in spectators:
        spectator.ask(f"watch {game}")
    return spectators


def is_allowed(client, command):
    channel, reply = client.send(command)[0]
    assert channel != "error" or reply["code"] == "rate_limited", reply
    return channel != "error"


def test_spectators_share_an_allowance_that_shrinks_with_the_audience(room):
    (ann,) = room.seat("Ann")
    crowd, few = watching(room, AUDIENCE - 1), watching(room, 2, "quiet")
    assert sum(is_allowed(spectator, "say hi") for spectator in crowd) == 5
    assert len(ann.all("chat")) == 5
    assert sum(is_allowed(few[0], "say hi") for _ in range(60)) == 50
    assert all(is_allowed(ann, "say I can still talk") for _ in range(10))
    room.wait(BURST_SECONDS / 5)
    assert [is_allowed(spectator, "say hi") for spectator in crowd[:2]] == [True, False]


def test_a_refused_line_costs_the_table_nothing(room):
    crowd = watching(room, AUDIENCE)
    for _ in range(10):
        assert crowd[0].refusal(f"say {'x' * 501}")["code"] == "bad_command"
    assert is_allowed(crowd[1], "say hi")


def test_an_audience_larger_than_the_allowance_still_gets_a_line_now_and_then(room):
    first, *_ = watching(room, 120)
    for _ in range(2):
        assert [is_allowed(first, "say hi") for _ in range(2)] == [True, False]
        room.wait(BURST_SECONDS)


@pytest.mark.parametrize("cycle", [["sitout", "back"], ["leave main", "join main"], ["topup 1"]])
def test_a_seat_cannot_be_changed_over_and_over(room, cycle):
    ann = room.guest("Ann")
    ann.ask("join main 100")
    witness, *_ = watching(room, AUDIENCE - 1)
    for command in cycle * 20:
        ann.send(command)
    assert 2 <= len(witness.all("seat")) <= 5


def test_guests_cannot_take_turns_to_come_and_go(room):
    witness, *guests = watching(room, AUDIENCE)
    for guest in guests:
        guest.send("join main\nleave main")
    assert 2 <= len(witness.all("seat")) <= 12


def test_a_seated_player_cannot_reconnect_over_and_over(room):
    (ann,) = room.seat("Ann")
    watching(room, AUDIENCE - 1)
    assert sum(is_allowed(room.connect(), f"resume {ann.token}") for _ in range(10)) == 2
    room.wait(BURST_SECONDS / 2)
    assert room.resume(ann).row()


def test_a_host_cannot_pause_over_and_over(room):
    ann = room.guest("Ann")
    ann.ask(f"join {ann.ask('host')['game']}")
    ann.ask("start")
    for _ in range(HOST_ACTS_PER_MINUTE):
        ann.ask("pause")
        ann.ask("start")
    assert not is_allowed(ann, "pause")
