"""The list of games is pushed to subscribers, and its rows name some of their players."""

import pytest

from merlion.lobby.game_directory import GameDirectory
from merlion.protocol import as_json
from tests.support.club_access import BY_INVITATION
from tests.support.room import NO_LIMITS, Room, cash, league, match, tournament
from tests.support.terminal import Terminal
from tests.support.tournaments import always_wins, shove, started


def subscribed(room):
    (client := room.connect()).ask("subscribe on")
    return client


def pushed_list(client):
    """The list as a client rebuilds it from the reply and the events."""
    rows = {(row["id"], row["run"]): row for row in client.last("subscribe")["games"]}
    for event in client.all("games"):
        for key in event["removed"]:
            del rows[key["id"], key["run"]]
        rows |= {(row["id"], row["run"]): row for row in event["changed"]}
        if event["order"] is not None:
            rows = {(key["id"], key["run"]): rows[key["id"], key["run"]] for key in event["order"]}
    return list(rows.values())


def names(client, game):
    return client.ask(f"info {game}")["runs"][0]["names"]


def test_a_subscriber_is_sent_only_the_rows_that_changed_and_once_a_second():
    room = Room(cash(), cash("quiet"))
    client, other = subscribed(room), room.connect()
    room.wait(5)
    assert client.all("games") == []
    ann, _ = room.seat("Ann", "Bob")
    ann.ask("host")
    room.wait(1)
    (event,) = client.all("games")
    assert event == {"changed": other.ask("list")["games"][:1], "removed": [], "order": None}
    assert client.ask("subscribe off")["on"] is False
    room.seat("Cat")
    room.wait(5)
    assert (len(client.all("games")), other.all("games")) == (1, [])


def test_the_events_rebuild_the_list_as_runs_and_games_come_and_go():
    room = Room(tournament(), cash(), league(npcs=6), match())
    client, operator = subscribed(room), room.keyboard()
    ann, _ = room.seat("Ann", "Bob", game="cup")
    ann.ask("join fast")
    for words in ("start cup", "create cash new", "close main", "cancel cup:1", "join new", "ping"):
        (ann if words == "join new" else operator).ask(words)
        room.wait(12)
        assert pushed_list(client) == client.ask("list")["games"]
    assert {"id": "cup", "run": 1} in [key for e in client.all("games") for key in e["removed"]]


def test_a_change_that_is_undone_within_a_tick_leaves_no_subscriber_wrong(room):
    first = subscribed(room)
    (ann,) = room.seat("Ann")
    second = subscribed(room)
    ann.ask("leave")
    room.wait(2)
    assert pushed_list(first) == pushed_list(second) == ann.ask("list")["games"]


@pytest.mark.parametrize(
    ("game", "deadline"),
    [
        (tournament(late_seconds=600, max_players=9), "late_until"),
        (tournament(rebuys=1, rebuy_seconds=600), "rebuys_until"),
        (league("cup"), "ends_at"),
    ],
)
def test_a_deadline_that_slides_in_a_pause_is_sent_only_when_play_goes_on(game, deadline):
    room = Room(game)
    room.seat("Ann", "Bob", game="cup")
    operator = room.keyboard()
    operator.ask("start cup")
    operator.ask("pause cup")
    client = subscribed(room)
    before = pushed_list(client)[0][deadline]
    room.wait(60)
    assert client.all("games") == []
    operator.ask("start cup")
    room.wait(1)
    assert before < pushed_list(client)[0][deadline] == client.ask("list")["games"][0][deadline]


def test_a_tick_lists_and_encodes_once_for_everyone_and_stops_with_the_last(room, monkeypatch):
    clients = [subscribed(room) for _ in range(5)]
    room.seat("Ann")
    work, listing, encode = [], GameDirectory.listing, as_json._encode
    monkeypatch.setattr(GameDirectory, "listing", lambda self: work.append("list") or listing(self))
    monkeypatch.setattr(as_json, "_encode", lambda value: work.append("encode") or encode(value))
    room.wait(1)
    assert [len(client.all("games")) for client in clients] == [1] * 5
    for client in clients:
        client.drop()
    room.wait(10)
    assert work == ["list", "encode"]


def test_a_room_that_becomes_one_by_invitation_tells_strangers_no_more(tmp_path):
    path = tmp_path / "room.toml"
    room = Room(cash(), path=path)
    stranger, ann, bob = subscribed(room), room.guest("Ann"), room.guest("Bob")
    ann.ask("subscribe")
    bob.ask("subscribe")
    path.write_text(BY_INVITATION + cash() + NO_LIMITS)
    room.keyboard().ask("reload")
    bob.ask("logout")
    ann.ask("join main")
    room.wait(1)
    assert [len(client.all("games")) for client in (stranger, bob, ann)] == [0, 0, 1]
    assert stranger.refusal("subscribe")["code"] == "not_signed_in"


def test_a_terminal_is_shown_the_rows_that_change(room):
    terminal = Terminal(room)
    assert "0/6" in terminal.type("subscribe")
    room.seat("Ann")
    room.wait(1)
    assert "1/6" in terminal.text
    assert "Players: Ann." in terminal.type("info main")
    room.keyboard().ask("close main")
    room.wait(1)
    assert "No longer listed: main:1." in terminal.text


@pytest.mark.parametrize("section", [cash, tournament, league])
@pytest.mark.parametrize("is_hidden", [False, True])
def test_names_put_people_first_unless_that_would_give_npcs_away(section, is_hidden):
    room = Room(section("game", npcs=5, hide_npcs=is_hidden))
    zed, _ = room.seat("zzz", "ZZY", game="game")
    room.wait(11)
    listed = names(zed, "game")
    npcs = sorted(set(listed) - {"zzz", "ZZY"}, key=str.casefold)
    assert len(npcs) >= 3
    assert listed == ([*npcs, "ZZY", "zzz"] if is_hidden else ["ZZY", "zzz", *npcs])


@pytest.mark.parametrize("section", [tournament, league])
def test_names_are_ten_of_those_who_have_not_left_and_outlast_a_restart(section):
    room = Room(section("game"))
    players = room.seat(*(f"Player{n:02}" for n in range(12)), game="game")
    players[0].ask("leave")
    expected = [player.name for player in players[1:11]]
    assert names(players[0], "game") == expected
    assert names(room.after_a_crash().connect(), "game") == expected


def test_whoever_is_out_of_a_tournament_is_no_longer_named(monkeypatch):
    always_wins(monkeypatch, "Ann")
    room = Room(tournament())
    ann, bob, _ = players = started(room, 3)
    shove(room, players, ann, bob)
    assert names(ann, "cup") == names(room.after_a_crash().connect(), "cup") == ["Ann", "Cat"]


def test_the_count_of_connected_entrants_follows_those_who_drop_at_any_stage(room):
    host = room.guest("Host")
    code = host.ask("host tournament")["game"]
    _, bob, cat = room.seat("Ann", "Bob", "Cat", game=code)
    dan = room.guest("Dan")

    def connected():
        return host.ask(f"info {code}")["runs"][0]["connected"]

    for client in (bob, cat):
        client.drop()
    host.ask("remove Cat")
    assert connected() == 1
    dan.protocol.dataReceived(f"join {code}\n".encode())
    while not room.lobby.games[code].runs[1].registration.paying:
        room.clock.run_next()
    room.worker.is_held = True
    dan.drop()
    assert connected() == 1
    room.worker.release()
    assert connected() == 1
    room.resume(dan)
    assert connected() == 2
