"""A player may ask to play on until the big blind would be theirs."""

from itertools import pairwise
from random import Random

import pytest

from tests.support.room import Room, cash, league, match, tournament
from tests.support.terminal import Terminal


def table_of(count, **keys):
    """The players, from the left of the big blind of a first hand, which has been played."""
    room = Room(cash(**keys))
    players = room.seat(*["Ann", "Bob", "Cat", "Dan"][:count])
    room.play_hand(*players)
    big_blind = players[0].last("hand_started")["blind_seats"][1]
    return room, players[big_blind:] + players[:big_blind]


def next_hand(room, players):
    """Play a hand. Return the seat that posted the big blind, if any did, and those dealt in."""
    room.play_hand(*players)
    started = players[0].last("hand_started")
    poster = next((post["seat"] for post in started["posts"] if post["kind"] == "big_blind"), None)
    return poster, {row["seat"] for row in started["seats"]}


def has_chosen(client):
    client.ask("look")
    return client.last("table")["sit_out_at_big_blind"]


def test_a_player_plays_on_until_the_big_blind_and_must_then_wait_for_it():
    room, players = table_of(4)
    a, b, c, d = players
    assert b.ask("sitout blind")["at_big_blind"]
    assert [has_chosen(player) for player in (a, b)] == [False, True]
    assert next_hand(room, players) == (a.seat, {1, 2, 3, 4})
    assert next_hand(room, players) == (c.seat, {a.seat, c.seat, d.seat})
    assert (b.last("notice")["topic"], b.row()["state"], has_chosen(b)) == (
        "sat_out",
        "away",
        False,
    )
    b.ask("back")
    hands = [next_hand(room, players) for _ in range(3)]
    assert [(poster, b.seat in dealt) for poster, dealt in hands] == [
        *((d.seat, False), (a.seat, False), (b.seat, True))
    ]
    room.audit()


def test_back_cancels_it_even_at_the_players_own_turn():
    room, players = table_of(3)
    actor = room.to_act(*players)
    actor.ask({"cmd": "sitout", "at_big_blind": True})
    actor.ask("back")
    assert not has_chosen(actor)
    assert [next_hand(room, players)[1] for _ in range(4)] == [{1, 2, 3}] * 4


def test_two_in_a_row_are_both_passed_and_nobody_posts_twice_running():
    room, players = table_of(4)
    a, b, c, d = players
    for player in (a, b):
        player.ask("sitout next big blind")
    hands = [next_hand(room, players) for _ in range(3)]
    assert hands == [(player.seat, {c.seat, d.seat}) for player in (c, d, c)]


def test_heads_up_play_stops_and_the_big_blind_is_still_theirs():
    room, players = table_of(2)
    a, b = players
    for player in players:
        player.ask("sitout bb")
    room.wait(60)
    assert (len(a.all("hand_started")), a.row()["state"], has_chosen(b)) == (1, "away", True)
    a.ask("back")
    assert next_hand(room, players) == (a.seat, {1, 2})
    room.wait(60)
    assert (len(a.all("hand_started")), b.row()["state"]) == (2, "away")


@pytest.mark.parametrize("seed", range(3))
def test_however_it_is_used_nobody_posts_twice_running_or_plays_an_orbit_for_nothing(seed):
    room, players = table_of(4)
    rng, hands = Random(seed), []
    for _ in range(60):
        for player in rng.sample(players[:2], rng.randrange(3)):
            player.send(rng.choice(["sitout blind", "back"]))
        room.play_hand(*reversed(players), move="fold")
        started = players[-1].last("hand_started")
        hands.append((started["blind_seats"][1], {row["seat"] for row in started["seats"]}))
    assert all(first[0] != second[0] for first, second in pairwise(hands))
    for player in players[:2]:
        played = "".join(
            "B" if at == player.seat else "-" for at, dealt in hands if player.seat in dealt
        )
        assert "----" not in played
        assert len(played) < len(hands)


def test_a_bomb_pot_is_played_since_it_has_no_big_blind():
    room, players = table_of(3, bomb_pot_every=2)
    a, b, c = players
    a.ask("sitout blind")
    assert next_hand(room, players) == (None, {1, 2, 3})
    assert next_hand(room, players) == (b.seat, {b.seat, c.seat})


def test_in_a_mix_it_waits_for_a_variant_with_blinds():
    room, players = table_of(3, variant=["stud", "nlhe"])
    players[0].ask("sitout blind")
    hands = [next_hand(room, players) for _ in range(5)]
    assert hands[:2] == [(None, {1, 2, 3})] * 2
    assert players[0].row()["state"] == "away"
    posters = [poster for poster, _ in hands if poster]
    assert players[0].seat not in posters
    assert all(first != second for first, second in pairwise(posters))


@pytest.mark.parametrize("keys", [{"variant": "razz"}, {"variant": "leduc"}, {"bomb_pot_every": 1}])
def test_it_is_refused_where_nobody_posts_a_big_blind(keys):
    (ann,) = Room(cash(**keys)).seat("Ann")
    assert ann.refusal("sitout blind")["message"] == "Nobody posts a big blind at main."


@pytest.mark.parametrize("section", [tournament, league, match])
def test_it_is_refused_in_other_formats(section):
    room = Room(section("game"))
    ann, _ = room.seat("Ann", "Bob", game="game")
    room.wait(11)
    assert "only at a cash table" in ann.refusal("sitout blind")["message"]


def test_it_outlasts_a_restart_and_a_change_to_stud_sits_the_player_out(room):
    code = (ann := room.guest("Ann")).ask("host")["game"]
    ann.ask(f"join {code}")
    others = room.seat("Bob", "Cat", game=code)
    ann.ask("sitout blind")
    room = room.after_a_crash()
    ann, *others = (room.resume(player) for player in (ann, *others))
    assert has_chosen(ann)
    ann.ask("edit stud seats=6")
    ann.ask("start")
    assert len(next_hand(room, others)[1]) == 2
    assert ann.last("notice")["topic"] == "sat_out"


def test_a_terminal_is_told_what_will_happen_and_what_it_may_type(room):
    terminal = Terminal(room)
    for line in ("guest Ann", "join main"):
        terminal.type(line)
    assert "when the big blind reaches you" in terminal.type("sitout blind")
    assert "'soon' is neither 'now' nor 'blind'" in terminal.type("sitout soon")
    assert "sitting out at main until" in terminal.type("sitout")
    assert "already sitting out" in terminal.type("sitout blind")
