"""Those who wait for a tournament or a league can talk to each other."""

import pytest

from merlion.lobby.limits.fan_out import BURST_SECONDS
from tests.support.room import NO_LIMITS, Room, cash, league, tournament
from tests.support.terminal import Terminal

each_format = pytest.mark.parametrize("section", [tournament, league])
LATER = {"start": "daily 08:30"}


def heard(client):
    return [(chat["table"], chat["text"]) for chat in client.all("chat")]


@each_format
def test_entrants_and_spectators_hear_each_other_until_they_leave(section):
    room = Room(section("cup"), section("other"))
    ann, bob, gone = room.seat("Ann", "Bob", "Gone", game="cup")
    (elsewhere,), fan = room.seat("Cat", game="other"), room.guest("Fan")
    fan.ask("watch cup")
    gone.ask("leave")
    assert ann.ask({"cmd": "say", "text": "hi", "table": "cup:1"})["table"] == "cup:1"
    fan.ask("say good \x1b luck")
    assert bob.all("chat")[0] == {
        "game": "cup",
        "run": 1,
        "table": None,
        "name": "Ann",
        "text": "hi",
    }
    assert heard(ann) == heard(bob) == heard(fan) == [(None, "hi"), (None, "good luck")]
    for outsider in (gone, elsewhere):
        assert outsider.refusal("say hi @cup:1")["code"] == "not_found"
        assert heard(outsider) == []


@each_format
def test_after_the_start_chat_is_at_the_table(section):
    room = Room(section("cup"))
    ann, bob = room.seat("Ann", "Bob", game="cup")
    room.to_act(ann, bob)
    ann.ask("say hi @cup:1")
    assert heard(bob) == [("cup:1/1", "hi")]


def test_a_line_that_names_nothing_is_for_a_table_first_and_never_guessed():
    room = Room(cash(), tournament(), league())
    (ann,) = room.seat("Ann", game="cup")
    ann.ask("join fast")
    assert ann.refusal("say hi")["code"] == "bad_command"
    ann.ask("join main")
    assert [ann.ask(f"say hi {at}")["table"] for at in ("", "@CUP", "@fast:1")] == [
        *("main", "cup:1", "fast:1")
    ]


def test_an_entrant_who_also_watches_hears_a_line_once_and_stays_after_unwatching():
    room = Room(tournament())
    ann, bob = room.seat("Ann", "Bob", game="cup")
    ann.ask("watch cup")
    bob.ask("say one")
    ann.ask("unwatch")
    bob.ask("say two")
    assert heard(ann) == [(None, "one"), (None, "two")]


def test_friends_talk_at_a_terminal_before_their_home_tournament(room):
    ann, terminal = room.guest("Ann"), Terminal(room)
    code = ann.ask("host tournament")["game"]
    ann.ask(f"join {code}")
    for line in ("guest Bob", f"join {code}"):
        terminal.type(line)
    assert "<Bob> ready?" in terminal.type("say ready?")
    assert heard(ann) == [(None, "ready?")]


def test_mutes_and_each_players_rate_apply():
    room = Room(tournament(), limits=NO_LIMITS.replace("minute = 0", "minute = 2"))
    ann, bob = room.seat("Ann", "Bob", game="cup")
    room.keyboard().ask("mute Bob")
    assert "muted" in bob.refusal("say hi")["message"]
    assert [ann.send("say hi")[0][0] for _ in range(3)] == ["say", "say", "error"]
    assert len(heard(bob)) == 2


def test_the_whole_field_shares_a_budget_of_deliveries():
    limits = f"{NO_LIMITS}deliveries_per_table_second = {100 // BURST_SECONDS}\n"
    room = Room(tournament(**LATER), limits=limits)
    field = room.seat(*(f"Player{n}" for n in range(50)), game="cup")
    assert [player.send("say hi")[0][0] for player in field].count("say") == 2
    assert field[-1].last("error")["code"] == "rate_limited"
    room.wait(BURST_SECONDS / 2)
    field[-1].ask("say at last")
    assert len(heard(field[0])) == 3
